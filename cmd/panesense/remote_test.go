package main

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/herdrtest"
)

// startHerdr has a pane that is ready, and one with a dialog.
func startHerdr(t *testing.T) *herdrtest.Double {
	t.Helper()
	d := herdrtest.New(t,
		herdrtest.Pane{ID: "w1:p1", Terminal: "a", Screen: readFile(t, samplePath), Directory: "/srv/\u202eshop"},
		herdrtest.Pane{ID: "w1:p2", Terminal: "b", Screen: readFile(t, "../../api/web/samples/permission.ansi")})
	d.Start()
	return d
}

func TestLsAndWaitNeedNoInput(t *testing.T) {
	d := startHerdr(t)
	at := "PANESENSE_LISTEN=" + startServer(t, "serve --listen 127.0.0.1:0 --herdr-socket "+d.Socket).address
	expect(t, at+" wait herdr:w1:p1 herdr:w1:p2", "", 0, "herdr:w1:p1  claude  ready")
	table := regexp.MustCompile(`^PANE +AGENT +STATE +DIRECTORY +NAME +REPLIES +NEEDS +DIALOG +ASKS\n` +
		`herdr:w1:p1 +claude +ready +/srv/�shop +w1:p1 +screen +- +- +-\nherdr:w1:p2 +claude +dialog +- +w1:p2 +screen +dialog +\S+-d1 +Bash: .+\n$`)
	if got := expect(t, at+" ls", "", 0, ""); !table.MatchString(got) {
		t.Errorf("got:\n%s", got)
	}
	expect(t, at+" ls --json", "", 0, `"directory": "/srv/\u202eshop"`)
	if got := expect(t, at+" wait --until dialog", "", 0, "herdr:w1:p2"); strings.Contains(got, "w1:p1") {
		t.Errorf("got:\n%s", got)
	}
	expect(t, at+" wait --until attention", "", 0, "herdr:w1:p2")
	expect(t, at+" wait --until dialog --timeout 100ms herdr:w1:p1", "", exitTimeout, "did not come within 100ms")
	expect(t, at+" ask --timeout 100ms %9 go", "", 1, "sees no agent in %9")
	for _, line := range []string{"ask herdr:w1:p1 go", "answer herdr:w1:p2 d 1", "interrupt herdr:w1:p2", "dismiss herdr:w1:p2"} {
		expect(t, at+" "+line, "", 1, "--allow-input")
	}
	if got := strings.Join(d.Methods(), " "); strings.Contains(got, "send") {
		t.Errorf("herdr got %s", got)
	}
}

func TestLsFailsWhileASourceDoes(t *testing.T) {
	s := startServer(t, "serve --listen 127.0.0.1:0 --herdr-socket "+shortDir(t)+"/herdr")
	if got := runLine(t, "ls --url http://"+s.address, ""); got.code != 1 || !strings.Contains(got.stderr, "cannot read herdr") {
		t.Errorf("got %+v", got)
	}
}

func TestACommandWaitsForAServerThatIsStarting(t *testing.T) {
	home, socket := "HOME="+t.TempDir(), "unix:"+shortDir(t)+"/s"
	expect(t, home+" ls --url "+socket, "", 1, "start a server with")
	defer func(usual time.Duration) { serverStart = usual }(serverStart)
	serverStart = time.Minute // for a busy machine
	listed := make(chan result)
	go func() { listed <- runLine(t, home+" ls --url "+socket, "") }()
	startServer(t, home+" serve --allow-input --listen "+socket+" --herdr-socket "+startHerdr(t).Socket)
	if got := <-listed; got.code != 0 || !strings.Contains(got.stdout, "herdr:w1:p2") {
		t.Errorf("got %+v", got)
	}
}

func TestHooksRunThisProgramFromAnywhere(t *testing.T) {
	program, _ := os.Executable()
	here, _ := os.Getwd()
	settings := expect(t, "hooks claude --url unix:s", "", 0, program+" report --url unix:"+here+"/s")
	if !json.Valid([]byte(settings)) {
		t.Errorf("got %s", settings)
	}
	expect(t, "PANESENSE_URL=unix:s hooks claude", "", 0, ` report"`)
	expect(t, "hooks codex", "", 0, program)
	expect(t, "hooks opencode", "", 0, program)
	expect(t, "hooks vim", "", exitUsage, "claude, codex, opencode")
	expect(t, "hooks claude --url nowhere", "", exitUsage, "http://HOST:PORT")
}

func TestReportPostsToItsOwnPanes(t *testing.T) {
	s := newStub(t, 404, "")
	for line, want := range map[string][]string{
		"TMUX_PANE=%3 report":                     {`/sessions/tmux:3/reports  {"from":"stdin"}`},
		`HERDR_PANE_ID=w1:p2 report {"from":1}`:   {`/sessions/herdr:w1:p2/reports  {"from":1}`},
		"TMUX_PANE=%3 HERDR_PANE_ID=w1:p2 report": {"/sessions/tmux:3/reports", "/sessions/herdr:w1:p2/reports"},
	} {
		got := runLine(t, "PANESENSE_URL="+s.URL+" "+line, `{"from":"stdin"}`)
		calls := s.takeCalls()
		for _, call := range want {
			if got != (result{}) || !strings.Contains(calls, call) {
				t.Errorf("%s: got %+v, and sent %s", line, got, calls)
			}
		}
	}
}

func TestReportNeverHoldsUpTheAgent(t *testing.T) {
	dir := shortDir(t)
	silent, err := net.Listen("unix", dir+"/silent")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	for line, why := range map[string]string{
		"TMUX_PANE=%3 report --verbose --url unix:" + dir + "/silent": "",
		"TMUX_PANE=%3 report --verbose --url unix:" + dir + "/none":   "no answer from",
		"report --verbose --url unix:" + dir + "/none":                "TMUX_PANE",
		"report --verbose --unknown":                                  "unknown flag",
	} {
		if got := runLine(t, strings.Replace(line, " --verbose", "", 1), "{}"); got != (result{}) {
			t.Errorf("%s: got %+v", line, got)
		}
		if got := runLine(t, line, "{}"); got.code != 0 || got.stderr == "" || !strings.Contains(got.stderr, why) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
	endless, _ := io.Pipe()
	defer endless.Close()
	if code := run(t.Context(), []string{"report"}, &process{func(string) string { return "" }, endless, nil, nil}); code != 0 {
		t.Errorf("with an input that never ends: exit %d", code)
	}
}
