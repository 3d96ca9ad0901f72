package opencode

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
)

// ending is what the row under a turn says. Version 2 draws it with no glyph, and only once the turn is over or waits to retry.
//
//	▣  Build · Model · 3.3s          Build · Model · 1.4s · 32.0 tok/s · interrupted
type ending struct {
	// timed says that the model has finished. In version 1, a turn that runs, failed or was refused has no time.
	timed, interrupted bool
	// failed says that the agent's name is muted, which is all that tells version 2's failures from its successes.
	failed bool
	// summary says that it is a compaction's.
	summary bool
	// last is its word for an interrupt, or else its time.
	last string
}

// readEnd reads the row under a turn, which can wrap. It is false for one that a reply quotes.
func (r *reader) readEnd(b *block) bool {
	row := b.rows.From
	names, marked := r.glyphs.End.Cut(r.lines[row].words())
	at := strings.Index(names, dot)
	if !marked && at < 0 {
		return false
	}
	end := r.readEnding(r.sentence(b.rows))
	end.summary = r.phrases.Compaction.OpenAsWords(names)
	name, other := r.styleOf(row, names), r.leadStyle(row) // the glyph stands in for a dot that a toast hides
	if at >= 0 {
		other = r.styleOf(row, names[at:])
	}
	switch {
	case marked && r.colors.known && name.FG == other.FG:
		return false
	case marked:
	case !r.colors.known:
		if end.last == "" && r.lastKind() != blockRetry || b.rows.Size() > 2 {
			return false
		}
	case !r.colors.isMuted(other) || r.colors.isText(name) || name.Attrs != 0 || !startsAsName(names):
		return false
	case r.colors.isMuted(name):
		if end.failed = true; end.last == "" {
			return false
		}
	}
	r.version2 = r.version2 || !marked && r.colors.known
	b.ending = end
	return true
}

func startsAsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) || unicode.IsDigit(first)
}

// readEnding reads the parts after the model's name, whatever that reads like.
func (r *reader) readEnding(words string) (end ending) {
	const firstDetail = 2
	number := 0
	for part := range strings.SplitSeq(words, dot) {
		switch part = strings.TrimSpace(part); {
		case number > 0 && r.phrases.Interrupted.Equal(part):
			return ending{interrupted: true, last: part}
		case number >= firstDetail && lex.IsDuration(part):
			end = ending{timed: true, last: part}
		}
		number++
	}
	return end
}

// settleError finds the error above an end row of version 2, where it is a paragraph like a reply's.
//
//	Error: invalid x-api-key
//
//	Build · Model · 46ms
func (r *reader) settleError(end *block) {
	if r.colors.known && !end.ending.failed || !r.version2 || end.ending.last == "" {
		return
	}
	last := len(r.blocks) - 1
	for i := last; i >= 0 && r.blocks[i].kind == blockReply; i-- {
		b := &r.blocks[i]
		if !r.phrases.ErrorRow.Open(r.lines[b.rows.From].words()) || r.colors.isText(r.leadStyle(b.rows.From)) {
			continue
		}
		// Without colour, only a turn with no rate has surely had no reply that could open with those words.
		if r.colors.known || !r.phrases.Rate.In(r.sentence(end.rows)) {
			b.kind, b.rows.To, b.text.To = blockError, r.blocks[last].rows.To, r.blocks[last].text.To
			r.blocks = r.blocks[:i+1]
		}
		end.ending.failed = true
		return
	}
}
