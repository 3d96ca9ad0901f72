package claude

import (
	"reflect"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// The other agents' readers look at the same rows.
func TestFindLeavesTheRowsAsTheyWere(t *testing.T) {
	var words Table
	if err := toml.Unmarshal([]byte(vocabulary), &words); err != nil {
		t.Fatal(err)
	}
	for name, capture := range map[string]string{
		"a frame":                    "╭────────╮\n│ ❯ 1. A │\n│   2. B │\n╰────────╯\n",
		"a pointer on a wrapped row": "   1. Yes, and\n ❯    more\n   2. No\n$ ls\n",
	} {
		var decoded screen.Screen
		decoded.Read([]byte(capture), len(capture))
		before := slices.Clone(decoded.Rows)
		if new(reader).Find(page.Page{Rows: decoded.Rows}, &words); !reflect.DeepEqual(decoded.Rows, before) {
			t.Errorf("%s: the rows are now %+v", name, decoded.Rows)
		}
	}
}
