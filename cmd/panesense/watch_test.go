package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/herdrtest"
	"github.com/panesense/panesense/internal/panetest"
	"github.com/panesense/panesense/service"
)

func writeProgram(t *testing.T, script string) string {
	t.Helper()
	path := writeFile(t, "#!/bin/sh\n"+script)
	if err := os.Chmod(path, 0o700); err != nil { //nolint:gosec // It must run.
		t.Fatal(err)
	}
	return path
}

func TestWatchRunsItsProgramOnceForEachNeedAcrossARestart(t *testing.T) {
	t.Parallel()
	trap := t.TempDir() + "/ran"
	hostile := "$(touch " + trap + ")"
	standing, other := &panetest.Pane{ID: "1", Name: "w:1.0 `id`", Command: hostile}, &panetest.Pane{ID: "2"}
	f := startFleet(t, standing, other)
	w := start(t, f.line("watch --json --exec "+writeProgram(t, `cat; echo "arguments: $#"`)), nil)
	runs := func(count int) { t.Helper(); w.stderr.await(t, count, "arguments: 0") }
	runs(1)
	expect(t, f.line("ask --rendered %2 go"), "", 0, "Done.")
	runs(2)

	f.stop()
	w.stderr.await(t, 1, "trying again")
	other.Do(func(p *panetest.Pane) { p.Command = "make" })
	f.start()
	runs(3)
	// The same dialog again is a new need.
	standing.Do(func(p *panetest.Pane) { p.Command = "" })
	expect(t, f.line("wait %1"), "", 0, "ready")
	standing.Do(func(p *panetest.Pane) { p.Command = hostile })
	runs(5)

	w.interrupt()
	got := w.end()
	var told []string
	for line := range strings.Lines(got.stdout) {
		var news paneNews
		if err := json.Unmarshal([]byte(line), &news); err != nil || !strings.Contains(got.stderr, line) {
			t.Errorf("the program did not get %s: %v", line, err)
		}
		told = append(told, news.Session+" "+news.Event+" "+cmp.Or(news.Dialog, &verdict.Dialog{}).Subject+cmp.Or(news.Turn, &service.Turn{}).Response)
	}
	want := []string{"tmux:1 attention " + hostile, "tmux:2 turn_finished Done.", "tmux:2 attention make", "tmux:1 turn_finished ", "tmux:1 attention " + hostile}
	if _, err := os.Stat(trap); err == nil || got.code != 0 || !slices.Equal(told, want) {
		t.Errorf("exit %d, after %q; the trap: %v", got.code, told, err)
	}
}

func TestWatchPrintsALineForTheNamedPanesOnly(t *testing.T) {
	t.Parallel()
	pane := &panetest.Pane{ID: "2", Name: "w:1.0 \x1b[2Japi", Command: "make"}
	f := startFleet(t, &panetest.Pane{ID: "1", Command: "other"}, pane)
	w := start(t, f.line("watch w:1.0"), nil)
	w.stdout.await(t, 1, "\n")
	pane.Do(func(p *panetest.Pane) { p.Command, p.Reply = "", "One.\n\nTwo." })
	expect(t, f.line("ask --rendered %2 go"), "", 0, "One.")
	w.stdout.await(t, 1, "Two.\n")
	lines := regexp.MustCompile(`^%2 dialog \S+-d1 \[w:1.0 .?\[2Japi] Bash: make\n%2 finished .* unknown\n%2 finished \S+ \[.*] success: One. Two.\n$`)
	if got := w.stdout.String(); !lines.MatchString(got) || strings.Contains(got, "\x1b") {
		t.Errorf("got:\n%s", got)
	}
}

func TestASlowOrFailingProgramHoldsUpNoOtherPane(t *testing.T) {
	t.Parallel()
	f := startFleet(t, &panetest.Pane{ID: "1", Command: "slow"}, &panetest.Pane{ID: "2", Command: "fails"})
	w := start(t, f.line("watch --exec "+writeProgram(t, "grep -q slow && exec sleep 600; exit 3")), nil)
	w.stderr.await(t, 1, "failed for %2: exit status 3")
}

func TestWatchRefusesWhatCanNeverWork(t *testing.T) {
	f := startFleet(t)
	expect(t, f.line("watch --exec ./no-such-program"), "", exitUsage, "no shell")
	expect(t, "watch --url "+f.socket, "", 1, "token")
}

func TestTheLookoutCatchesUpOnTurnsThatFinishedWhileItWasAway(t *testing.T) {
	t.Parallel()
	f := startFleet(t, &panetest.Pane{ID: "1"})
	expect(t, f.line("ask --rendered %1 before"), "", 0, "Done.")
	server, _ := client.New(f.socket, "sesame")
	var told output
	l := newLookout(func(news *paneNews) { fmt.Fprint(&told, news.Turn.Prompt, ";") })
	session, _ := server.Session(t.Context(), "tmux:1")
	status, _ := server.Status(t.Context())
	l.startedAt = status.StartedAt
	l.takeState(&session)

	expect(t, f.line("ask --rendered %1 missed"), "", 0, "Done.")
	go func() { _ = l.follow(t.Context(), server) }()
	expect(t, f.line("ask --rendered %1 live"), "", 0, "Done.")
	if told.await(t, 1, "live"); told.String() != "missed;live;" {
		t.Errorf("it told of %s", &told)
	}
}

func TestWatchFindsTheNewTokenOfARestartedServer(t *testing.T) {
	t.Parallel()
	d, at := startHerdr(t), "HOME="+t.TempDir()+" PANESENSE_LISTEN=unix:"+shortDir(t)+"/s "
	serve := func() *running {
		s := start(t, at+"serve --allow-input --herdr-socket "+d.Socket, nil)
		s.stderr.await(t, 1, "listening")
		return s
	}
	first := serve()
	w := start(t, at+"watch", nil)
	w.stdout.await(t, 1, "herdr:w1:p2 dialog")
	first.interrupt()
	first.end()
	d.Set(herdrtest.Pane{ID: "w1:p3", Terminal: "c", Screen: readFile(t, "../../api/web/samples/permission.ansi")})
	serve()
	w.stdout.await(t, 1, "herdr:w1:p3 dialog")
}
