package detector_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

func permission(t *testing.T, command, options string) *verdict.Dialog {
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
	for _, other := range []*verdict.Dialog{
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
	for options, want := range map[string][]verdict.Option{
		" ❯ 1. Yes\n   2. Yes, and don't ask again\n   3. No\n": {
			{Role: verdict.RoleAllowOnce, Keys: []string{"1"}},
			{Role: verdict.RoleAllowAlways, Keys: []string{"2"}},
			{Role: verdict.RoleDeny, Keys: []string{"3"}},
		},
		"   Yes\n ❯ No\n": {
			{Role: verdict.RoleAllowOnce, Keys: []string{"Up", "Enter"}},
			{Role: verdict.RoleDeny, Keys: []string{"Enter"}},
		},
		// The option with the pointer takes digits as text.
		"   1. Yes\n ❯ 2. Yes, and don't ask again for: make:*\n   3. No\n": {
			{Role: verdict.RoleAllowOnce},
			{Role: verdict.RoleAllowAlways, Keys: []string{"Enter"}},
			{Role: verdict.RoleDeny},
		},
	} {
		got := permission(t, "make clean", options).Options
		if !slices.EqualFunc(got, want, func(a, b verdict.Option) bool { return a.Role == b.Role && slices.Equal(a.Keys, b.Keys) }) {
			t.Errorf("got %+v for:\n%s", got, options)
		}
	}
}

// eachRequest gives every case of Claude Code's that shows a permission or a plan, as plain rows, with the dialog's first row.
func eachRequest(t *testing.T, check func(name string, rows []string, top int, asked *verdict.Dialog)) {
	t.Helper()
	tried := 0
	for _, f := range loadCaptures(t) {
		plain := ansi.Strip(string(f.capture))
		v := classify(t, []byte(plain), detector.Options{Explain: true})
		if v.Agent == verdict.AgentClaude && v.Dialog != nil && (v.Dialog.Kind == verdict.DialogPermission || v.Dialog.Kind == verdict.DialogPlanApproval) {
			tried++
			check(f.name, strings.Split(plain, "\n"), v.Regions.Dialog.First-1, v.Dialog)
		}
	}
	if tried < 30 {
		t.Errorf("only %d cases show a request", tried)
	}
}

func fingerprintOf(t *testing.T, rows []string) string {
	t.Helper()
	if dialog := classify(t, []byte(strings.Join(rows, "\n")), detector.Options{}).Dialog; dialog != nil {
		return dialog.Fingerprint
	}
	return ""
}

func TestEveryRowOfARequestIsInItsFingerprint(t *testing.T) {
	eachRequest(t, func(name string, rows []string, top int, asked *verdict.Dialog) {
		for i := top; i < len(rows) && !strings.HasPrefix(strings.TrimLeft(rows[i], " ❯"), "1. Yes"); i++ {
			text := strings.TrimSpace(rows[i])
			at := strings.LastIndexFunc(rows[i], func(char rune) bool { return 'a' <= char && char <= 'z' })
			if strings.HasPrefix(text, "❯") {
				return
			}
			if at < 0 || text == asked.Title || strings.HasSuffix(text, "plan:") || strings.ContainsAny(text, "─▔") {
				continue
			}
			changed := slices.Clone(rows)
			changed[i] = rows[i][:at] + "é" + rows[i][at+1:]
			if fingerprintOf(t, changed) == asked.Fingerprint {
				t.Errorf("%s has the same fingerprint with %q", name, changed[i])
			}
		}
	})
}

func TestFingerprintIgnoresABulletThatBlinks(t *testing.T) {
	eachRequest(t, func(name string, rows []string, top int, asked *verdict.Dialog) {
		for i, row := range rows[:top] {
			rows[i] = strings.Replace(row, "●", " ", 1)
		}
		if fingerprintOf(t, rows) != asked.Fingerprint {
			t.Errorf("%s has another fingerprint without its bullets", name)
		}
	})
}

func TestFormsFingerprintFollowsWhatIsAskedAndNotTheAnswers(t *testing.T) {
	form := func(server, question, fields string) string {
		return fingerprintOf(t, []string{
			"❯ go", "", rule, "  MCP server “" + server + "” requests your input", "  " + question, "", fields, "", "    Accept    Decline", "", "  esc to cancel",
		})
	}
	const empty = "  ❯ * Region: Type something…\n      Size: not set"
	asked := form("shop", "Where?", empty)
	if filled := form("shop", "Where?", "    ✔ Region: north\n  ❯   Size: ▸ not set"); asked == "" || filled != asked {
		t.Errorf("the fingerprint is %q, and %q once a field is filled", asked, filled)
	}
	if form("shop", "Where?", "  ❯ Region: a\n    ↓ 1 more") != form("shop", "Where?", "    ↑ 1 more\n  ❯ Size: b") {
		t.Error("the fingerprint changes as the fields scroll")
	}
	for _, other := range []string{form("bank", "Where?", empty), form("shop", "When?", empty), form("shop", "Where?", "  ❯ * Password: Type something…")} {
		if other == asked {
			t.Error("another form has the same fingerprint")
		}
	}
}

func TestADialogThatIsStillBeingDrawnGrantsNothing(t *testing.T) {
	const (
		divider  = "╌╌╌╌╌╌╌╌╌╌╌╌\n"
		claude   = "❯ go\n\n" + rule + "\n%\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
		codex    = "› go\n\n  Would you like to run the following command?\n\n%\n› 1. Yes, proceed (y)\n  2. No (esc)\n\n  Press enter to confirm\n"
		openCode = "\n\n\n\n  ␛[38;5;3m┃\n  ┃  △ Permission required\n%  ┃\n  ┃\n  ┃   ␛[48;5;3mAllow once␛[49m   Reject    ⇆ select\n  ┃\n"
	)
	for name, each := range map[string]struct{ screen, early, drawn string }{
		"a diff":                {claude, " Edit file\n a.py\n" + divider + "…\n" + divider, " Edit file\n a.py\n" + divider + " 1 +a\n" + divider},
		"an indented diff":      {claude, " Edit file\n a.py\n" + divider + " …\n" + divider, " Edit file\n a.py\n" + divider + " 1 +…\n" + divider},
		"Claude Code's command": {claude, " Bash command\n", " Bash command\n\n   make\n"},
		"Codex's command":       {codex, "", "  $ make\n"},
		"OpenCode's command":    {openCode, "  ┃    # Shell command\n", "  ┃    # Shell command\n  ┃\n  ┃  $ make\n"},
		"OpenCode's path":       {openCode, "  ┃    → Read\n", "  ┃    → Read a.py\n"},
		"OpenCode's heading":    {openCode, "", "  ┃    % WebFetch http://a\n"},
	} {
		for part, unfinished := range map[string]bool{each.early: true, each.drawn: false} {
			seen, err := detector.Observe(escapes(strings.Replace(each.screen, "%", part, 1)), detector.Options{})
			dialog := seen.Verdict.Dialog
			if err != nil || dialog == nil {
				t.Fatalf("%s: no dialog with %q: %v", name, part, err)
			}
			if seen.DialogUnfinished != unfinished || dialog.DetailTruncated != unfinished || (len(dialog.Options[0].Keys) == 0) != unfinished {
				t.Errorf("%s, with %q: unfinished is %t in %+v", name, part, seen.DialogUnfinished, dialog)
			}
		}
	}
}

func TestAQuestionInPlanModeKeepsItsFingerprintAsItsTabIsTicked(t *testing.T) {
	fingerprint := func(tab, tick string) string {
		return classify(t, []byte("❯ plan it\n\n"+rule+"\n  Planning: /home/dev/.claude/plans/\n  plan-it.md\n\n  ←  "+tab+" Checks  ☐ Database  ✔ Submit  →\n\n"+
			"  Which checks?\n\n  ❯ 1. ["+tick+"] Lint\n    2. [ ] Type something\n\n  ↑/↓ to navigate · esc to cancel\n"), detector.Options{}).Dialog.Fingerprint
	}
	if fingerprint("☐", " ") != fingerprint("☒", "✔") {
		t.Error("a tick has changed the fingerprint")
	}
}
