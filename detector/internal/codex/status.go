package codex

import (
	"cmp"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// statusWords reads the status row, whose words can be the model's own. A narrow pane cuts it anywhere.
//
//   - Working (1m 03s • esc to interrupt) · 1 background terminal running
//   - Working out which of the two parsers is at fault (3s…
//
// A reply can say the same, but in plain text behind a faint bullet.
func (r *reader) statusWords(at int, text string) (words string, found bool) {
	row := &r.Rows[at]
	words, timer, timed := cutTimer(text)
	if timer != "" && !timed { // "(3s)" can end a reply or a command too
		return words, r.styled && row.StyleOf(timer).Has(screen.Faint) && !r.hasHanger(at) || !r.styled && r.phrases.Working.Equal(words)
	}
	if !timed && !strings.HasSuffix(text, lex.Ellipsis) {
		return "", false
	}
	if !r.styled {
		return words, timed
	}
	if timed {
		return words, !row.LeadStyle().Muted() || row.StyleOf(timer).Muted()
	}
	return words, !row.LeadStyle().Muted() && !r.phrases.Tool.OpenAsWords(text)
}

// cutTimer parts the status row's words from the bracket that counts its seconds. With no key to interrupt, the
// bracket holds only those: it is returned, but found is false.
func cutTimer(text string) (words, timer string, found bool) {
	for at := 0; ; at++ {
		next := strings.Index(text[at:], " (")
		if next < 0 {
			return text, "", false
		}
		at += next
		rest, timed := lex.CutDuration(text[at+len(" ("):])
		rest = strings.TrimPrefix(rest, " ")
		if timed && (strings.HasPrefix(rest, "•") || rest == lex.Ellipsis) {
			return text[:at], text[at+1:], true
		}
		if timed && (rest == ")" || strings.HasPrefix(rest, ") · ")) {
			return text[:at], text[at+1:], false
		}
	}
}

// noteActivity notes whatever shows that a turn runs. While text streams, there is no status row.
func (r *reader) noteActivity(l *judge.Layout, t *turn) {
	l.NoteRunning(r.footer.busy, verdict.SignalBusyHint, r.footer.hintRow)
	l.NoteRunning(lex.OpensWithBraille(r.Title), verdict.SignalTitle, r.box.rows.From) // the title has no row of its own
	if !l.Running() && t.open() && t.Prompt != nil && !r.mayHideFold(t) && !r.isCovered() && r.closesTurns() {
		l.NoteRunning(true, verdict.SignalOpenTurn, t.Blocks[len(t.Blocks)-1].Rows.To-1)
	}
	l.NoteHint(r.box.ruled && r.footer.idle && !l.Running(), verdict.SignalIdleHint, r.footer.hintRow)
	if t.Status == nil {
		return
	}
	switch l.StatusText = lex.Copy(t.Status.Head); {
	case r.phrases.Retrying.Open(l.StatusText):
		l.Activity = verdict.ActivityRetrying
	case r.phrases.Compacting.Open(l.StatusText):
		l.Activity = verdict.ActivityCompacting
	}
}

func (r *reader) background(status *judge.Block) verdict.Background {
	count := r.above.terminals
	if status != nil {
		for hint := range hints(&r.Rows[status.Rows.From]) {
			count = max(count, r.countTerminals(hint))
		}
	}
	return verdict.Background{Running: count > 0, Shells: count}
}

// queued lists the messages that wait, whether they will steer this turn or start the next:
//
//   - Queued follow-up inputs
//     ↳ second task, which
//     wraps
//     shift+← edit last queued message
func (r *reader) queued() []string {
	var messages []string
	for _, b := range r.blocks {
		for i := b.rows.From; b.kind == blockPending && i < b.rows.To; i++ {
			text, found := r.glyphs.Queued.Cut(r.Rows[i].Trimmed())
			if !found {
				continue
			}
			rows := page.Row(i)
			for rows.To < b.rows.To && r.Rows[rows.To].Indent > bodyIndent && !r.phrases.PendingHint.In(r.Rows[rows.To].Text) {
				rows.To++
			}
			messages = append(messages, r.Sentence(text, rows))
		}
	}
	return messages
}

// waitingQuestion is what the model has asked without stopping, or the count of those if their rows have scrolled off.
//
//	? Which database?
//	  • SQLite
//
//	• Queued follow-up inputs
//	  ? 1 question
func (r *reader) waitingQuestion() string {
	asked := ""
	for _, b := range r.blocks {
		if b.kind == blockTool && r.glyphs.Question.Open(r.Rows[b.rows.From].Text) {
			rows := page.Row(b.rows.From)
			for rows.To < b.rows.To && !r.glyphs.Bullet.Open(r.Rows[rows.To].Trimmed()) {
				rows.To++
			}
			asked = r.Sentence(b.text, rows)
		}
		for i := b.rows.From; b.kind == blockPending && i < b.rows.To; i++ {
			if count, found := r.glyphs.Question.Cut(r.Rows[i].Trimmed()); found && r.Rows[i].Indent == bodyIndent {
				return cmp.Or(asked, lex.Copy(count))
			}
		}
	}
	return ""
}
