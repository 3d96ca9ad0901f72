package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// turnsOf is the turn of a prompt, and after it each one that the agent began by itself.
func (r *reader) turnsOf(blocks []judge.Block) (turns []judge.Turn) {
	for len(blocks) > 0 {
		end := judge.WakesAt(blocks)
		t := r.turnOf(blocks[:end])
		t.Woken = len(turns) > 0
		turns, blocks = append(turns, t), blocks[end:]
	}
	return turns
}

func (r *reader) turnOf(blocks []judge.Block) judge.Turn {
	for i := range blocks {
		switch b := &blocks[i]; b.Kind {
		case judge.Unknown:
			r.readBehindGlyph(b)
		case judge.Status:
			r.keepPrintedStops(blocks[:i])
		case judge.End:
			b.Final = true
			_, b.Stamp, _ = strings.Cut(b.Head[:durationEnd(b.Head)], " ")
		default:
		}
	}
	t := judge.TurnOf(blocks)
	if t.EndsIn(judge.Failure) {
		t.Cause, t.Continues = r.causeOf(&t), r.awaitsReset(&t)
	}
	if t.End != nil {
		t.EndVerb, _, _ = strings.Cut(t.End.Head, " ")
		t.Continues = t.Continues || r.wakes(t.End)
	}
	t.Closing = t.Status != nil && r.phrases.Closing.In(r.Lowered(t.Status.Head, t.Status.Rows))
	return t
}

// keepPrintedStops is for blocks after which the turn still runs. Without colour, an interrupt or a failure that
// hangs under their last tool call can only be what the tool has printed.
func (r *reader) keepPrintedStops(blocks []judge.Block) {
	if n := len(blocks); n >= 2 && !r.colored && blocks[n-2].Kind == judge.Tool && r.Rows[blocks[n-1].Rows.From].Indent > 0 {
		if last := &blocks[n-1]; last.Kind == judge.Interrupt || last.Kind == judge.Failure {
			last.Kind = judge.Tool
		}
	}
}

// readBehindGlyph lets familiar words behind a new glyph say how the turn ended.
func (r *reader) readBehindGlyph(b *judge.Block) {
	if startsWithSymbol(b.Head) {
		_, b.Head, _ = strings.Cut(b.Head, " ")
		b.Head = strings.TrimLeft(b.Head, " ")
	}
	if kind := r.statusKind(b.Head); kind == judge.Interrupt || kind == judge.Failure {
		b.Kind = kind
	}
}

// causeOf knows the failures that are not the API's. A hook's words can be any, and so can a command's.
func (r *reader) causeOf(t *judge.Turn) verdict.FailureKind {
	message := r.Lowered(t.Last.Head, t.Last.Rows)
	byCommand := t.Prompt != nil && isCommand(t.Prompt.Head) && !r.isKnownFailure(message)
	if byCommand || t.Prompt != nil && isRefusal(t.Last) || r.phrases.FailureOther.In(message) {
		return verdict.FailureOther
	}
	return ""
}

func (r *reader) isKnownFailure(message lex.Lowered) bool {
	p := r.phrases
	return p.KindOf(message) != verdict.FailureAPIError || p.FailureAPIError.In(message) || p.FailureOther.In(message)
}

// awaitsReset follows what the rows from a failure on say of going on when a limit lifts.
func (r *reader) awaitsReset(t *judge.Turn) bool {
	for _, b := range slices.Backward(t.Blocks) {
		switch {
		case b.Rows.From < t.Last.Rows.From, r.phrases.ContinueStopped.Open(b.Head):
			return false
		case (b.Kind == judge.Failure || b.Kind == judge.Notice) && r.phrases.Continues.In(r.Lowered(b.Head, b.Rows)):
			return true
		}
	}
	return false
}
