package codex

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// mostSeenTurns bounds how far up the transcript an observation goes.
const mostSeenTurns = 48

func (r *reader) Observe(seen *verdict.Observation) {
	v := &seen.Verdict
	seen.Readable = r.showsTranscriptEnd(v)
	seen.OnlyEndInDoubt = v.CannotSendReason == verdict.ReasonUncertain && !r.found.otherDoubt
	seen.VimInsert = r.footer.vimInsert
	if seen.BoxText = v.Input.Draft + v.Input.Unattributed; seen.BoxText != "" {
		seen.BoxCut = r.boxIsCut()
		if r.box.shellMode {
			seen.BoxText = "!" + seen.BoxText
		}
	}
	if r.view == viewDialog {
		seen.DialogUnfinished = r.dialog.unfinished
		seen.DialogPlace = r.dialogPlace()
	} else if !seen.Readable {
		return
	}
	var above outcome
	closes := r.closesTurns()
	for _, blocks := range append(r.earlierTurns(), r.blocks) {
		out := r.outcomeOf(blocks)
		seen.Transcript = r.appendSeen(seen.Transcript, blocks, &out, r.goesOn(&above, closes))
		above = out
	}
}

func (r *reader) showsTranscriptEnd(v *verdict.Verdict) bool {
	if r.view == viewDialog {
		// These two open once the turn has ended.
		return v.Dialog.Kind == verdict.DialogPlanApproval || v.Dialog.Kind == verdict.DialogUsageLimit
	}
	return r.view == viewBox && !r.isCovered() && !r.above.scrolledUp && !r.footer.rows.empty()
}

// earlierTurns is the blocks of the decoded turns above the latest, oldest first.
func (r *reader) earlierTurns() [][]block {
	var turns [][]block
	for rows, blocks := r.turn, r.blocks; rows.from > 0 && blocks[0].kind != blockBanner && len(turns) < mostSeenTurns; {
		rows = r.turnAbove(rows.from)
		if blocks = r.appendBlocks(nil, rows); len(blocks) > 0 {
			turns = append(turns, blocks)
		}
	}
	slices.Reverse(turns)
	return turns
}

// goesOn reports a turn that cannot have ended where the next prompt stands, which has therefore steered it.
// closes says that the release would have drawn an end row.
func (r *reader) goesOn(out *outcome, closes bool) bool {
	switch {
	case !out.open(), out.last.kind == blockShell:
		return false
	case out.last == out.reply:
		return closes && out.prompt != nil && !r.mayHideFold(out)
	}
	return out.last != out.prompt || out.prompt.rows.from > 0
}

func (r *reader) appendSeen(transcript []verdict.SeenTurn, blocks []block, out *outcome, joined bool) []verdict.SeenTurn {
	if len(blocks) > 0 && blocks[0].kind == blockBanner {
		transcript = append(transcript, verdict.SeenTurn{Banner: true, Result: verdict.ResultNone})
	}
	if out.last == nil && out.end == nil {
		return transcript
	}
	seen := verdict.SeenTurn{Joined: joined, Result: out.result(), Failure: r.failure(out), Ended: out.end != nil}
	// A prompt on the top row may be pinned there, with any number of rows missing under it.
	if out.prompt != nil && out.prompt.rows.from > 0 {
		seen.Prompt = r.promptText(out)
	}
	seen.Response, seen.ResponseTruncated = r.response(out)
	for i := range blocks {
		r.noteBlock(&seen, &blocks[i])
	}
	if seen.Prompt == "" && seen.PromptEnd == "" && seen.Content == 0 && !seen.Ended {
		return transcript
	}
	return append(transcript, seen)
}

func (r *reader) noteBlock(seen *verdict.SeenTurn, b *block) {
	switch b.kind {
	case blockCutPrompt:
		seen.PromptEnd = r.blockText(b)
	case blockReply, blockCutReply:
		text := r.blockText(b)
		mark, whole := agent.MarkEnd(text)
		seen.Blocks = append(seen.Blocks, verdict.SeenBlock{Kind: verdict.BlockReply, Text: text, Cut: b.kind == blockCutReply})
		seen.Content = mark
		if whole || b.kind == blockReply {
			seen.Marks = append(seen.Marks, mark)
		}
	case blockTool, blockThought, blockFolded, blockUnfamiliar:
		seen.Blocks = append(seen.Blocks, verdict.SeenBlock{Kind: verdict.BlockWork, Cut: b.kind == blockFolded}) // a fold hides remarks too
		seen.Content, _ = agent.MarkEnd(r.blockText(b))
	case blockInterrupt, blockFailure:
		word, _, _ := strings.Cut(b.text, " ")
		seen.Content = agent.Hash(word)
		seen.Marks = append(seen.Marks, seen.Content)
	case blockEnd:
		seen.Marks = append(seen.Marks, agent.Hash(b.text))
	default:
	}
}

// dialogPlace fingerprints the turn's blocks above a dialog, without their bullets, which blink. Each
// approval leaves a row there, so the next has another place.
func (r *reader) dialogPlace() uint64 {
	var heads strings.Builder
	for _, b := range r.blocks {
		if b.kind != blockStatus && b.kind != blockPending {
			heads.WriteString(b.text)
			heads.WriteByte('\n')
		}
	}
	return agent.Hash(heads.String())
}
