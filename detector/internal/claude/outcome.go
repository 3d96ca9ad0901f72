package claude

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/verdict"
)

// outcome is what a turn's blocks add up to. A later reply or tool call clears whatever came before it.
type outcome struct {
	// result is how the turn ended, if it has. It takes no account of the box.
	result verdict.Result
	// decider is the block behind the result; on a failure, the one with the message.
	decider                     *block
	prompt, reply, spinner, end *block
	survey                      *block
	// unfamiliar is the last status that the vocabulary does not have, and open says that nothing cleared it.
	unfamiliar     *block
	unfamiliarOpen bool
	endsOnTool     bool
	// promptEnd is the last rows of a prompt whose first row has scrolled off.
	promptEnd *block
	// continues says that the agent will go on by itself, after background work or a usage limit.
	continues bool
	// work is what end says is still running.
	work verdict.Background
}

func (r *reader) outcomeOf(blocks []block) outcome {
	out := outcome{result: verdict.ResultNone}
	for i := range blocks {
		switch b := &blocks[i]; b.kind {
		case blockPrompt:
			out.prompt = b
		case blockCutPrompt:
			out.promptEnd = b
		case blockReply, blockCutReply:
			out.resume()
			out.result = verdict.ResultSuccessCandidate
			out.decider = b
			out.reply = b
		case blockTool:
			out.resume()
			out.endsOnTool = true
		case blockSpinner:
			out.spinner = b
			out.end = nil
		case blockEnd, blockWaiting:
			out.spinner = nil
			out.end = b
			var wakes bool
			out.work, wakes = r.workAfter(b)
			out.continues = out.continues && out.result == verdict.ResultFailure || wakes
		case blockInterrupt:
			out.stop(verdict.ResultInterrupted, b)
		case blockFailure:
			out.stop(verdict.ResultFailure, b)
			r.readLimitRow(&out, b)
		case blockAside:
			r.readLimitRow(&out, b)
		case blockSurvey:
			out.survey = b
		case blockUnfamiliar:
			r.readUnfamiliar(&out, b)
		case blockQueued, blockRefusal:
		}
	}
	return out
}

// resume forgets how the turn seemed to have ended, since it has gone on.
func (out *outcome) resume() {
	*out = outcome{result: verdict.ResultNone, prompt: out.prompt, promptEnd: out.promptEnd, reply: out.reply, unfamiliar: out.unfamiliar}
}

// stop ends the turn badly, at a block.
func (out *outcome) stop(result verdict.Result, b *block) {
	// A second failure row only comments on the first.
	if result != verdict.ResultFailure || out.result != verdict.ResultFailure || out.end != nil {
		out.result = result
		out.decider = b
	}
	out.continues = out.continues && result == verdict.ResultFailure
	out.spinner = nil
	out.end = nil
	out.survey = nil
}

// readLimitRow follows what the rows after a failure say of going on when a limit lifts.
func (r *reader) readLimitRow(out *outcome, b *block) {
	switch {
	case out.result != verdict.ResultFailure:
	case r.phrases.ContinueStopped.Open(b.text):
		out.continues = false
	case r.phrases.Continues.In(r.lowered(b)):
		out.continues = true
	}
}

// readUnfamiliar never lets a success stand. Familiar words behind a new glyph still say how the turn ended.
func (r *reader) readUnfamiliar(out *outcome, b *block) {
	out.unfamiliar = b
	out.unfamiliarOpen = true
	if startsWithSymbol(b.text) {
		_, size := utf8.DecodeRuneInString(b.text)
		b.text = strings.TrimLeft(b.text[size:], " ")
	}
	switch {
	case r.phrases.Interrupt.Open(b.text):
		out.stop(verdict.ResultInterrupted, b)
	case r.phrases.Failure.Open(b.text):
		out.stop(verdict.ResultFailure, b)
	case out.result == verdict.ResultSuccessCandidate:
		out.result = verdict.ResultNone
		out.decider = nil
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
