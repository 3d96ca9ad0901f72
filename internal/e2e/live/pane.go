//go:build live

package live

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/prometheus/procfs"
)

// Pane is one agent, in its own sandbox and its own tmux session.
type Pane struct {
	Fleet *Fleet
	// ID is tmux's, such as "%3".
	ID string
	// SessionID is panesense's, such as "tmux:3". Set it if another source watches the pane.
	SessionID string

	t       testing.TB
	options Options
	program *program
	root    string // holds the sandbox's /etc, /home and /tmp
	command string // starts the agent
	model   *model
	// shell opens a sandbox with those folders.
	shell []string
	// sessionsBefore counts the SessionStart events of earlier launches.
	sessionsBefore int
}

// Start opens a pane and launches its agent. It returns once the agent takes a prompt, and a panesense
// that watches tmux for that agent says so too.
func (f *Fleet) Start(options Options) *Pane {
	f.t.Helper()
	options = options.withDefaults()
	root, err := os.MkdirTemp(f.dir, "pane")
	must(f.t, err)
	p := &Pane{Fleet: f, t: f.t, options: options, program: options.Agent.program(), root: root}
	agentPackage, err := fetch(fmt.Sprint(options.Agent, "-", options.Version), fmt.Sprintf(p.program.npm, options.Version), p.program.node != "")
	must(f.t, err)

	files := maps.Clone(sandboxFiles)
	maps.Copy(files, options.Files)
	for name, content := range files {
		p.WriteFile(name, content)
	}
	env, args := p.program.configure(p)
	p.command = strings.TrimSpace(options.Wrapper + " " + shellescape.QuoteCommand(slices.Concat([]string{options.Agent.Name()}, args, options.Args)))
	p.model = newModel(p)
	f.listen(p.Path("/tmp/api.sock"), p.model)
	f.listen(p.Path("/tmp/panesense.sock"), http.HandlerFunc(f.relay))

	p.shell = p.sandbox(agentPackage, env)
	p.open()
	p.launchAndWait()
	return p
}

// StartBeside starts the same agent in another pane, with this one's home, project and API. So the two share
// their scripts and their hooks' events, and a function given to [Pane.Respond] tells them apart by the prompt.
func (p *Pane) StartBeside() *Pane {
	p.t.Helper()
	beside := *p
	beside.open()
	// Each sandbox counts its processes from 1, and two on one machine would not have the same number.
	beside.Type("for i in {1..150}; do (:); done; clear; echo ready$?\n")
	beside.WaitText("ready0")
	beside.launchAndWait()
	return &beside
}

func (p *Pane) launchAndWait() {
	p.t.Helper()
	p.Launch()
	if s := p.Fleet.server.Load(); s != nil && !p.options.NoWait && s.hasFlag("--tmux") {
		p.WaitCanSend()
	}
}

func (p *Pane) open() {
	p.t.Helper()
	// In a file, the command is safe from tmux's own syntax and its limit on length.
	p.WriteFile("/etc/pane.sh", "exec "+shellescape.QuoteCommand(p.shell))
	id, err := output(p.Fleet.tmuxCommand("new-session", "-d", "-P", "-F", "#{pane_id}",
		"-x", strconv.Itoa(p.options.Cols), "-y", strconv.Itoa(p.options.Rows), "sh", p.Path("/etc/pane.sh")))
	must(p.t, err)
	p.ID = strings.TrimSpace(id)
	p.SessionID = "tmux:" + strings.TrimPrefix(p.ID, "%")
	p.t.Cleanup(p.Close)
	if p.options.Colors {
		p.Fleet.Tmux("set", "-w", "-t", p.ID, "window-style", "fg=#d0d0d0,bg=#101418")
	}
	p.record()
	p.t.Cleanup(func() {
		for _, problem := range p.model.takeProblems() {
			p.t.Errorf("pane %s: %s", p.ID, problem)
		}
	})
	p.WaitText("$")
}

// Launch starts the agent from the pane's shell, as Start does. It is for after Kill, or after the agent quits.
func (p *Pane) Launch() {
	p.t.Helper()
	p.WaitShell()
	startSlots <- struct{}{}
	defer func() { <-startSlots }()
	p.sessionsBefore = len(p.Hooks("SessionStart")) + len(p.Hooks("session_start"))
	if p.Format("cursor_y") != "0" { // an agent that was killed leaves its box and its modes behind
		p.Keys("C-u")
		p.Type(`printf '\033[?1049l\033c'; stty sane; `)
	}
	p.Type(p.command)
	p.Keys("Enter")
	if !p.options.NoWait {
		p.Fleet.WaitFor(string(p.options.Agent)+" to start", func() bool {
			if !p.program.loaded(p) {
				return false
			}
			_, found := p.program.box(p.Screen())
			return found
		})
	}
}

// WaitShell returns once the pane's shell has the terminal.
func (p *Pane) WaitShell() {
	p.t.Helper()
	p.Fleet.WaitFor("the shell", func() bool { return p.Format("pane_current_command") == p.options.Shell })
}

// Kill ends the agent as a crash would, and leaves the pane at its shell.
func (p *Pane) Kill() {
	p.t.Helper()
	must(p.t, syscall.Kill(-p.foregroundGroup(), syscall.SIGKILL))
	p.WaitShell()
	p.Fleet.WaitFor("the shell to read", func() bool { // keys can be lost while it takes the terminal back
		p.Keys("C-u")
		p.Type("touch /tmp/read\n")
		time.Sleep(100 * time.Millisecond)
		return os.Remove(p.Path("/tmp/read")) == nil
	})
}

func (p *Pane) foregroundGroup() int {
	p.t.Helper()
	stat, err := os.ReadFile("/proc/" + p.Format("pane_pid") + "/stat")
	must(p.t, err)
	const field = 7 // of proc_pid_stat(5)
	group, err := strconv.Atoi(strings.Fields(string(stat))[field])
	if err != nil || group <= 1 {
		p.t.Fatalf("pane %s has no foreground", p.ID)
	}
	return group
}

// Process is the agent's own, which can be behind a wrapper.
func (p *Pane) Process() *os.Process {
	p.t.Helper()
	group := p.foregroundGroup()
	all, err := procfs.AllProcs()
	must(p.t, err)
	for _, each := range all {
		if stat, err := each.Stat(); err == nil && stat.PGRP == group && stat.Comm == p.options.Agent.Name() {
			process, err := os.FindProcess(each.PID)
			must(p.t, err)
			return process
		}
	}
	p.t.Fatalf("pane %s runs no agent", p.ID)
	return nil
}

// Close removes the pane from tmux, which ends all that runs in it.
func (p *Pane) Close() {
	_ = p.Fleet.tmuxCommand("kill-pane", "-t", p.ID).Run() // it may be gone already
}

// Resize changes the pane's size.
func (p *Pane) Resize(cols, rows int) {
	p.t.Helper()
	p.Fleet.Tmux("resize-window", "-t", p.ID, "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows))
}

// Format is the value of a tmux variable, such as "pane_title".
func (p *Pane) Format(name string) string {
	p.t.Helper()
	return strings.TrimSuffix(p.Fleet.Tmux("display-message", "-p", "-t", p.ID, "#{"+name+"}"), "\n")
}

// Screen is what the pane shows, as plain text.
func (p *Pane) Screen() string {
	p.t.Helper()
	return p.Fleet.Tmux("capture-pane", "-p", "-t", p.ID)
}

// Capture is what the pane shows, with its styles.
func (p *Pane) Capture() string {
	p.t.Helper()
	return p.Fleet.Tmux("capture-pane", "-e", "-p", "-t", p.ID)
}

// Shows says whether the text is on screen, however it is wrapped.
func (p *Pane) Shows(text string) bool {
	p.t.Helper()
	return strings.Contains(squeeze(p.Screen()), squeeze(text))
}

// WaitText returns once the text is on screen.
func (p *Pane) WaitText(text string) {
	p.t.Helper()
	p.Fleet.WaitFor(fmt.Sprintf("%q on screen", text), func() bool { return p.Shows(text) })
}

// WaitGone returns once the text is not on screen.
func (p *Pane) WaitGone(text string) {
	p.t.Helper()
	p.Fleet.WaitFor(fmt.Sprintf("%q to leave the screen", text), func() bool { return !p.Shows(text) })
}
