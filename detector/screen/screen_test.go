package screen_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/panesense/panesense/detector/screen"
)

func read(capture string) *screen.Screen {
	var s screen.Screen
	s.Read([]byte(strings.ReplaceAll(capture, "␛", "\x1b")), len(capture))
	return &s
}

func texts(s *screen.Screen) []string {
	var rows []string
	for i := range s.Rows {
		rows = append(rows, s.Rows[i].Text)
	}
	return rows
}

func TestReadKeepsOnlyText(t *testing.T) {
	for capture, want := range map[string][]string{
		"a  \r\n\n b\n\n":              {"a", "", " b"},
		"␛[1ma␛[0;2mb␛[m":              {"ab"},
		"␛]8;;http://x␛\\link␛]8;;\a!": {"link!"},
		"␛]0;an open title\nnext":      {"", "next"},
		"a\u00a0b\u0085c\x00\x7fd·":    {"a bcd·"},
		"a\tb␛[3Cc":                    {"a       b   c"},
		"␛(Ba␛[?25lb␛[38;5\nc":         {"ab", "c"},
		"漢字 and 👩‍💻 with a long plain tail ─── x": {"漢字 and 👩‍💻 with a long plain tail ─── x"},
	} {
		if got := texts(read(capture)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", capture, got, want)
		}
	}
}

func TestStylesAreReadByValue(t *testing.T) {
	for sgr, want := range map[string]string{
		"2": "faint", "0;2": "faint", "2;22": "", "2;0": "", "38;5;2": "tinted", "38;2;2;2;2": "", "58;5;2": "", "4:2": "",
		"37": "grey", "90": "grey", "38;5;246": "grey", "38;5;102": "grey", "38;2;153;153;153": "grey", "38:2::153:153:153": "grey",
		"38:5:246;2": "faint grey", "97": "", "30": "", "48;5;246": "", "90;39": "", "31": "tinted", "7": "reverse", "7;27": "",
	} {
		// The style carries over to the next row, as tmux expects.
		style, got := read("␛[" + sgr + "mfirst\nsecond").Rows[1].StyleAt(3), ""
		for i, has := range []bool{style.Has(screen.Faint), style.FG.Grey(), style.FG.Tinted(), style.Has(screen.Reverse)} {
			if has {
				got += " " + []string{"faint", "grey", "tinted", "reverse"}[i]
			}
		}
		if strings.TrimSpace(got) != want {
			t.Errorf("SGR %s: got %q, want %q", sgr, got, want)
		}
	}
}

func TestReadStopsAtItsLimits(t *testing.T) {
	var s screen.Screen
	s.Read([]byte("\x1b[2mone\ntwo\nthree\n"), 8)
	if got := texts(&s); !slices.Equal(got, []string{"three"}) || s.Skipped != 12 || !s.Rows[0].StyleAt(0).Has(screen.Faint) {
		t.Errorf("got %q in %v after %d bytes", got, s.Rows[0].StyleAt(0), s.Skipped)
	}
	if rows := len(read(strings.Repeat("x\n", 3*screen.MaxRows)).Rows); rows != screen.MaxRows {
		t.Errorf("got %d rows", rows)
	}
}

func TestTabsAndGapsCannotGrowAScreenWithoutBound(t *testing.T) {
	for _, gap := range []string{strings.Repeat("\t", 100), "␛[999C", strings.Repeat("␛[999C", 100), strings.Repeat("\t", 100_000)} {
		capture := strings.Repeat(gap+"x\n", min(1<<20/len(gap), 5000)) + "a\tb␛[2Cc"
		s := read(capture)
		rows := texts(s)
		if size := len(strings.Join(rows, "")); size > len(capture)+512<<10 || len(rows) < 2 || rows[len(rows)-1] != "a       b  c" {
			t.Errorf("%.20q: %d rows hold %d bytes", gap, len(rows), size)
		}
		if whole := len(rows) == strings.Count(capture, "\n")+1; whole != (s.Skipped == 0) {
			t.Errorf("%.20q: %d bytes are skipped above %d rows", gap, s.Skipped, len(rows))
		}
	}
}

// An escape that sets only the colour has a short cut, which a first parameter of 10 avoids.
func TestAColourAloneIsReadAsAnyOtherStyle(t *testing.T) {
	const text = "a row that is long enough"
	random, parts := rand.New(rand.NewPCG(1, 2)), []string{"", "0", "7", "42", "255", "999", "1234", ";", ";", ";", ":"}
	for range 5000 {
		chosen := []string{[]string{"39", "38;5;", "38;2;", "38;2;1;"}[random.IntN(4)]}
		for range random.IntN(6) {
			chosen = append(chosen, parts[random.IntN(len(parts))])
		}
		params := strings.Join(chosen, "")
		got, want := read("␛[1;31m␛[" + params + "m" + text).Rows[0], read("␛[1;31m␛[10;" + params + "m" + text).Rows[0]
		if got.Text != text || got.StyleAt(0) != want.StyleAt(0) {
			t.Fatalf("SGR %s: got %q in %v, want %v", params, got.Text, got.StyleAt(0), want.StyleAt(0))
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("\x1b[38:2::1:2:3m❯\u00a0\x1b[7ma\x1b[0;2mb\r\n\x1b]8;;x\x1b\\\t\x1b[5C\xc2\x85"), 20)
	f.Fuzz(func(t *testing.T, capture []byte, limit int) {
		var s screen.Screen
		s.Read(capture, max(limit, 0))
		for i := range s.Rows {
			row, joined := &s.Rows[i], ""
			for text := range row.Spans(0) {
				joined += text
			}
			if joined != row.Text || strings.ContainsFunc(row.Text, unicode.IsControl) || row.Trimmed() != strings.Trim(row.Text, " ") {
				t.Fatalf("row %d is %q, with the indent %d and the spans %q", i, row.Text, row.Indent, joined)
			}
		}
	})
}

func ExampleScreen_Read() {
	var s screen.Screen
	s.Read([]byte("❯ \x1b[2mrun the tests\x1b[0m\n"), 1<<10)
	for text, style := range s.Rows[0].Spans(0) {
		fmt.Printf("%q faint=%v\n", text, style.Has(screen.Faint))
	}
	// Output:
	// "❯ " faint=false
	// "run the tests" faint=true
}
