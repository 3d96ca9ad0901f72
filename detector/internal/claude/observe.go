package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/agent"
	"github.com/panesense/panesense/detector/internal/verdict"
)

// mostSeenTurns bounds how far up the transcript an observation goes.
const mostSeenTurns = 48

func (r *reader) Observe(seen *verdict.Observation) {
	v := &seen.Verdict
	seen.Readable = r.showsTranscriptEnd(v)
	seen.OnlyEndInDoubt = v.CannotSendReason == verdict.ReasonUncertain && !r.found.otherDoubt
	seen.BoxText = v.Input.Draft + v.Input.Unattributed
	if r.view == viewBox {
		seen.VimInsert = r.footer.vimInsert
		if r.box.shellMode && seen.BoxText != "" {
			seen.BoxText = "!" + seen.BoxText
		}
	}
	if seen.Readable || r.view == viewDialog {
		for _, turn := range append(r.earlierTurns(), cutTurn{r.turn.rows, r.turn.start, r.blocks}) {
			seen.Transcript = r.appendSeen(seen.Transcript, turn)
		}
	}
}

func (r *reader) showsTranscriptEnd(v *verdict.Verdict) bool {
	if r.view == viewDialog {
		return v.LastTurn.Failure != nil
	}
	foreign := v.Surface.Overlay == verdict.OverlayAgents || v.Surface.Overlay == verdict.OverlaySubagent
	return r.view == viewBox && r.box.menu == "" && !r.turn.scrolledUp && !foreign
}

// cutTurn is a turn's blocks.
type cutTurn struct {
	rows   span
	start  turnStart
	blocks []block
}

// earlierTurns is the decoded turns above the latest, oldest first.
func (r *reader) earlierTurns() []cutTurn {
	var turns []cutTurn
	for rows, start := r.turn.rows, r.turn.start; start == startPrompt && len(turns) < mostSeenTurns; {
		rows, start = r.turnAbove(rows.from)
		turns = append(turns, cutTurn{rows, start, r.appendBlocks(nil, rows, start)})
	}
	slices.Reverse(turns)
	return turns
}

func (r *reader) appendSeen(transcript []verdict.SeenTurn, turn cutTurn) []verdict.SeenTurn {
	if turn.start == startBanner {
		transcript = append(transcript, verdict.SeenTurn{Banner: true, Result: verdict.ResultNone})
	}
	out := r.outcomeOf(turn.blocks)
	seen := verdict.SeenTurn{Prompt: r.promptText(&out), Result: out.result, Failure: r.failure(&out), Ended: out.end != nil}
	seen.Response, seen.ResponseTruncated = r.response(&out, false)
	if out.end != nil {
		verb, _, _ := strings.Cut(out.end.text, " ")
		seen.EndVerb = agent.Hash(verb)
	}
	for i := range turn.blocks {
		b := &turn.blocks[i]
		seen.Ended = seen.Ended || b.kind == blockAside && out.reply == nil && !out.endsOnTool && isCommand(seen.Prompt)
		mark, lasting := r.mark(b)
		if lasting {
			seen.Marks = append(seen.Marks, mark)
		}
		if mark != 0 && b.kind != blockEnd && b.kind != blockWaiting {
			seen.Content = mark
		}
	}
	if seen.Prompt == "" && seen.Content == 0 && !seen.Ended {
		return transcript
	}
	return append(transcript, seen)
}

// mark fingerprints a block, or is 0 for one that is not content. lasting says that Claude Code will not
// redraw the block in other words, as it does a tool's.
func (r *reader) mark(b *block) (mark uint64, lasting bool) {
	switch b.kind {
	case blockReply, blockCutReply:
		mark, whole := agent.MarkEnd(r.lines(b.text, b.rows, bodyIndent))
		return mark, whole || b.kind == blockReply
	case blockEnd:
		_, duration, _ := strings.Cut(b.text[:durationEnd(b.text)], " ")
		return agent.Hash(duration), true
	case blockInterrupt, blockFailure:
		word, _, _ := strings.Cut(b.text, " ")
		return agent.Hash(strings.TrimSuffix(word, "·")), true
	case blockTool, blockUnfamiliar:
		mark, _ = agent.MarkEnd(r.lines(b.text, b.rows, bodyIndent))
	default:
	}
	return mark, false
}
