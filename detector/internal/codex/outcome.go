package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// outcome is what a turn's blocks come to. A later block clears an earlier one.
type outcome struct {
	prompt, reply, status *block
	// last is the latest block that the turn's progress shows in, and end the row that closed it.
	last, end  *block
	unfamiliar *block
	// cut says that the top of the reply has scrolled off.
	cut bool
	// settled says that a notice follows the last block, which Codex prints only when no text streams.
	settled bool
	// lateWork and stray say that a tool call, or a bullet with unknown words, follows the end. Either may be
	// the start of a turn that the agent has begun by itself.
	lateWork, stray bool
	// fresh says that no turn has begun since the banner.
	fresh bool
}

func (r *reader) outcomeOf(blocks []block) outcome {
	var out outcome
	var folded *block
	for i := range blocks {
		switch b := &blocks[i]; b.kind {
		case blockBanner:
			out.fresh = true
		case blockPrompt, blockShell:
			out.prompt = b
			out.advance(b)
		case blockReply, blockCutReply:
			if out.isNotice(blocks[i:]) {
				b.kind = blockNotice
				out.stray = !out.fresh
				continue
			}
			out.reply = b
			out.cut = b.kind == blockCutReply
			out.advance(b)
			out.end = folded
		case blockFolded:
			folded = b
			out.advance(b)
			out.end = b
		case blockTool, blockThought, blockCutPrompt:
			// A command can outlive its turn, and report under the row that closed it.
			if out.end == nil || out.end == folded {
				out.advance(b)
			}
			out.lateWork = out.end != nil
		case blockInterrupt, blockFailure:
			out.advance(b)
			out.end = b
		case blockRule: // after work, it announces a reply
			if out.last == nil || out.last == out.reply || out.last.kind == blockShell {
				out.end = b
			}
		case blockEnd:
			out.end = b
		case blockStatus:
			out.status = b
		case blockNotice, blockEcho:
			out.settled = true
		case blockUnfamiliar:
			out.unfamiliar = b
		default:
		}
	}
	return out
}

func (out *outcome) advance(b *block) {
	out.last = b
	out.end = nil
	out.unfamiliar = nil
	out.settled = false
	out.lateWork = false
	out.stray = false
	out.fresh = false
}

// isNotice reports a bullet outside any turn, which is Codex's own whatever its words. A turn that the agent
// begins by itself shows a status row or work, or is closed in its turn.
func (out *outcome) isNotice(rest []block) bool {
	if !out.fresh && (out.end == nil || out.end.kind != blockEnd || out.lateWork) {
		return false
	}
	for _, b := range rest {
		if b.kind == blockEnd || b.kind == blockStatus || b.kind == blockTool {
			return false
		}
	}
	return true
}

// open reports a turn that has begun, and that nothing closes.
func (out *outcome) open() bool { return out.last != nil && out.end == nil && !out.settled }

// result is how the turn ended, if it is not running.
func (out *outcome) result() verdict.Result {
	switch {
	case out.last == nil, out.last.kind == blockShell:
		return verdict.ResultNone
	case out.last.kind == blockInterrupt:
		return verdict.ResultInterrupted
	case out.last.kind == blockFailure:
		return verdict.ResultFailure
	case out.unfamiliar == nil && (out.last == out.reply || out.end != nil):
		return verdict.ResultSuccessCandidate
	}
	return verdict.ResultNone
}

func (r *reader) promptText(out *outcome) string {
	switch b := out.prompt; {
	case b == nil:
		return ""
	case b.kind == blockShell:
		return lex.Valid("!" + b.text)
	case r.box.bar && r.glyphs.Bar.Open(r.rows[b.rows.from].Text):
		return r.barLines(b.rows)
	default:
		return r.blockText(b)
	}
}

func (r *reader) response(out *outcome) (text string, cut bool) {
	if out.reply == nil {
		return "", false
	}
	return r.blockText(out.reply), out.cut
}

func (r *reader) blockText(b *block) string {
	if r.box.bar && b.text == "" { // under a heading, nothing is indented
		return lex.Lines("", r.below(b.rows), 0)
	}
	return r.lines(b.text, b.rows)
}

// failure types the row that failed the turn:
//
//	■ You've hit your usage limit. Upgrade to Pro, or try again
//	at 11:01 AM.
func (r *reader) failure(out *outcome) *verdict.Failure {
	if out.result() != verdict.ResultFailure {
		return nil
	}
	message := r.sentence(out.last.text, out.last.rows)
	lowered := lex.Lower(message)
	failure := &verdict.Failure{Kind: r.failureKind(lowered), Message: message}
	if at := r.phrases.Resets.End(lowered); at >= 0 {
		when, _, _ := strings.Cut(message[at:], ". ")
		failure.Resets = strings.TrimSuffix(when, ".")
	}
	return failure
}

func (r *reader) failureKind(message lex.Lowered) verdict.FailureKind {
	switch p := r.phrases; {
	case p.FailureContextFull.In(message):
		return verdict.FailureContextFull
	case p.FailureUsageLimit.In(message):
		return verdict.FailureUsageLimit
	case p.FailureBilling.In(message):
		return verdict.FailureBilling
	case p.FailureAuth.In(message):
		return verdict.FailureAuth
	case p.FailureOverloaded.In(message):
		return verdict.FailureOverloaded
	case p.FailureRateLimit.In(message):
		return verdict.FailureRateLimit
	}
	return verdict.FailureAPIError
}
