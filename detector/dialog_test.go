package detector_test

import (
	"slices"
	"testing"

	"github.com/panesense/panesense/detector"
)

func permission(t *testing.T, command, options string) *detector.Dialog {
	t.Helper()
	capture := "❯ clean up\n\n" + rule + "\n Bash command\n\n   " + command + "\n   Tidy the tree\n\n Do you want to proceed?\n" + options + "\n Esc to cancel\n"
	return classify(t, []byte(capture), detector.Options{}).Dialog
}

func TestFingerprintFollowsWhatIsAskedAndNotThePointer(t *testing.T) {
	const onYes, onNo = " ❯ 1. Yes\n   2. No\n", "   1. Yes\n ❯ 2. No\n"
	asked := permission(t, "make clean", onYes).Fingerprint
	if moved := permission(t, "make clean", onNo); moved.Selected != 2 || moved.Fingerprint != asked {
		t.Errorf("with the pointer moved: %+v, want the fingerprint %s", moved, asked)
	}
	for _, other := range []*detector.Dialog{
		permission(t, "make clean all", onYes),
		permission(t, "makeclean", onYes),
		permission(t, "make clean", " ❯ 1. Yes\n   2. Yes, and always allow make\n   3. No\n"),
	} {
		if other.Fingerprint == asked {
			t.Errorf("%+v has the same fingerprint", other)
		}
	}
}

func TestKeysAndRoles(t *testing.T) {
	for options, want := range map[string][]detector.Option{
		" ❯ 1. Yes\n   2. Yes, and don't ask again\n   3. No\n": {
			{Role: detector.RoleAllowOnce, Keys: []string{"1"}},
			{Role: detector.RoleAllowAlways, Keys: []string{"2"}},
			{Role: detector.RoleDeny, Keys: []string{"3"}},
		},
		"   Yes\n ❯ No\n": {
			{Role: detector.RoleAllowOnce, Keys: []string{"Up", "Enter"}},
			{Role: detector.RoleDeny, Keys: []string{"Enter"}},
		},
		// The option with the pointer takes digits as text.
		"   1. Yes\n ❯ 2. Yes, and don't ask again for: make:*\n   3. No\n": {
			{Role: detector.RoleAllowOnce},
			{Role: detector.RoleAllowAlways, Keys: []string{"Enter"}},
			{Role: detector.RoleDeny},
		},
	} {
		got := permission(t, "make clean", options).Options
		if !slices.EqualFunc(got, want, func(a, b detector.Option) bool { return a.Role == b.Role && slices.Equal(a.Keys, b.Keys) }) {
			t.Errorf("got %+v for:\n%s", got, options)
		}
	}
}
