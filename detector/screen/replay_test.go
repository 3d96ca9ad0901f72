package screen_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"github.com/panesense/panesense/detector/screen"
)

const cols, rows = 12, 5

func replay(stream string) []string {
	return texts(read(string(screen.Replay([]byte(strings.ReplaceAll(stream, "␛", "\x1b")), cols, rows))))
}

// commands maps a stream to the rows that it leaves, parted by "|".
var commands = map[string]string{
	"0123456789abcd":                   "0123456789ab|cd",
	"0123456789ab\r\nc":                "0123456789ab|c",
	"␛[?7l0123456789abcd":              "0123456789ad",
	"a\r\nb\r\nc\r\nd\r\ne\r\nf":       "b|c|d|e|f",
	"␛[3;4Hx␛[Ay␛[2Dz␛[Gw␛[5dv":        "|w  zy|   x|| v",
	"␛[99;99Hx␛[99A␛[1Gy":              "y||||           x",
	"abc\bd\te":                        "abd     e",
	"abcdef␛[3G␛[K":                    "ab",
	"abcdef␛[3G␛[1K":                   "   def",
	"abcdef␛[2G␛[2X":                   "a  def",
	"abcdef␛[2G␛[2P":                   "adef",
	"0123456789ab␛[2G␛[2@":             "0  123456789",
	"abc␛[2G␛[4hxy":                    "axybc",
	"a\r\nb\r\nc␛[2;1H␛[J":             "a",
	"a\r\nb\r\nc␛[2;1H␛[1J":            "||c",
	"a\r\nb\r\nc␛[2;1H␛[L":             "a||b|c",
	"a\r\nb\r\nc␛[1;1H␛[2M":            "c",
	"─␛[4b":                            "─────",
	"a\r\nb\r\nc\r\nd␛[2;3r␛[3;1H\nx":  "a|c|x|d",
	"a\r\nb\r\nc\r\nd␛[2;3r␛[2;1H␛Mx":  "a|x|b|d",
	"a\r\nb\r\nc␛[S":                   "b|c",
	"a␛[2;999r␛[999S␛[999L␛[2G␛[999@":  "a",
	"main␛[?1049h␛[Hother":             "other",
	"main␛[?1049h␛[3;3Hother␛[?1049l!": "main!",
	"a␛7␛[3;3Hb␛8c":                    "ac||  b",
	"漢字␛[5Gx":                          "漢字x",
	"0123456789a漢":                     "0123456789a|漢",
	"漢字␛[1Gx":                          "x 字",
	"e\u0301␛[2Gx":                     "e\u0301x",
	"a␛[?2026h␛[>1u␛[<u␛[>4;2m␛]0;title\ab␛[?25l": "ab",
}

func TestReplayObeysEachCommand(t *testing.T) {
	for stream, want := range commands {
		if got := strings.Join(replay(stream), "|"); got != want {
			t.Errorf("%q: got %q, want %q", stream, got, want)
		}
	}
}

func TestReplayKeepsStyles(t *testing.T) {
	row := read(string(screen.Replay([]byte("\x1b[2;38;5;246mabc\x1b[0m\x1b[2Gx"), cols, rows))).Rows[0]
	if kept, written := row.StyleAt(2), row.StyleAt(1); !kept.Has(screen.Faint) || !kept.FG.Grey() || written != (screen.Style{}) {
		t.Errorf("got %v and %v", kept, written)
	}
}

// randomStream starts each command from a placed cursor, as terminals differ over one past the last column.
func randomStream(random *rand.Rand, finals string) string {
	var stream strings.Builder
	for range 40 {
		fmt.Fprintf(&stream, "\x1b[%d;%dH", 1+random.IntN(rows), 1+random.IntN(cols/2))
		switch final := finals[random.IntN(len(finals))]; final {
		case 'J', 'K':
			fmt.Fprintf(&stream, "\x1b[%d%c", random.IntN(2), final)
		case 'r':
			fmt.Fprintf(&stream, "\x1b[%d;%dr", 1+random.IntN(2), 3+random.IntN(rows-2))
		case '\n':
			stream.WriteString("\r\n")
		default:
			fmt.Fprintf(&stream, "\x1b[%s%c", []string{"", "1", "2"}[random.IntN(3)], final)
		}
		stream.WriteString([]string{"a", "bc", "def", "─❯", "ghij"}[random.IntN(5)])
	}
	return stream.String()
}

func TestReplayAgreesWithVT(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		stream, oracle := randomStream(random, "ABCDEFGdKXP@LMST\n"), vt.NewEmulator(cols, rows)
		if _, err := oracle.WriteString(stream); err != nil {
			t.Fatal(err)
		}
		if got, want := replay(stream), texts(read(oracle.String())); !slices.Equal(got, want) {
			t.Fatalf("%q:\n got %q\nwant %q", stream, got, want)
		}
	}
}

func TestReplayAgreesWithTmux(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	dir := t.TempDir()
	tmux := func(args ...string) string {
		out, err := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(dir, "s")}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %s: %v: %s", args[0], err, out)
		}
		return string(out)
	}
	random := rand.New(rand.NewPCG(3, 4))
	var streams []string
	for range 30 {
		streams = append(streams, randomStream(random, "ABCDEFGdJKXPSTr\n"))
	}
	for stream := range commands {
		if !strings.Contains(stream, "─␛[4b") { // tmux before 3.5 repeats only ASCII
			streams = append(streams, strings.ReplaceAll(stream, "␛", "\x1b"))
		}
	}
	for i, stream := range streams {
		file := filepath.Join(dir, fmt.Sprint("p", i))
		if err := os.WriteFile(file, []byte(stream+"\x1b]2;played\a"), 0o600); err != nil {
			t.Fatal(err)
		}
		tmux("new-session", "-d", "-s", fmt.Sprint("p", i), "-x", fmt.Sprint(cols), "-y", fmt.Sprint(rows), "sh", "-c", `stty raw -echo; cat "$0" -`, file)
		if i == 0 {
			t.Cleanup(func() { tmux("kill-server") })
		}
	}
	for i, stream := range streams {
		pane := fmt.Sprint("=p", i, ":")
		for tries := 0; tmux("display-message", "-p", "-t", pane, "#{pane_title}") != "played\n" && tries < 1000; tries++ {
			time.Sleep(10 * time.Millisecond)
		}
		if got, want := replay(stream), texts(read(tmux("capture-pane", "-p", "-t", pane))); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", stream, got, want)
		}
	}
}

func FuzzReplay(f *testing.F) {
	for stream := range commands {
		f.Add([]byte(strings.ReplaceAll(stream, "␛", "\x1b")), uint8(cols), uint8(rows))
	}
	f.Fuzz(func(t *testing.T, stream []byte, width, height uint8) {
		capture := screen.Replay(stream, int(width), int(height))
		if got := strings.Count(string(capture), "\n"); got != max(int(height), 1) || read(string(capture)).MovesCursor {
			t.Fatalf("%d rows are not a capture of %d: %q", got, height, capture)
		}
	})
}
