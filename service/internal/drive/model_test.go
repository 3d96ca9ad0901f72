package drive_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/panesense/panesense/service"
)

const (
	// drawLag is how long a key takes to show, and callTime how long a call to the source takes.
	drawLag, callTime = 30 * time.Millisecond, 4 * time.Millisecond
	deafFor           = 200 * time.Millisecond
	boxWidth          = 60
	rule              = "\x1b[90m────────────────────────────────────────────────────────────────\x1b[m\n"
	// firstChip is the character that stands, in the model's box, for the first folded paste.
	firstChip = '\uE000'
)

// model is a small Claude Code, and the source of its pane. It draws late, as the real one does.
type model struct {
	mu sync.Mutex
	// box is edited at cursor, and killed is what C-u cut last. A submit brings back what is stashed.
	box, killed, stashed []rune
	cursor               int
	pastes               []string
	// transcript is the turns that have ended, and results the rows of the one that runs.
	transcript, results string
	// running is the box that started the turn which runs, if one does.
	running []rune
	turn    *time.Timer
	dialogs []*dialog
	screen  string
	drawn   int // how many screens have been made, and shown which of them is on display
	shown   int

	// What a test can set.
	think                    time.Duration
	next                     []*dialog // the dialogs of the next turn
	suggestion               string
	boxRows                  int
	vim, normal, diverted    bool
	ignoresEnter, ignoresEsc bool
	ignoresCut, isPicture    bool
	beforeInput              func(input string)

	// What it has received.
	inputs, prompts, answers []string
}

func (*model) Origin() service.Origin { return service.OriginTmux }

func (m *model) Poll(ctx context.Context) ([]service.Pane, error) { return m.ReadPanes(ctx, nil) }

func (m *model) ReadPanes(context.Context, []string) ([]service.Pane, error) {
	m.mu.Lock()
	pane := service.Pane{ID: "1", Screen: []byte(m.screen), KeysDiverted: m.diverted}
	m.mu.Unlock()
	time.Sleep(callTime)
	return []service.Pane{pane}, nil
}

func (m *model) Paste(_ context.Context, _, text string) error {
	return m.receive("paste", func() { m.paste(text) })
}

func (m *model) Press(_ context.Context, _ string, keys ...string) error {
	return m.receive(strings.Join(keys, " "), func() { m.keys(handedOver(keys)...) })
}

// handedOver is a write at its worst: the terminal parts a long one inside a key, whose second half is then text.
func handedOver(keys []string) []string {
	const inOnePiece = 1792
	sequences := map[string]string{"DC": "\x1b[3~", "Left": "\x1b[D", "Right": "\x1b[C", "Home": "\x1b[1~", "End": "\x1b[4~"}
	written := 0
	for i, key := range keys {
		if written += max(len(sequences[key]), 1); written > inOnePiece && sequences[key] != "" {
			return slices.Replace(slices.Clone(keys), i, i+1, sequences[key][1:])
		}
	}
	return keys
}

func (m *model) receive(input string, apply func()) (err error) {
	time.Sleep(callTime)
	var before func(string)
	m.with(func() { before = m.beforeInput })
	if before != nil {
		before(input)
	}
	m.with(func() {
		if m.diverted {
			err = service.ErrKeysDiverted
			return
		}
		if m.inputs = append(m.inputs, input); !m.isPicture {
			apply()
		}
	})
	return err
}

// with reads or changes the model, and draws it a little later.
func (m *model) with(do func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	do()
	m.drawn++
	screen, number := m.draw(), m.drawn
	time.AfterFunc(drawLag, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if number > m.shown {
			m.screen = screen
			m.shown = number
		}
	})
}

func (m *model) paste(text string) {
	text = strings.ReplaceAll(text, "\t", "    ")
	switch {
	case len(m.dialogs) > 0:
		m.dialogs[0].write(text)
	case strings.Count(text, "\n") > 2 || len([]rune(text)) > 800:
		m.insert(firstChip + rune(len(m.pastes))) //nolint:gosec // A test pastes a few times.
		m.pastes = append(m.pastes, text)
	default:
		m.insert([]rune(text)...)
	}
}

func (m *model) insert(text ...rune) {
	m.box = slices.Insert(m.box, m.cursor, text...)
	m.cursor += len(text)
}

func (m *model) keys(keys ...string) {
	for _, key := range keys {
		switch {
		case len(m.dialogs) > 0:
			m.dialogKey(key)
		case key == "Escape":
			m.escape()
		case key == "Enter":
			m.enter()
		case m.normal:
			m.normal = key != "a"
		default:
			m.edit(key)
		}
	}
}

func (m *model) edit(key string) {
	lineStart := m.cursor
	for lineStart > 0 && m.box[lineStart-1] != '\n' {
		lineStart--
	}
	switch key {
	case "Left":
		m.cursor = max(m.cursor-1, 0)
	case "Right":
		m.cursor = min(m.cursor+1, len(m.box))
	case "DC":
		m.box = slices.Delete(m.box, m.cursor, min(m.cursor+1, len(m.box)))
	case "BSpace":
		m.box = slices.Delete(m.box, max(m.cursor-1, 0), m.cursor)
		m.cursor = max(m.cursor-1, 0)
	case "C-a":
		m.cursor = lineStart
	case "C-e", "End":
		m.cursor += slices.Index(append(slices.Clone(m.box[m.cursor:]), '\n'), '\n')
	case "C-j":
		m.insert('\n')
	case "C-u":
		if m.ignoresCut {
			return
		}
		m.killed = slices.Clone(m.box[lineStart:m.cursor])
		m.box = slices.Delete(m.box, lineStart, m.cursor)
		m.cursor = lineStart
	case "C-y":
		m.insert(m.killed...)
	default:
		m.insert([]rune(key)...)
	}
}

func (m *model) enter() {
	switch {
	case m.ignoresEnter || len(m.box) == 0:
		return
	case m.cursor > 0 && m.box[m.cursor-1] == '\\':
		m.box[m.cursor-1] = '\n'
		return
	}
	prompt := strings.TrimSpace(m.spell(m.box, func(_ int, paste string) string { return paste }))
	m.prompts = append(m.prompts, prompt)
	m.running = m.box
	m.box, m.cursor, m.stashed = m.stashed, len(m.stashed), nil
	m.dialogs, m.next = m.next, nil
	m.goOn()
}

// goOn opens the turn's next dialog, or lets it finish.
func (m *model) goOn() {
	if len(m.dialogs) > 0 {
		m.dialogs[0].openedAt = time.Now()
		return
	}
	m.turn = time.AfterFunc(cmp.Or(m.think, 100*time.Millisecond), func() {
		m.with(func() {
			m.end("\x1b[97m●\x1b[m " + replyTo(m.prompts[len(m.prompts)-1]) + "\n\n\x1b[90m✻ Worked for 2s\x1b[m\n\n")
		})
	})
}

func (m *model) end(rows string) {
	m.transcript += m.drawTurn() + rows
	m.running, m.dialogs = nil, nil
	m.results = ""
}

func (m *model) escape() {
	switch {
	case m.vim && !m.normal:
		m.normal = true
	case m.running == nil, m.ignoresEsc:
	case len(m.box) == 0 && m.turn.Stop():
		m.insert(m.running...)
		m.running = nil
	case m.turn.Stop():
		m.end(interruptRow)
	}
}

const interruptRow = "\x1b[90m  ⎿  Interrupted · What should Claude do instead?\x1b[m\n\n"

func replyTo(prompt string) string {
	return fmt.Sprintf("Read %d bytes that end in %x.", len(prompt), prompt[max(len(prompt)-3, 0):])
}

// spell writes a box out, with each folded paste as chip gives it.
func (m *model) spell(box []rune, chip func(number int, paste string) string) string {
	var text strings.Builder
	for _, char := range box {
		if at := int(char - firstChip); at >= 0 && at < len(m.pastes) {
			text.WriteString(chip(at+1, m.pastes[at]))
		} else {
			text.WriteRune(char)
		}
	}
	return text.String()
}

func drawChip(number int, paste string) string {
	if lineEnds := strings.Count(paste, "\n"); lineEnds > 0 {
		return fmt.Sprintf("[Pasted text #%d +%d lines]", number, lineEnds)
	}
	return fmt.Sprintf("[Pasted text #%d]", number)
}
