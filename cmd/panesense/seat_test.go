package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

func TestTheSeatComesFromTheAgentsVariablesUnlessItIsADaemon(t *testing.T) {
	defer func(usual string) { procRoot = usual }(procRoot)
	procRoot = t.TempDir()
	add := func(pid, parent int, name string, tty int, variables string) {
		dir := filepath.Join(procRoot, strconv.Itoa(pid))
		stat := fmt.Sprintf("%d (%s) S %d 1 1 %d%s\n", pid, name, parent, tty, strings.Repeat(" 0", 45))
		if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(dir+"/stat", []byte(stat), 0o600), os.WriteFile(dir+"/environ", []byte(variables), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	add(10, 0, "codex", 34816, "HOME=/\x00TMUX_PANE=%3\x00")
	add(11, 10, "sh", 34816, "HOME=/\x00")
	add(20, 10, "codex", 0, "TMUX_PANE=%3\x00")
	for _, c := range []struct {
		own    string
		parent int
		want   string
	}{{"", 11, "tmux:3"}, {"HERDR_PANE_ID=w1:p2", 10, "herdr:w1:p2"}, {"", 20, ""}, {"TMUX_PANE=%3", 20, ""}, {"", 99, ""}} {
		_, getenv := parseLine(c.own)
		if got := findSeat(getenv, c.parent).sessions; strings.Join(got, " ") != c.want {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}

func TestWithNoVariableTheSeatIsTheOnePaneThatFits(t *testing.T) {
	pane := func(id string, agent verdict.Agent, phase verdict.Phase, directory string) service.Session {
		return service.Session{ID: id, Pane: &service.Location{Directory: directory}, Verdict: verdict.Verdict{Agent: agent, Turn: verdict.Turn{Phase: phase}}}
	}
	sessions := []service.Session{
		pane("fits", verdict.AgentCodex, verdict.PhaseActive, "/a"), pane("idle", verdict.AgentCodex, verdict.PhaseReady, "/a"),
		pane("elsewhere", verdict.AgentCodex, verdict.PhaseActive, "/b"), pane("claude", verdict.AgentClaude, verdict.PhaseActive, "/a"),
	}
	s := seat{directory: "/a"}
	if own, isCertain := s.among(sessions, verdict.AgentCodex); !slices.Equal(own, []string{"fits"}) || isCertain {
		t.Errorf("got %q, %t", own, isCertain)
	}
	if !s.mayBe("elsewhere", sessions, verdict.AgentCodex) || s.mayBe("claude", sessions, verdict.AgentCodex) {
		t.Error("only another agent's pane is ruled out")
	}
	if own, _ := s.among(append(sessions, pane("twin", verdict.AgentCodex, verdict.PhaseBlocked, "/a")), verdict.AgentCodex); own != nil {
		t.Errorf("of two that fit, it chose %q", own)
	}
}
