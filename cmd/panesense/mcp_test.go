package main

import (
	"context"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/panesense/panesense/internal/panetest"
)

// mcpClient is an agent that has started "panesense mcp".
type mcpClient struct {
	t *testing.T
	*mcp.ClientSession
}

// startMCP hides the processes above the test, and shortens the waits.
func startMCP(t *testing.T, line, name string) mcpClient {
	t.Helper()
	root, call, free := procRoot, callPatience, freePatience
	t.Cleanup(func() { procRoot, callPatience, freePatience = root, call, free })
	procRoot, callPatience, freePatience = t.TempDir(), 2*time.Second, time.Second

	stdin, requests := io.Pipe()
	replies, stdout := io.Pipe()
	code := make(chan int)
	go func() {
		args, getenv := parseLine(line)
		code <- run(context.Background(), args, &process{getenv, stdin, stdout, io.Discard})
	}()
	session, err := mcp.NewClient(&mcp.Implementation{Name: name}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: replies, Writer: requests}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = session.Close(); <-code != 0 {
			t.Error("it failed when its client left")
		}
	})
	return mcpClient{t, session}
}

// call expects a text in the result, in which an error starts with "error: ".
func (c mcpClient) call(tool, arguments, want string) string {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		c.t.Fatal(err)
	}
	var text strings.Builder
	if result.IsError {
		text.WriteString("error: ")
	}
	for _, block := range result.Content {
		text.WriteString(block.(*mcp.TextContent).Text)
	}
	if !strings.Contains(text.String(), want) {
		c.t.Errorf("%s %s gave no %q:\n%.1000s", tool, arguments, want, &text)
	}
	return text.String()
}

// finish waits on for as long as a result says to.
func (c mcpClient) finish(result string) string {
	c.t.Helper()
	for strings.Contains(result, "status: still working") {
		result = c.call("wait", nextArguments(result), "")
	}
	return result
}

func nextArguments(result string) string { return regexp.MustCompile(`\{"pane".*}`).FindString(result) }

func (c mcpClient) toolNames() (names []string) {
	for tool := range c.Tools(c.t.Context(), nil) {
		names = append(names, tool.Name)
	}
	return names
}

func wantPrompts(t *testing.T, pane *panetest.Pane, want ...string) {
	t.Helper()
	if got := pane.Prompts(); !slices.Equal(got, want) {
		t.Errorf("the agent took %q, want %q", got, want)
	}
}

func TestAnAgentListsAsksAndReadsButNotItsOwnPane(t *testing.T) {
	own, other := &panetest.Pane{ID: "1"}, &panetest.Pane{ID: "2", Name: "w:2.0 api", Directory: "/srv/api"}
	c := startMCP(t, startFleet(t, own, other).line("TMUX_PANE=%1 mcp"), "any")
	if got := strings.Join(c.toolNames(), " "); got != "ask interrupt list_panes read wait" {
		t.Errorf("the tools are %s", got)
	}
	listed := c.call("list_panes", `{}`, `{"pane":"%2","name":"w:2.0 api","agent":"claude","directory":"/srv/api","state":"`)
	if !regexp.MustCompile(`^panes: 2\n.*"%1".*"own":true}\n.*"}\n$`).MatchString(listed) {
		t.Errorf("got %s", listed)
	}
	c.call("ask", `{"pane": "%1", "prompt": "go"}`, "error: %1 is your own pane")
	c.call("interrupt", `{"pane": "%1"}`, "error: %1 is your own pane")
	c.call("ask", `{"pane": "%3", "prompt": "go"}`, "error: no agent is seen")
	c.call("ask", `{"pane": "api", "prompt": "!make"}`, "error: the prompt cannot be typed")
	c.call("wait", `{"pane": "api", "turn": "none"}`, "error: %2 has no turn")
	for _, arguments := range []string{`"go"`, `"go"`, `"once", "key": "k"`, `"once", "key": "k"`} {
		if got := c.finish(c.call("ask", `{"pane": "api", "prompt": `+arguments+`}`, "")); !strings.HasSuffix(got, "\nDone.") {
			t.Errorf("got %s", got)
		}
	}
	c.call("read", `{"pane": "api"}`, "off the screen")
	c.call("read", `{"pane": "api", "screen": true}`, "❯ once\n")
	wantPrompts(t, other, "go", "go", "once")
	if len(own.Inputs()) > 0 {
		t.Errorf("its own pane got %q", own.Inputs())
	}
}

func TestALongTurnIsWaitedOnAndARepeatTypesNothing(t *testing.T) {
	pane := &panetest.Pane{ID: "1", Stalls: true}
	c := startMCP(t, startFleet(t, pane).line("mcp"), "any")
	c.call("list_panes", `{}`, "your own pane cannot be known")
	first := c.call("ask", `{"pane": "%1", "prompt": "go"}`, "status: still working")
	c.call("ask", `{"pane": "%1", "prompt": "go"}`, nextArguments(first))
	c.call("ask", `{"pane": "%1", "prompt": "other"}`, "busy, and nothing was typed")
	pane.Do(func(p *panetest.Pane) { p.Stalls = false })
	if got := c.finish(first); !strings.HasSuffix(got, "\nDone.") {
		t.Errorf("got %s", got)
	}
	pane.Do(func(p *panetest.Pane) { p.Stalls = true })
	second := c.call("ask", `{"pane": "%1", "prompt": "go"}`, "status: still working")
	c.call("interrupt", `{"pane": "%1"}`, "has stopped")
	c.call("wait", nextArguments(second), "result is interrupted")
	wantPrompts(t, pane, "go", "go")
}

func TestADialogIsLeftToAPerson(t *testing.T) {
	pane := &panetest.Pane{ID: "1", Stalls: true}
	c := startMCP(t, startFleet(t, pane).line("mcp"), "any")
	turn := nextArguments(c.call("ask", `{"pane": "%1", "prompt": "go"}`, "still working"))
	pane.Do(func(p *panetest.Pane) { p.Command = "make" })
	c.call("wait", turn, "Only the user may answer it")
	c.call("ask", `{"pane": "%1", "prompt": "other"}`, "a dialog is in the way, and nothing was typed")
	c.call("wait", turn, "│ make\n")
	pane.Do(func(p *panetest.Pane) { p.Command, p.Stalls = "", false })
	if got := c.finish(c.call("wait", turn, "")); !strings.HasSuffix(got, "\nDone.") {
		t.Errorf("got %s", got)
	}
}

func TestAnAgentNeverAnswersInAPaneThatCouldBeItsOwn(t *testing.T) {
	first, second := &panetest.Pane{ID: "1", Command: "make"}, &panetest.Pane{ID: "2", Command: "make"}
	f := startFleet(t, first, second)
	answer := func(c mcpClient, pane, want string) {
		screen := c.call("read", `{"pane": "`+pane+`", "screen": true}`, "dialog_id: ")
		id := regexp.MustCompile(`dialog_id: (\S+)`).FindStringSubmatch(screen)[1]
		c.call("answer", `{"pane": "`+pane+`", "dialog_id": "`+id+`", "options": [1]}`, want)
	}
	expect(t, f.line("wait --until dialog"), "", 0, "make")
	answer(startMCP(t, f.line("mcp --allow-answer"), "claude-code"), "%1", "error: your own pane cannot be known for certain")
	placed := startMCP(t, f.line("TMUX_PANE=%1 mcp --allow-answer"), "claude-code")
	answer(placed, "%1", "error: %1 is your own pane")
	answer(placed, "%2", "the dialog has closed")
	if len(first.Inputs()) != 0 || !slices.Equal(second.Inputs(), []string{"1"}) {
		t.Errorf("the panes got %q and %q", first.Inputs(), second.Inputs())
	}
}

func TestALongReplyComesInPartsThatItsClientTakesUncut(t *testing.T) {
	reply := strings.Repeat("a \"quoted\" line\n", 4000) + strings.Repeat("é", 40_000)
	encoded, _ := json.Marshal(reply)
	url := newStub(t, 200, strings.Replace(success, `"Done."`, string(encoded), 1)).URL
	startMCP(t, "mcp --url "+url, "claude-code").call("read", `{"pane": "%3", "turn": "t-1"}`, reply)

	c, joined := startMCP(t, "mcp --url "+url, "codex-mcp-client"), ""
	for arguments := `{"pane": "%3", "turn": "t-1"}`; arguments != ""; {
		result := c.call("read", arguments, "only part ")
		facts := regexp.MustCompile(`^(\w+: .*\n)+`).FindString(result)
		if escaped, _ := json.Marshal(result); len(escaped) > 40_000 || strings.Count(result, "\n") > 2000 {
			t.Errorf("a part has %d bytes", len(escaped))
		}
		joined, arguments = joined+result[len(facts):], nextArguments(facts)
	}
	if joined != reply {
		t.Errorf("the parts make %d bytes of %d", len(joined), len(reply))
	}
	c.call("read", `{"pane": "%3", "turn": "t-1", "part": 99}`, "error: part is from 1 to")
}

func TestAToolSaysWhenNoServerRuns(t *testing.T) {
	defer func(usual time.Duration) { serverStart = usual }(serverStart)
	serverStart = 0
	startMCP(t, "mcp --url unix:"+shortDir(t)+"/s", "any").call("list_panes", `{}`, "error: tell the user that panesense cannot be reached")
}
