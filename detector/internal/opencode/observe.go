package opencode

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) Observe(seen *verdict.Observation) {
	input := &seen.Verdict.Input
	switch r.view {
	case viewBox:
		seen.BoxText = input.Draft + input.Unattributed
		seen.BoxCut = r.boxIsFull()
		if r.inShellMode() && seen.BoxText != "" {
			seen.BoxText = "!" + seen.BoxText
		}
		seen.Readable = r.isSteady() && r.showsEnd() && (r.footer.state == footerIdle || r.footer.state == footerBusy)
		if seen.Readable {
			seen.Transcript = r.seenTurns()
			// While a turn runs, its own row is the last in view.
			seen.MayBeScrolled = !r.transcript.roomy && !r.turnIsOpen()
		}
	case viewPermission:
		seen.Transcript = r.seenTurns()
		seen.DialogUnfinished = r.unfinished
		seen.DialogPlace = r.permissionPlace()
	case viewQuestion:
		seen.Transcript = r.seenTurns()
		seen.DialogPlace = r.questionPlace()
	case viewNone, viewInlinePermission, viewPicker, viewSubagent:
	}
}

// isSteady is false while a toast lies on the latest turn or has come ahead of its error, and while its
// reply or the one before has yet to be drawn. All soon pass, and until then the turn would seem to be another.
func (r *reader) isSteady() bool {
	if t := &r.latest; r.transcript.toast && !r.turnIsOpen() && t.end != nil && t.end.ending.last == "" && t.result == verdict.ResultNone {
		return false
	}
	sent, _ := r.cutWaiting()
	earlier, _ := cutLastTurn(sent)
	older, blocks := cutLastTurn(earlier)
	before := r.readTurn(blocks, true)
	undrawn := func(t *turn) bool { return t.reply == nil && r.awaitsDrawing(t) }
	return !r.isHidden(&r.latest) && !undrawn(&r.latest) && !undrawn(&before) && !r.isDrawnTwice(older, &before)
}

// isDrawnTwice reports a capture that has caught the transcript as it scrolls. Its upper rows have moved and
// its lower ones have not, so the running turn's prompt stands above itself. Between the two there is no
// end row, one that only a latest turn can have, or a second copy of the one from further up.
func (r *reader) isDrawnTwice(older []block, before *turn) bool {
	if !r.turnIsOpen() || before.prompt == nil || r.promptText(before) != r.promptText(&r.latest) {
		return false
	}
	if before.end == nil {
		return before.result == verdict.ResultNone
	}
	if before.end.ending.last == "" {
		return true
	}
	return len(older) > 0 && older[len(older)-1].kind == blockEnd && older[len(older)-1].ending == before.end.ending
}

func (r *reader) isHidden(t *turn) bool {
	return len(t.blocks) > 0 && r.anyHidden(r.withGaps(span{t.blocks[0].rows.from, t.blocks[len(t.blocks)-1].rows.to}))
}

// seenTurns is the turns on screen, up to the first that a toast lies on.
func (r *reader) seenTurns() []verdict.SeenTurn {
	var turns []verdict.SeenTurn
	blocks, _ := r.cutWaiting()
	whole := r.transcript.roomy && (len(blocks) == 0 || !blocks[0].cut)
	for len(blocks) > 0 {
		earlier, last := cutLastTurn(blocks)
		running := len(turns) == 0 && r.turnIsOpen()
		t := r.readTurn(last, !running)
		if r.isHidden(&t) {
			whole = false
			break
		}
		seen := r.seenTurn(&t)
		seen.Joined = goesOn(earlier)
		if len(turns) > 0 && turns[len(turns)-1].Joined {
			seen.Ended = false
		}
		if seen.Prompt != "" || seen.PromptEnd != "" || seen.Content != 0 || seen.Ended {
			turns = append(turns, seen)
		}
		blocks = earlier
	}
	if whole {
		turns = append(turns, verdict.SeenTurn{Banner: true, Result: verdict.ResultNone})
	}
	slices.Reverse(turns)
	return turns
}

// goesOn reports blocks after which a prompt starts no turn. Prompts with nothing between them go out
// together, and OpenCode repeats a prompt once it has compacted a context that the prompt overflowed.
func goesOn(blocks []block) bool {
	n := len(blocks)
	if n >= 3 && blocks[n-1].ending.summary && blocks[n-1].ending.timed && blocks[n-2].kind == blockCompaction {
		return blocks[n-3].kind != blockEnd // after a turn's end it was asked for, with /compact
	}
	return n > 0 && blocks[n-1].kind == blockPrompt
}

func (r *reader) seenTurn(t *turn) verdict.SeenTurn {
	seen := verdict.SeenTurn{Prompt: r.promptText(t), Result: t.result, Failure: r.failure(t)}
	if t.prompt != nil && t.prompt.cut {
		seen.PromptEnd = seen.Prompt
		seen.Prompt = ""
	}
	seen.Response, seen.ResponseTruncated = r.response(t, false)
	// The footer can go idle, and the time come, a moment before the reply or the error. So only those end a
	// turn at once, and anything else has to stand still first.
	seen.Ended = t.result != verdict.ResultNone && (t.result != verdict.ResultSuccessCandidate || seen.Response != "")
	for i := range t.blocks {
		b := &t.blocks[i]
		if part, found := r.seenBlock(b); found {
			seen.Blocks = append(seen.Blocks, part)
		}
		mark, lasting := r.mark(b)
		if lasting {
			seen.Marks = append(seen.Marks, mark)
		}
		if mark != 0 && b.kind != blockEnd {
			seen.Content = mark
		}
	}
	return seen
}

func (r *reader) seenBlock(b *block) (part verdict.SeenBlock, found bool) {
	switch b.kind {
	case blockReply:
		return verdict.SeenBlock{Kind: verdict.BlockReply, Text: r.asDrawn(b.text, replyIndent), Cut: b.cut}, true
	case blockTool, blockThought, blockCompaction, blockError:
		return verdict.SeenBlock{Kind: verdict.BlockWork, Text: r.asDrawn(b.text, replyIndent), Cut: b.cut}, true
	default:
		return part, false
	}
}

// mark fingerprints a block, or is 0 for one that is not content. lasting says that OpenCode will neither
// redraw it in other words, as it does a tool's, nor take it away, as it does an end with no time.
func (r *reader) mark(b *block) (mark uint64, lasting bool) {
	switch b.kind {
	case blockReply, blockError:
		mark, whole := agent.MarkEnd(r.asDrawn(b.text, replyIndent))
		return mark, whole || !b.cut
	case blockEnd:
		return agent.Hash(b.ending.last), b.ending.last != ""
	case blockTool, blockThought, blockCompaction:
		mark, _ = agent.MarkEnd(r.withoutSpinners(b))
	default:
	}
	return mark, false
}

func (r *reader) withoutSpinners(b *block) string {
	var out strings.Builder
	for row := b.text.from; row < b.text.to; row++ {
		words, _ := r.glyphs.OnlyTool.Cut(r.lines[row].words())
		out.WriteString(words)
	}
	return out.String()
}

// permissionPlace fingerprints the turn's rows, less their spinners and icons.
func (r *reader) permissionPlace() uint64 {
	var out strings.Builder
	for i := range r.latest.blocks {
		b := &r.latest.blocks[i]
		if b.kind == blockEnd || r.anyHidden(b.rows) {
			continue
		}
		for row := b.text.from; row < b.text.to; row++ {
			words, _ := r.glyphs.OnlyTool.Cut(r.lines[row].words())
			words, _ = r.glyphs.Tool.Cut(words)
			out.WriteString(words)
		}
	}
	return agent.Hash(out.String())
}

// questionPlace takes only the last row of the output just before the question, such as an earlier answer.
// A question grows when its text field opens, and pushes the turn's first rows out of view.
func (r *reader) questionPlace() uint64 {
	const fromEnd = 3 // before the question's own row, and the end row
	if blocks := r.latest.blocks; len(blocks) >= fromEnd {
		if b := &blocks[len(blocks)-fromEnd]; b.kind == blockTool && !b.text.empty() {
			return agent.Hash(r.lines[b.text.to-1].words())
		}
	}
	return 0
}
