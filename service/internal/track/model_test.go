package track_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// job is a prompt, and what the agent truly makes of it.
type job struct {
	prompt string
	// blocks is its replies. A tool runs between each two.
	blocks []string
	// armedAs is the id of the turn that was armed for it, if one was.
	armedAs string
}

func (j *job) reply() string { return j.blocks[len(j.blocks)-1] }

// model is a small Claude Code: a transcript that scrolls through a pane, a box, and a queue.
type model struct {
	random *rand.Rand
	height int
	rows   []string
	// typing is in the box until ticksToEnter have passed.
	typing       *job
	ticksToEnter int
	queue, jobs  []*job
	// pending is the rows that the running turn has yet to draw, after silence ticks, at pace rows a tick.
	pending       []string
	silence, pace int
}

const (
	grey  = "\x1b[90m"
	reset = "\x1b[m"
)

func repeated(format string, count int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i+1))
	}
	return strings.Join(lines, "\n")
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// newJob has a short, a tall or a repeated prompt, and replies that are short, tall, alike or full of repeats.
func (m *model) newJob(author string) *job {
	n := len(m.jobs)
	j := &job{prompt: pick(m.random,
		author+" says go on", fmt.Sprint(author, " asks question ", n),
		repeated(author+" pastes the same log, line #", 50), repeated(fmt.Sprint(author, " pastes log ", n, ", line #"), 30+n%40),
	)}
	for range pick(m.random, 1, 1, 1, 2, 3) {
		name := fmt.Sprint("answer ", n, " part ", len(j.blocks))
		j.blocks = append(j.blocks, pick(m.random,
			"LGTM", name, repeated(name+" has line #", 1+m.random.IntN(90)), repeated(fmt.Sprint("any answer's part ", len(j.blocks), " has line #"), 60),
			repeated(name+" repeats itself", 1+m.random.IntN(70)), repeated(name+" opens item #\n}\n", 1+m.random.IntN(30))+name,
		))
	}
	m.jobs = append(m.jobs, j)
	return j
}

func (m *model) isIdle() bool { return m.pending == nil && m.typing == nil && len(m.queue) == 0 }

// tick lets a tenth of a second pass.
func (m *model) tick() {
	if m.ticksToEnter--; m.typing != nil && m.ticksToEnter <= 0 {
		m.queue = append(m.queue, m.typing)
		m.typing = nil
	}
	if m.silence--; m.pending != nil && m.silence < 0 {
		count := min(m.pace, len(m.pending))
		m.rows = append(m.rows, m.pending[:count]...)
		if m.pending = m.pending[count:]; len(m.pending) == 0 {
			m.pending = nil
		}
	}
	if m.pending == nil && len(m.queue) > 0 {
		m.start(m.queue[0])
		m.queue = m.queue[1:]
	}
}

func (m *model) start(j *job) {
	m.rows = append(m.rows, promptRows(j.prompt, "")...)
	m.rows = append(m.rows, "")
	for i, text := range j.blocks {
		if i > 0 {
			m.pending = append(m.pending, fmt.Sprintf("\x1b[32m●\x1b[m \x1b[1mBash\x1b[m(make step%d)", len(m.rows)+i), grey+"  ⎿  "+reset+"ok", "")
		}
		m.pending = append(m.pending, strings.Split("\x1b[97m●"+reset+" "+strings.ReplaceAll(text, "\n", "\n  "), "\n")...)
		m.pending = append(m.pending, "")
	}
	verb := pick(m.random, "Worked", "Baked", "Cooked", "Brewed")
	m.pending[len(m.pending)-1] = fmt.Sprintf("\n%s✻ %s for %ds%s\n", grey, verb, 1+m.random.IntN(2), reset)
	m.silence = m.random.IntN(4)
	m.pace = pick(m.random, 1, 3, 8, 25, 1000)
}

func promptRows(prompt, indent string) []string {
	rows := strings.Split("❯ "+strings.ReplaceAll(prompt, "\n", "\n  "), "\n")
	for i := range rows {
		rows[i] = indent + "\x1b[100m" + rows[i] + reset
	}
	return rows
}

func folded(prompt string) string {
	if lineEnds := strings.Count(prompt, "\n"); lineEnds > 0 {
		return fmt.Sprintf("[Pasted text #1 +%d lines]", lineEnds)
	}
	return prompt
}

// screen is the pane, or with history its last several hundred rows.
func (m *model) screen(withHistory bool) []byte {
	kept := m.height
	if withHistory {
		kept = 700
	}
	rows, marker, draft := slices.Clone(m.rows[max(0, len(m.rows)-kept):]), "❯", ""
	if m.pending != nil {
		marker = grey + marker + reset
		if m.silence >= 0 {
			rows = append(rows, "\x1b[33m✢ Musing…"+reset)
		}
	}
	for _, waiting := range m.queue {
		rows = append(rows, promptRows(folded(waiting.prompt), "  ")...)
	}
	rows = strings.Split(strings.Join(rows, "\n"), "\n")
	rows = rows[max(0, len(rows)-kept):]
	if m.typing != nil {
		draft = folded(m.typing.prompt)
	}
	rule := grey + strings.Repeat("─", 60) + reset
	return []byte(strings.Join(append(rows, "", rule, marker+" "+draft, rule, "  ⏸ manual mode on"), "\n"))
}
