package detector

import (
	"strings"
	"unicode/utf8"
)

// outcome is what a turn's blocks add up to. A later reply or tool call clears whatever came before it.
type outcome struct {
	// result is how the turn ended, if it has. It takes no account of the box.
	result Result
	// decider is the block behind the result; on a failure, the one with the message.
	decider                     *block
	prompt, reply, spinner, end *block
	survey                      *block
	// unfamiliar is the last status that the vocabulary does not have, and open says that nothing cleared it.
	unfamiliar     *block
	unfamiliarOpen bool
	endsOnTool     bool
}

func (r *reader) outcomeOf(blocks []block) outcome {
	out := outcome{result: ResultNone}
	for i := range blocks {
		switch b := &blocks[i]; b.kind {
		case blockPrompt:
			out.prompt = b
		case blockReply, blockCutReply:
			out.goOn()
			out.result, out.decider, out.reply = ResultSuccessCandidate, b, b
		case blockTool:
			out.goOn()
			out.endsOnTool = true
		case blockSpinner:
			out.spinner, out.end = b, nil
		case blockEnd, blockWaiting:
			out.spinner, out.end = nil, b
		case blockInterrupt:
			out.stop(ResultInterrupted, b)
		case blockFailure:
			out.stop(ResultFailure, b)
		case blockSurvey:
			out.survey = b
		case blockUnfamiliar:
			r.readUnfamiliar(&out, b)
		case blockQueued, blockAside:
		}
	}
	return out
}

func (out *outcome) goOn() {
	*out = outcome{result: ResultNone, prompt: out.prompt, reply: out.reply, unfamiliar: out.unfamiliar}
}

func (out *outcome) stop(result Result, b *block) {
	// A second failure row only comments on the first.
	if result != ResultFailure || out.result != ResultFailure || out.end != nil {
		out.result, out.decider = result, b
	}
	out.spinner, out.end, out.survey = nil, nil, nil
}

// readUnfamiliar never lets a success stand. Familiar words behind a new glyph still say how the turn ended.
func (r *reader) readUnfamiliar(out *outcome, b *block) {
	out.unfamiliar, out.unfamiliarOpen = b, true
	if startsWithSymbol(b.text) {
		_, size := utf8.DecodeRuneInString(b.text)
		b.text = strings.TrimLeft(b.text[size:], " ")
	}
	switch {
	case r.phrases.Interrupt.open(b.text):
		out.stop(ResultInterrupted, b)
	case r.phrases.Failure.open(b.text):
		out.stop(ResultFailure, b)
	case out.result == ResultSuccessCandidate:
		out.result, out.decider = ResultNone, nil
	}
}

func (r *reader) promptText(out *outcome) string {
	if out.prompt == nil {
		return ""
	}
	return r.lines(out.prompt.text, out.prompt.rows, bodyIndent)
}

// response is the last reply. A turn that stopped on a tool has none: its last words led up to the tool.
func (r *reader) response(out *outcome, running bool) (text string, truncated bool) {
	if out.reply == nil || out.endsOnTool && !running {
		return "", false
	}
	return r.lines(out.reply.text, out.reply.rows, bodyIndent), out.reply.kind == blockCutReply
}

func (r *reader) failure(out *outcome) *Failure {
	if out.result != ResultFailure {
		return nil
	}
	failure := &Failure{Message: r.sentence(out.decider.text, out.decider.rows)}
	message := lower(failure.Message)
	failure.Kind, _ = r.failureKind(message)
	if at := r.phrases.Resets.end(message); at >= 0 {
		failure.Resets = resetTime(failure.Message[at:])
	}
	return failure
}

func (r *reader) failureKind(message lowered) (kind FailureKind, known bool) {
	switch p := r.phrases; {
	case p.FailureUsageLimit.in(message):
		return FailureUsageLimit, true
	case p.FailureContextFull.in(message):
		return FailureContextFull, true
	case p.FailureBilling.in(message):
		return FailureBilling, true
	case p.FailureAuth.in(message):
		return FailureAuth, true
	case p.FailureOverloaded.in(message):
		return FailureOverloaded, true
	case p.FailureRateLimit.in(message):
		return FailureRateLimit, true
	}
	return FailureAPIError, r.phrases.FailureAPIError.in(message)
}

// resetTime cuts "Oct 9, 10am (Europe/Paris) /upgrade to…" down to the time and its zone.
func resetTime(text string) string {
	for _, next := range []string{" · ", " ∙ ", ". ", " /"} {
		text, _, _ = strings.Cut(text, next)
	}
	if at := strings.IndexByte(text, ')'); at >= 0 {
		return text[:at+1]
	}
	return strings.TrimSuffix(text, ".")
}
