package api_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
	"github.com/panesense/panesense/internal/corpus"
)

func openInspect(t *testing.T) *site {
	t.Helper()
	s := newSite(t, api.Config{Version: "v1.2.3"})
	s.visit("/#inspect")
	s.Shows("#connection", "Live")
	return s
}

func (s *site) paste(text string) {
	s.t.Helper()
	s.Expect(`[new DataTransfer()].map((clipboardData) => {
		clipboardData.setData("text/plain", ` + browser.Quote(text) + `);
		return $("#capture").dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
	})`)
}

func (s *site) openFile(name, content string) (path string) {
	s.t.Helper()
	path = filepath.Join(s.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
	s.choose(path)
	return path
}

func (s *site) choose(path string) {
	s.t.Helper()
	s.Do(chromedp.SetUploadFiles("#file", []string{path}))
	s.Shows("#source", filepath.Base(path))
}

func (s *site) giveSize(stream corpus.Case) {
	s.t.Helper()
	s.Click("#cols", "")
	s.Type(strconv.Itoa(stream.Cols) + kb.Tab + strconv.Itoa(stream.Rows) + kb.Tab)
}

// openStream opens a raw stream, and gives its size when the page has asked for it.
func (s *site) openStream(name string) {
	s.t.Helper()
	stream := recordedCase(s.t, name)
	s.openFile("pty.raw", string(stream.Frame))
	s.Shows("#problem", "stream")
	s.giveSize(stream)
}

func TestInspectExplainsEachSample(t *testing.T) {
	s := openInspect(t)
	s.Click("#capture", "")
	s.Type(kb.Tab + kb.Enter) // the first sample, by keyboard
	s.Shows("#verdict", "suggestion (faint")
	s.Shows(".row.in-box", "box text")
	s.Expect(`$(".row.in-box .faint") && $(".row.in-latest_turn")`)
	for _, each := range [][2]string{
		{"Streaming, with a draft", "Claude Code is working, because the ❯ of its input box is grey"},
		{"Tool running", "is working, because a spinner is showing"},
		{"Usage limit", "has failed, because a row reports an error or a limit"},
		{"Question", "Has a question"},
		{"Permission", "Needs permission"},
		{"Codex", "Codex is waiting for an answer"},
		{"OpenCode", "OpenCode is waiting for an answer"},
	} {
		s.Click("#samples button", each[0])
		s.Shows("#summary", each[1])
		s.Save("sample-" + each[0][:5])
	}
	s.fitsEveryScreen("inspect")
}

func TestInspectDrawsMarkupAsText(t *testing.T) {
	s := openInspect(t)
	s.paste(markupScreen)
	s.Shows("#screen", markup)
	s.Shows("#verdict .reply", markup)
	s.paste(strings.ReplaceAll(done, "\n", ""))
	s.Shows("#problem", "joined into one")
	s.openFile("dialog.ansi", "\ufeff"+markupDialog)
	s.Shows("#verdict", "repaired_input")
	s.Shows(".row.in-dialog", markup)
	s.Expect(markupIsInert)
}

func TestASecondFileIsReadWithoutTheFirstOnesTitleAndSize(t *testing.T) {
	s := openInspect(t)
	s.openStream("permission_files-a-edit-stream")
	s.Shows("#summary", "Needs permission")
	s.Click("#title", "")
	s.Type("⠋ demo" + kb.Tab)
	s.openFile("capture.ansi", idle)
	s.Shows("#summary", "Ready")
	s.Expect(`$$("#given input").every((field) => field.value === "")`)
}

func TestALogThatStillGrowsIsRead(t *testing.T) {
	s := openInspect(t)
	stream := recordedCase(t, "permission_files-a-edit-stream")
	path := s.openFile("pty.log", string(stream.Frame))
	s.Shows("#problem", "stream")
	later := time.Now().Add(time.Minute)
	if err := errors.Join(os.WriteFile(path, append(slices.Clone(stream.Frame), "\x1b[m"...), 0o600), os.Chtimes(path, later, later)); err != nil {
		t.Fatal(err)
	}
	s.giveSize(stream)
	s.Shows("#summary", "Needs permission")
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	s := openInspect(t)
	path := filepath.Join(t.TempDir(), "huge.log")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, 300<<20)); err != nil {
		t.Fatal(err)
	}
	s.choose(path)
	s.Shows("#problem", "it is 300 MiB, and the server takes at most 8 MiB")
	s.Expect(`!performance.getEntriesByType("resource").some(({ name }) => name.includes("classify"))`)
}

func TestAPastedRawStreamIsReadOrExplained(t *testing.T) {
	s := openInspect(t)
	stream := recordedCase(t, "permission_files-a-edit-stream")
	s.paste(string(stream.Frame))
	s.Shows("#problem", "open it as a file")
	s.giveSize(stream)
	s.Shows("#summary", "Needs permission") // the paste kept its carriage returns
	s.paste(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(stream.Frame)))
	s.giveSize(stream)
	s.Shows("#problem", "lost its carriage returns")
}

func TestInspectRefusesWhatIsNotText(t *testing.T) {
	s := openInspect(t)
	picture, err := os.ReadFile("../docs/panes.png")
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"panes.png":  string(picture),
		"frames.zip": "PK\x03\x04\x14\x00\x00\x00\x08\x00" + string(picture[100:2000]),
		"demo.gif":   "GIF89a\x20\x03\x58\x02\xf7\x00\x00" + strings.Repeat("\x28\x2c\x34", 256) + strings.Repeat("\x84\x8f\xa9\xcb\xed\n", 99) + "\x00;",
	} {
		s.openFile(name, content)
		s.Shows("#problem", "this is not a text capture")
		s.Lacks("#reading", "")
	}
}

func TestTheFilesOfABugReportReproduceIt(t *testing.T) {
	s := openInspect(t)
	folder := t.TempDir()
	s.Do(browser.Step(func(ctx context.Context) error {
		_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
		return err
	}))
	s.Click("#title", "")
	s.Type("it's $HOME" + kb.Tab)
	s.openStream("permission_files-a-edit-stream")
	s.Shows("#summary", "Needs permission")
	download := func(name string) (content []byte) {
		s.Click(`a[download="`+name+`"]`, "")
		s.Until(name+" is saved", func() bool {
			content, _ = os.ReadFile(filepath.Join(folder, name))
			return len(content) > 0
		})
		return content
	}
	download("capture.ansi")
	report := string(download("report.txt"))
	_, command, _ := strings.Cut(report, "command: ")
	command, _, _ = strings.Cut(command, "\n")
	if !strings.Contains(report, "version: v1.2.3") || !strings.Contains(report, "size: 120 columns") {
		t.Errorf("got %s", report)
	}

	repeat := exec.CommandContext(t.Context(), "sh", "-c", filepath.Dir(programPath(t))+"/"+command)
	repeat.Dir = folder
	out, err := repeat.CombinedOutput()
	var got, want map[string]any
	if err != nil || json.Unmarshal(out, &got) != nil || json.Unmarshal(download("verdict.json"), &want) != nil {
		t.Fatalf("%s: %v: %s", command, err, out)
	}
	if delete(got, "screen"); !reflect.DeepEqual(got, want) {
		t.Errorf("%s gives %v, and the page gave %v", command, got, want)
	}
}

func TestASlowServerShowsTheFilesNameAndNoOldVerdict(t *testing.T) {
	s := openInspect(t)
	s.Click("#samples button", "Permission")
	s.Shows("#summary", "Needs permission")
	resume := s.hang("/classify")
	s.openFile("slow.ansi", sample(t, "working"))
	s.Shows("#result[aria-busy=true]", "slow.ansi", "Reading…")
	s.Lacks("#result", "permission")
	resume()
	s.Shows("#summary", "Working")
}

func TestTheScreenIsAlignedAndLegibleAndItsVerdictInSight(t *testing.T) {
	s := openInspect(t)
	s.paste("テストを実行 🚀 然后한글 ✻⎿\x1b[4m|\x1b[m\n" + strings.Repeat("x", 27) + "\x1b[4m|\x1b[m\n" + idle)
	s.Expect(`$$(".underline").length === 2 && Math.abs($$(".underline").map((bar) => bar.getBoundingClientRect().x).reduce((a, b) => a - b)) < 1`)

	// A light theme leaves most text in the terminal's own ink, and puts a prompt on light grey.
	s.paste("\x1b[48;2;240;240;240m❯ fix the sign\x1b[m\n\n\x1b[38;2;0;0;0m●\x1b[m It is fixed.\n\n" + idle)
	const isDarkOnLight = `getComputedStyle($(".cells > span", "fix the sign")).color.match(/\d+/g).every((channel) => channel < 128)`
	s.Expect(`$("#light-terminal").checked && ` + isDarkOnLight)
	s.Click("#light-terminal", "")
	s.Expect(`!$("#light-terminal").checked && ` + isDarkOnLight)

	for _, theme := range [][2]string{{"streaming-a-mid_reply", "false"}, {"suggestions-c-one_word", "true"}, {"named_session-f-draft", "true"}} {
		s.openFile(theme[0], s.recorded(theme[0]))
		s.Expect(`$("#light-terminal").checked === ` + theme[1])
	}
	s.Save("light-terminal")

	s.Look("light", 320, 640)
	s.openFile("tall.ansi", streaming(numbered("say", 1, 500)))
	s.Expect(`inSight($("#summary", "Working")) && $("#screen").scrollTop > 0 && $("#screen").offsetHeight < innerHeight`)
	s.Save("tall")
}
