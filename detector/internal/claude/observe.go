package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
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
		seen.BoxCut = !r.box.marked
		if r.box.shellMode && seen.BoxText != "" {
			seen.BoxText = "!" + seen.BoxText
		}
	}
	if seen.Readable || r.view == viewDialog {
		for _, turn := range append(r.earlierTurns(), cutTurn{r.turn.start, r.blocks}) {
			seen.Transcript = r.appendSeen(seen.Transcript, turn)
		}
	}
	// The footer can say so too.
	if last := len(seen.Transcript) - 1; last >= 0 && v.Turn.Continues {
		seen.Transcript[last].Continues = true
	}
	if r.view == viewDialog {
		seen.DialogUnfinished = r.dialog.unfinished
		seen.DialogPlace = dialogPlace(seen.Transcript[max(0, len(seen.Transcript)-1):])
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
	start  turnStart
	blocks []block
}

// earlierTurns is the decoded turns above the latest, oldest first.
func (r *reader) earlierTurns() []cutTurn {
	var turns []cutTurn
	for rows, start := r.turn.rows, r.turn.start; start == startPrompt && len(turns) < mostSeenTurns; {
		rows, start = r.turnAbove(rows.from)
		turns = append(turns, cutTurn{start, r.appendBlocks(nil, rows, start)})
	}
	slices.Reverse(turns)
	return turns
}

// appendSeen adds a turn, and after it each one that the agent began by itself under an end-of-turn row.
func (r *reader) appendSeen(transcript []verdict.SeenTurn, turn cutTurn) []verdict.SeenTurn {
	if turn.start == startBanner {
		transcript = append(transcript, verdict.SeenTurn{Banner: true, Result: verdict.ResultNone})
	}
	for blocks, woken := turn.blocks, false; len(blocks) > 0; woken = true {
		end := wakesAt(blocks)
		seen := r.seenTurn(blocks[:end])
		seen.Woken = woken
		if seen.Prompt != "" || seen.PromptEnd != "" || seen.Content != 0 || seen.Ended {
			transcript = append(transcript, seen)
		}
		blocks = blocks[end:]
	}
	return transcript
}

// wakesAt is the first reply or tool call after an end-of-turn row, or else the end of the blocks.
func wakesAt(blocks []block) int {
	ended := false
	for i, b := range blocks {
		if ended && (b.kind == blockReply || b.kind == blockTool) {
			return i
		}
		ended = ended || b.kind == blockEnd || b.kind == blockWaiting
	}
	return len(blocks)
}

func (r *reader) seenTurn(blocks []block) verdict.SeenTurn {
	out := r.outcomeOf(blocks)
	seen := verdict.SeenTurn{
		Prompt: r.promptText(&out), Result: out.result, Failure: r.failure(&out), Ended: out.end != nil, Continues: out.continues,
	}
	if b := out.promptEnd; b != nil {
		seen.PromptEnd = r.lines(b.text, b.rows, bodyIndent)
	}
	seen.Closing = out.spinner != nil && r.phrases.Closing.In(r.lowered(out.spinner))
	if out.end != nil {
		verb, _, _ := strings.Cut(out.end.text, " ")
		seen.EndVerb = agent.Hash(verb)
	}
	for i := range blocks {
		b := &blocks[i]
		seen.Ended = seen.Ended || b.kind == blockAside && out.reply == nil && !out.endsOnTool && isCommand(seen.Prompt)
		r.addBlock(&seen, b)
		if b == out.reply && !out.endsOnTool {
			seen.Response = seen.Blocks[len(seen.Blocks)-1].Text
			seen.ResponseTruncated = b.kind == blockCutReply
		}
	}
	return seen
}

// addBlock notes a block's text and its mark. A tool has no lasting mark, as Claude Code redraws it in other words.
func (r *reader) addBlock(seen *verdict.SeenTurn, b *block) {
	switch b.kind {
	case blockReply, blockCutReply:
		text := r.lines(b.text, b.rows, bodyIndent)
		seen.Blocks = append(seen.Blocks, verdict.SeenBlock{Kind: verdict.BlockReply, Text: text, Cut: b.kind == blockCutReply})
		mark, whole := agent.MarkEnd(text)
		seen.Content = mark
		if whole || b.kind == blockReply {
			seen.Marks = append(seen.Marks, mark)
		}
	case blockTool, blockUnfamiliar:
		text := r.lines(b.text, b.rows, bodyIndent)
		seen.Blocks = append(seen.Blocks, verdict.SeenBlock{Kind: verdict.BlockWork, Text: text})
		seen.Content, _ = agent.MarkEnd(text)
	case blockEnd:
		_, duration, _ := strings.Cut(b.text[:durationEnd(b.text)], " ")
		seen.Marks = append(seen.Marks, agent.Hash(duration))
	case blockInterrupt, blockFailure:
		word, _, _ := strings.Cut(b.text, " ")
		seen.Content = agent.Hash(strings.TrimSuffix(word, "·"))
		seen.Marks = append(seen.Marks, seen.Content)
	default:
	}
}

// dialogPlace fingerprints the turn above a dialog: its replies, and its tools with what they have printed.
// It leaves out the durations, which count up while the dialog is open.
func dialogPlace(transcript []verdict.SeenTurn) uint64 {
	var words []string
	for i := range transcript {
		words = append(words, transcript[i].Prompt)
		for _, b := range transcript[i].Blocks {
			words = slices.AppendSeq(words, strings.FieldsSeq(b.Text))
		}
	}
	return agent.Hash(strings.Join(slices.DeleteFunc(words, isDuration), ""))
}

// isDuration knows "3s", "(1m" and "12s)".
func isDuration(word string) bool {
	_, unit, counted := lex.CutNumber(strings.Trim(word, "()"))
	return counted && len(unit) == 1 && strings.ContainsAny(unit, "hms")
}
