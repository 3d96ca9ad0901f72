package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const release = `
type Kind string
const Big Kind = "big"
type Box struct{ Kind Kind }
func (Box) Open(key string) error { return nil }
type Source interface{ Next() Box }
func Pack(kinds ...Kind) *Box { return nil }
var Spare Box
`

func module(t *testing.T, public, internal string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":                  {Data: []byte("module example.com/shop\ngo 1.26\n")},
		"shop.go":                 {Data: []byte("package shop\n" + public)},
		"internal/store/store.go": {Data: []byte("package store\n" + internal)},
	}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCompare(t *testing.T) {
	const aliases = `import "example.com/shop/internal/store"
type (Kind = store.Kind; Box = store.Box; Source = store.Source)
const Big = store.Big
func Pack(kinds ...Kind) *Box { return nil }
var Spare Box
`
	old := module(t, release, "")
	for _, change := range []struct{ name, from, to, broken string }{
		{"nothing", "", "", ""},
		{"a new field", "Kind Kind }", "Kind Kind; Size int }", ""},
		{"a renamed parameter", "key string", "code string", ""},
		{"a renamed field", "{ Kind Kind }", "{ Sort Kind }", "has field Kind"},
		{"a field that cannot be compared", "Kind Kind }", "Kind Kind; Tags []string }", "is comparable"},
		{"a constant's value", `"big"`, `"large"`, "const shop.Big"},
		{"a parameter's type", "key string", "key int", "Open"},
		{"a pointer receiver", "(Box) Open", "(*Box) Open", "(shop.Box).Open"},
		{"a new method of an interface", "Next() Box", "Next() Box; Close()", "type shop.Source"},
	} {
		changed := strings.Replace(release, change.from, change.to, 1)
		for place, dir := range map[string]string{"in place": module(t, changed, ""), "behind an alias": module(t, aliases, changed)} {
			broken, _, err := compare(old, dir)
			if got := strings.Join(broken, "\n"); err != nil || !strings.Contains(got, change.broken) || change.broken == "" && got != "" {
				t.Errorf("%s, %s: got %q and %v, want %q", change.name, place, got, err, change.broken)
			}
		}
	}

	broken, _, err := compare(old, module(t, strings.NewReplacer("...Kind", "[]Kind", "var Spare Box", "").Replace(release), ""))
	if len(broken) != 2 || err != nil {
		t.Errorf("with a function changed and a variable gone: got %q and %v", broken, err)
	}
}
