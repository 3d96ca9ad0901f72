package detector_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

const plainBox = rule + "\n❯ \n" + rule + "\n  ? for shortcuts\n"

var someSize = detector.Options{Cols: 80, Rows: 24}

func loadStreams(t *testing.T) []frame {
	t.Helper()
	return slices.DeleteFunc(loadFrames(t), func(f frame) bool { return f.opts.Cols == 0 })
}

func TestWrittenEscapesThatSomeoneWroteAreText(t *testing.T) {
	for _, command := range []string{`printf '\e[2m\033[0m'`, `\e[2mdim\e[0m`, `echo -e '\x1b[2J\x1b[H\x1b[2A'`, `\e[1m \e]0;hidden`} {
		// The first has a live box, the second is an excerpt, and the third is a shell.
		for _, screen := range []string{
			"❯ how\n\n● %\n\n" + strings.Replace(plainBox, "❯ ", "❯ %", 1), "❯ how\n\n● %\n\n❯ %\n  ? for shortcuts\n", "$ ls\n$ %\n",
		} {
			got := classify(t, []byte(strings.ReplaceAll(screen, "%", command)), detector.Options{})
			live := !strings.HasPrefix(screen, "$")
			if live && (got.Turn.Response != command || got.Input.Draft+got.Input.Suggestion+got.Input.Unattributed != command) ||
				warns(&got, verdict.WarningRepairedInput) {
				t.Errorf("%s: got %s", command, toJSON(t, got))
			}
		}
	}
}

func TestWrittenStylesOfACaptureWithNoColourAreDecoded(t *testing.T) {
	const reply = `● \e]0;a title would hide these words`
	for name, screen := range map[string]string{
		"a cursor":           strings.Replace(plainBox, "❯ ", "❯ ␛[7m ␛[27m", 1),
		"a trimmed cursor":   strings.Replace(plainBox, "❯ ", "❯ go␛[7m", 1),
		"herdr's faint":      strings.Replace(plainBox, "❯ ", "❯ ␛[0m␛[2mrun the tests␛[0m", 1),
		"tmux's reset":       "  ␛[1mbold␛[0m␛[39m␛[49m\n\n" + plainBox,
		"the start of a row": "␛[0m\n" + strings.Replace(plainBox, "❯ ", "❯ ␛[2mrun the tests␛[22m", 1),
	} {
		screen = "❯ go\n\n" + reply + "\n" + screen
		got, want := classify(t, []byte(strings.ReplaceAll(screen, "␛", `\033`)), detector.Options{}), classify(t, escapes(screen), detector.Options{})
		if toJSON(t, got.Input) != toJSON(t, want.Input) || got.Turn != want.Turn || !warns(&got, verdict.WarningRepairedInput) {
			t.Errorf("%s:\n got %s\nwant %s", name, toJSON(t, got), toJSON(t, want))
		}
	}
}

func TestJoinedRowsAreRefusedOrUnknown(t *testing.T) {
	for _, f := range loadCaptures(t) {
		rows := strings.Count(strings.TrimSpace(string(f.capture)), "\n") + 1
		live := classify(t, f.capture, f.opts).Agent != verdict.AgentUnknown
		v, err := detector.Classify([]byte(replacing("\n", "", "\r", "")(string(f.capture))), f.opts)
		if rows > 1 && !errors.Is(err, detector.ErrNoLineEnds) && (live && rows > 3 || v.Agent != verdict.AgentUnknown) {
			t.Errorf("%s: got %s, %v", f.name, toJSON(t, v), err)
		}
	}
}

func TestOneRowIsRefusedOnlyIfItHoldsSeveral(t *testing.T) {
	for row, joined := range map[string]bool{
		" Pick one ❯ 1. Dark   2. Light":                              true,
		"  Settings   Search   Theme: dark   Esc to cancel":           true,
		" Run a command" + strings.Repeat("╌", 20) + " touch out.txt": true,
		"● " + strings.Repeat("a long reply ", 20):                    true,
		strings.Repeat("an old row", 5000) + "● It is fixed.":         true,
		strings.Repeat("  Commands      ctrl+p", 10):                  true,
		"❯ go● It is fixed.\n":                                        true,
		"❯ ␛[2mrun the tests␛[0m":                                     false,
		"$ " + strings.Repeat("a long command ", 5000):                false,
		"~/shop " + strings.Repeat("─", 40) + " main\n\n\n":           false,
	} {
		if _, err := detector.Classify(escapes(row), detector.Options{}); errors.Is(err, detector.ErrNoLineEnds) != joined {
			t.Errorf("%.60q: got %v", row, err)
		}
	}
}

func TestRawStreamsNeedTheirSize(t *testing.T) {
	streams := loadStreams(t)
	for _, f := range streams {
		written := bytes.ReplaceAll(f.capture, []byte("\x1b"), []byte(`\e`))
		for _, stream := range [][]byte{f.capture, written} {
			if _, err := detector.Classify(stream, detector.Options{}); !errors.Is(err, detector.ErrRawStream) {
				t.Errorf("%s: got %v", f.name, err)
			}
		}
	}
	for _, opts := range []detector.Options{{Cols: 80}, {Rows: 24}, {Cols: 1001, Rows: 24}, {Cols: 80, Rows: 1001}, {Cols: -1, Rows: 24}} {
		if _, err := detector.Classify(streams[0].capture, opts); !errors.Is(err, detector.ErrSize) {
			t.Errorf("%d by %d: got %v", opts.Cols, opts.Rows, err)
		}
	}
}

func TestAStreamThatLostItsLineEndsIsNeverMisread(t *testing.T) {
	for _, f := range loadStreams(t) {
		if _, err := detector.Classify([]byte(replacing("\r\n", "\n", "\r", "\n")(string(f.capture))), f.opts); !errors.Is(err, detector.ErrPastedStream) {
			t.Errorf("%s, pasted: got %v", f.name, err)
		}
		got, err := detector.Classify([]byte(replacing("\r", "", "\n", "")(string(f.capture))), f.opts)
		if !errors.Is(err, detector.ErrNoLineEnds) && (err != nil || got.Agent != verdict.AgentUnknown && toJSON(t, got) != toJSON(t, classify(t, f.capture, f.opts))) {
			t.Errorf("%s, joined: got %s, %v", f.name, toJSON(t, got), err)
		}
	}
}

func TestACaptureWithASizeIsReadAsACapture(t *testing.T) {
	for _, f := range loadCaptures(t) {
		want, clean, sized := toJSON(t, classify(t, f.capture, f.opts)), strings.ReplaceAll(string(f.capture), "\r", ""), f.opts
		sized.Cols = 20 // the size of some other pane
		sized.Rows = 5
		for _, lineEnd := range []string{"\n", "\r\n", "\x1b[K\n"} {
			if got := toJSON(t, classify(t, []byte(strings.ReplaceAll(clean, "\n", lineEnd)), sized)); got != want {
				t.Errorf("%s with %q:\n got %s\nwant %s", f.name, lineEnd, got, want)
			}
		}
	}
}

func TestWhatOnlyATerminalCanReadIsReplayed(t *testing.T) {
	lines := strings.ReplaceAll(plainBox, "\n", "\r\n")
	for name, stream := range map[string]string{
		"a return":          strings.Replace(lines, "❯ ", "❯ old\r❯    ", 1),
		"a backspace":       strings.Replace(lines, "❯ ", "❯ x\b ", 1),
		"an erase":          strings.Replace(lines, "❯ ", "❯ ␛7old␛8␛[K", 1),
		"no line ends":      "␛[1;1H" + rule + "␛[2;1H❯ ␛[3;1H" + rule + "␛[4;3H? for shortcuts\n",
		"a paint from home": "␛[H␛[2J" + plainBox,
	} {
		if got := classify(t, escapes(stream), detector.Options{Cols: 200, Rows: 24}); !got.CanSend || got.Input.Kind != verdict.InputEmpty {
			t.Errorf("%s: got %s", name, toJSON(t, got))
		}
	}
}

// binaries is a file of each of several formats. The archives hold a capture, unpacked.
func binaries(t *testing.T) map[string][]byte {
	t.Helper()
	noise, picture := make([]byte, 64*64*4), image.NewRGBA(image.Rect(0, 0, 64, 64))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	copy(picture.Pix, noise)
	var asPNG, asJPEG, asGIF, asZip, asTar bytes.Buffer
	zipped, tarred := zip.NewWriter(&asZip), tar.NewWriter(&asTar)
	member, err := zipped.CreateHeader(&zip.FileHeader{Name: "pane.ansi", Method: zip.Store})
	if err != nil {
		t.Fatal(err)
	}
	_, zipErr := member.Write([]byte("\n" + plainBox))
	headerErr := tarred.WriteHeader(&tar.Header{Name: "pane.ansi", Size: int64(1 + len(plainBox))})
	_, tarErr := tarred.Write([]byte("\n" + plainBox))
	if err := errors.Join(zipErr, headerErr, tarErr, zipped.Close(), tarred.Close(),
		png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil), gif.Encode(&asGIF, picture, nil)); err != nil {
		t.Fatal(err)
	}
	return map[string][]byte{
		"PNG": asPNG.Bytes(), "JPEG": asJPEG.Bytes(), "GIF": asGIF.Bytes(), "zip": asZip.Bytes(), "tar": asTar.Bytes(),
		"PDF": []byte("%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n"), "noise": noise, "zeros": make([]byte, 100),
	}
}

func TestBinaryDataIsRefused(t *testing.T) {
	for name, file := range binaries(t) {
		for _, opts := range []detector.Options{{}, someSize} {
			if _, err := detector.Classify(file, opts); !errors.Is(err, detector.ErrNotText) {
				t.Errorf("%s with %d columns: got %v", name, opts.Cols, err)
			}
		}
	}
}

func TestOddTextIsNotTakenForBinaryData(t *testing.T) {
	classify(t, []byte("$ ls\n"+strings.Repeat("\xc4", 80)+"\ncaf\xe9\x00\a\n"), detector.Options{}) // in an old code page
	if !classify(t, []byte(plainBox+strings.Repeat("\x00", 500)), detector.Options{}).CanSend {
		t.Error("padding hid the box")
	}
}
