package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// statusWords reads the status row, whose words can be the model's own. A narrow pane cuts it anywhere.
//
//   - Working (1m 03s • esc to interrupt) · 1 background terminal running
//   - Working out which of the two parsers is at fault (3s…
//
// A reply can say the same, but in plain text behind a faint bullet.
func (r *reader) statusWords(row *screen.Row, text string) (words string, found bool) {
	words, timer, timed := cutTimer(text)
	if !timed && !strings.HasSuffix(text, ellipsis) {
		return "", false
	}
	if !r.styled {
		return words, timed
	}
	if timed {
		return words, !muted(leadStyle(row)) || muted(styleOf(row, timer))
	}
	return words, !muted(leadStyle(row)) && !r.phrases.Tool.OpenAsWords(text)
}

// cutTimer parts the status row's words from the bracket that counts its seconds.
func cutTimer(text string) (words, timer string, found bool) {
	for at := 0; ; at++ {
		next := strings.Index(text[at:], " (")
		if next < 0 {
			return text, "", false
		}
		at += next
		rest, timed := cutDuration(text[at+len(" ("):])
		rest = strings.TrimPrefix(rest, " ")
		if timed && (strings.HasPrefix(rest, "•") || rest == ellipsis) {
			return text[:at], text[at+1:], true
		}
	}
}

// cutDuration reads "3s", "2m 29s" or "1h 02m 03s".
func cutDuration(text string) (rest string, found bool) {
	for {
		_, unit, counted := lex.CutNumber(text)
		switch {
		case !counted || unit == "":
			return text, false
		case unit[0] == 's':
			return unit[1:], true
		case unit[0] != 'h' && unit[0] != 'm':
			return text, false
		}
		text = strings.TrimPrefix(unit[1:], " ")
	}
}

// activity is the signs that a turn runs.
type activity struct {
	status *block
	// While text streams there is no status row, and one of these is all that shows it.
	byHint, byTitle bool
	// byMissingEnd says that this release closes its turns with a row, and that the latest has none.
	byMissingEnd bool
}

func (a *activity) running() bool { return a.status != nil || a.byHint || a.byTitle || a.byMissingEnd }

func (r *reader) activity(out *outcome) activity {
	return activity{
		status:       out.status,
		byHint:       r.footer.busy,
		byTitle:      opensWithBraille(r.title),
		byMissingEnd: out.open() && out.prompt != nil && !r.mayHideFold(out) && !r.isCovered() && r.closesTurns(),
	}
}

// mayHideFold reports a reply under rows that may be missing, where "▸ Worked for" would stand.
func (r *reader) mayHideFold(out *outcome) bool {
	return out.last == out.reply && (out.cut || r.isTopmost(out.prompt))
}

func (r *reader) activityKind(status *block) verdict.Activity {
	switch {
	case status == nil:
	case r.phrases.Retrying.Open(status.text):
		return verdict.ActivityRetrying
	case r.phrases.Compacting.Open(status.text):
		return verdict.ActivityCompacting
	}
	return verdict.ActivityWorking
}

func (r *reader) background(status *block) verdict.Background {
	count := r.above.terminals
	if status != nil {
		for hint := range hints(&r.rows[status.rows.from]) {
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
	messages := []string{}
	for _, b := range r.blocks {
		for i := b.rows.from; b.kind == blockPending && i < b.rows.to; i++ {
			text, found := r.glyphs.Queued.Cut(r.rows[i].Trimmed())
			if !found {
				continue
			}
			rows := span{i, i + 1}
			for rows.to < b.rows.to && r.rows[rows.to].Indent > bodyIndent && !r.phrases.PendingHint.In(r.rows[rows.to].Text) {
				rows.to++
			}
			messages = append(messages, r.sentence(text, rows))
		}
	}
	return messages
}
