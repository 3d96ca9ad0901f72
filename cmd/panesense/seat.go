package main

import (
	"os"
	"slices"
	"strings"

	"github.com/prometheus/procfs"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// procRoot is missing on macOS, where only a process's own variables can then name its pane.
var procRoot = procfs.DefaultMountPoint

// seat is what this process can tell of the pane whose agent has started it.
type seat struct {
	// sessions is those that variables name.
	sessions  []string
	directory string
}

// findSeat also looks at the variables of the processes above, as Codex passes few of its own on.
func findSeat(getenv func(string) string, parent int) seat {
	found := seat{sessions: ownSessions(getenv)}
	found.directory, _ = os.Getwd() // without one, no pane fits
	for _, above := range ancestors(parent) {
		isAgent := agentNamedIn(above.Comm) != verdict.AgentUnknown
		if isAgent && above.TTY == 0 { // a daemon serves several panes, and has the variables of the first
			return seat{directory: found.directory}
		}
		if len(found.sessions) == 0 {
			found.sessions = ownSessions(above.getenv)
		}
		if isAgent {
			break
		}
	}
	return found
}

type ancestor struct {
	procfs.ProcStat
	variables []string
}

// ancestors stops at the nearest few, among which are the agent and any wrapper that it has run.
func ancestors(pid int) (found []ancestor) {
	const most = 4
	processes, err := procfs.NewFS(procRoot)
	if err != nil {
		return nil
	}
	for len(found) < most {
		process, err := processes.Proc(pid)
		if err != nil {
			break
		}
		stat, _ := process.Stat()         // one that has ended has no parent
		variables, _ := process.Environ() // another user's cannot be read
		found, pid = append(found, ancestor{stat, variables}), stat.PPID
	}
	return found
}

func (a *ancestor) getenv(name string) string {
	for _, entry := range a.variables {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// ownSessions is those that can show this process's pane. One multiplexer can run inside the other.
func ownSessions(getenv func(string) string) (ids []string) {
	if pane := getenv("TMUX_PANE"); pane != "" {
		ids = append(ids, sessionID(pane))
	}
	if pane := getenv("HERDR_PANE_ID"); pane != "" {
		ids = append(ids, "herdr:"+pane)
	}
	return ids
}

// among finds the caller's own sessions. If no variable names one, it goes by what must be true of a caller: its
// pane shows its agent, in its directory, in the middle of a turn.
func (s *seat) among(sessions []service.Session, agent verdict.Agent) (own []string, isCertain bool) {
	var fitting []string
	for _, session := range sessions {
		if slices.Contains(s.sessions, session.ID) {
			own = append(own, session.ID)
		}
		if v := &session.Verdict; agent != verdict.AgentUnknown && v.Agent == agent && v.Turn.Phase != verdict.PhaseReady &&
			session.Pane != nil && session.Pane.Directory == s.directory {
			fitting = append(fitting, session.ID)
		}
	}
	if len(own) == 0 && len(fitting) == 1 {
		return fitting, false
	}
	return own, len(own) > 0
}

// mayBe reports whether nothing rules out that a session is the caller's own.
func (s *seat) mayBe(id string, sessions []service.Session, agent verdict.Agent) bool {
	if own, isCertain := s.among(sessions, agent); isCertain {
		return slices.Contains(own, id)
	}
	return slices.ContainsFunc(sessions, func(session service.Session) bool { return session.ID == id && session.Verdict.Agent == agent })
}
