package panetest

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/panesense/panesense/service"
)

// Pane is one agent. Once it is watched, change it only through [Pane.Do].
type Pane struct {
	ID, Name, Directory string
	// Draft is the box's text.
	Draft string
	// Reply ends each turn. The default is "Done.".
	Reply string
	// Stalls keeps a turn running for as long as it is true.
	Stalls bool
	// Command, if set, is one for which a dialog asks permission.
	Command string
	// ShowsHelp covers the footer with the shortcuts.
	ShowsHelp bool

	mu              sync.Mutex
	transcript, cut string
	// behind is how many bytes of the draft are after the cursor.
	behind          int
	isRunning       bool
	inputs, prompts []string
}

// Do changes the pane.
func (p *Pane) Do(change func(*Pane)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(p)
	if p.isRunning && !p.Stalls && p.Command == "" {
		p.endTurn("\x1b[97m●\x1b[m " + indent(cmp.Or(p.Reply, "Done.")) + "\n\n\x1b[90m✻ Worked for 2s\x1b[m")
	}
}

// Inputs is every paste and key that it has been sent.
func (p *Pane) Inputs() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.inputs)
}

// Prompts is those that it has taken.
func (p *Pane) Prompts() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.prompts)
}

func (p *Pane) capture() service.Pane {
	const edge = "\x1b[90m────────────────────────────────────────\x1b[m\n"
	p.mu.Lock()
	defer p.mu.Unlock()
	screen, box := p.transcript, edge+"❯ "+indent(p.Draft)+"\n"+edge
	switch {
	case p.Command != "":
		screen += edge + " Bash command\n\n   " + p.Command + "\n\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
	case p.isRunning:
		screen += "\x1b[91m✻ Pondering… (2s)\x1b[m\n\n" + box + "  ⏸ manual mode on · esc to interrupt\n"
	case p.ShowsHelp:
		screen += box + "  ! for shell mode        double tap esc to clear input\n  / for commands          shift + tab to auto-accept edits\n"
	default:
		screen += box + "  ⏸ manual mode on\n"
	}
	return service.Pane{ID: p.ID, Location: service.Location{Name: p.Name, Directory: p.Directory}, Screen: []byte(screen)}
}

func indent(text string) string { return strings.ReplaceAll(text, "\n", "\n  ") }

func (p *Pane) press(key string) {
	switch {
	case p.Command != "":
		p.Command = ""
	case p.ShowsHelp:
		p.ShowsHelp = false
	case key == "Escape" && p.isRunning:
		p.endTurn("\x1b[90m  ⎿  Interrupted · What should Claude do instead?\x1b[m")
	case key == "Enter":
		prompt := strings.TrimSpace(p.Draft)
		p.prompts = append(p.prompts, prompt)
		p.transcript += "\x1b[100m❯ " + strings.ReplaceAll(prompt, "\n", "\x1b[m\n\x1b[100m  ") + "\x1b[m\n\n"
		p.Draft, p.behind, p.isRunning = "", 0, true
	default:
		p.edit(key)
	}
}

func (p *Pane) endTurn(rows string) {
	p.transcript += rows + "\n\n"
	p.isRunning = false
}

// edit takes each byte for a character.
func (p *Pane) edit(key string) {
	cursor := len(p.Draft) - p.behind
	lineStart := strings.LastIndexByte(p.Draft[:cursor], '\n') + 1
	switch key {
	case "Left":
		p.behind = min(p.behind+1, len(p.Draft))
	case "Right":
		p.behind = max(p.behind-1, 0)
	case "C-a":
		p.behind = len(p.Draft) - lineStart
	case "C-e", "End":
		p.behind = 0
	case "BSpace":
		p.Draft = p.Draft[:max(cursor-1, 0)] + p.Draft[cursor:]
	case "DC":
		p.behind = max(p.behind-1, 0)
		p.Draft = p.Draft[:cursor] + p.Draft[len(p.Draft)-p.behind:]
	case "C-u":
		p.Draft, p.cut = p.Draft[:lineStart]+p.Draft[cursor:], p.Draft[lineStart:cursor]
	case "C-y":
		p.insert(p.cut)
	case "C-j":
		p.insert("\n")
	case "Escape":
	default:
		p.insert(key)
	}
}

func (p *Pane) insert(text string) {
	cursor := len(p.Draft) - p.behind
	p.Draft = p.Draft[:cursor] + text + p.Draft[cursor:]
}
