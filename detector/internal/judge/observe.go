package judge

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// Observe fills in the rest of an observation that has its verdict.
func Observe(r Reader, l *Layout, seen *verdict.Observation) {
	v, transcript := &seen.Verdict, r.Transcript(l)
	seen.OnlyEndInDoubt = v.CannotSendReason == verdict.ReasonUncertain && l.Doubts.AmbiguousEnd && !l.isUnsure()
	seen.VimInsert = l.Box.VimInsert
	seen.BoxCut = transcript.BoxCut
	if seen.BoxText = v.Input.Draft + v.Input.Unattributed; seen.BoxText != "" && l.Box.ShellMode {
		seen.BoxText = "!" + seen.BoxText
	}
	seen.Readable = transcript.ShowsEnd
	seen.MayBeScrolled = transcript.ShowsEnd && transcript.MayBeScrolled
	if v.Dialog != nil {
		seen.Readable = seen.Readable || l.isOver()
		seen.DialogUnfinished, seen.DialogPlace = l.Dialog.Unfinished, transcript.DialogPlace
	} else if !seen.Readable {
		return
	}
	for i := range transcript.Turns {
		seen.Transcript = transcript.Turns[i].appendSeen(seen.Transcript, r, l.Failures)
	}
	// The footer can say so too.
	if last := len(seen.Transcript) - 1; last >= 0 && v.Turn.Continues {
		seen.Transcript[last].Continues = true
	}
}

// appendSeen adds the turn's banner if it has one, and the turn unless it shows nothing.
func (t *Turn) appendSeen(transcript []verdict.SeenTurn, r Reader, words *FailureWords) []verdict.SeenTurn {
	if len(t.Blocks) > 0 && t.Blocks[0].Kind == Banner {
		transcript = append(transcript, verdict.SeenTurn{Banner: true, Result: verdict.ResultNone})
	}
	seen := verdict.SeenTurn{
		Result: t.Result(), Failure: t.failure(r, words),
		Ended: t.Ended, Woken: t.Woken, Joined: t.Joined, Closing: t.Closing, Continues: t.Continues,
	}
	if t.EndVerb != "" {
		seen.EndVerb = agent.Hash(t.EndVerb)
	}
	seen.Response, seen.ResponseTruncated = t.response(r, false)
	for i := range t.Blocks {
		t.addBlock(&seen, r, &t.Blocks[i])
	}
	if seen.Prompt == "" && seen.PromptEnd == "" && seen.Content == 0 && !seen.Ended {
		return transcript
	}
	return append(transcript, seen)
}

// addBlock notes a block's text and its mark. Work has no lasting mark, as agents redraw it in other words.
func (t *Turn) addBlock(seen *verdict.SeenTurn, r Reader, b *Block) {
	switch b.Kind {
	case Prompt, PromptEnd:
		if b.Kind == PromptEnd || b.Cut {
			seen.PromptEnd = r.Text(b)
		} else if !t.Pinned {
			seen.Prompt = r.Text(b)
		}
	case Reply:
		text := r.Text(b)
		seen.Blocks = append(seen.Blocks, verdict.SeenBlock{Kind: verdict.BlockReply, Text: text, Cut: b.Cut})
		var whole bool
		if seen.Content, whole = markEnd(text); whole || !b.Cut {
			seen.Marks = append(seen.Marks, seen.Content)
		}
	case Thought, Tool, Unknown:
		text := r.Text(b)
		seen.Blocks = append(seen.Blocks, verdict.SeenBlock{Kind: verdict.BlockWork, Text: text, Cut: b.Cut})
		seen.Content, _ = markEnd(text)
	case Interrupt, Failure:
		if word, _, _ := strings.Cut(b.Head, " "); word != "" {
			seen.Content = agent.Hash(strings.TrimSuffix(word, "·"))
		}
		if b.Head != "" && !b.Cut {
			seen.Marks = append(seen.Marks, seen.Content)
		}
	case Notice: // a command that gives the model no work ends with its output
		seen.Ended = seen.Ended || t.Last == nil && agent.CommandByMark(seen.Prompt) != agent.NoCommand
	case Banner, Queued, Status, Survey, End:
	}
	if b.Stamp != "" {
		seen.Marks = append(seen.Marks, agent.Hash(b.Stamp))
	}
}

// markEnd fingerprints the last characters of a block, less spinners, and the white space and table borders that
// follow the pane's width. whole says that there were enough of them: the mark then survives the loss of the top.
func markEnd(text string) (mark uint64, whole bool) {
	const enough, firstBorder, lastBorder = 64, '─', '╿'
	kept, count := make([]byte, 0, enough*utf8.UTFMax), 0
	for text != "" && count < enough {
		char, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
		if char != ' ' && char != '\n' && (char < firstBorder || char > lastBorder) && !lex.IsBraille(char) {
			kept = utf8.AppendRune(kept, char)
			count++
		}
	}
	return agent.Hash(string(kept)), count == enough
}

// Place fingerprints a turn above a dialog: its prompt, its replies, and its tools with what they have printed.
// It leaves out spinners, icons and durations, which change while the dialog is open.
func Place(r Reader, t *Turn) uint64 {
	var words strings.Builder
	for i := range t.Blocks {
		if b := &t.Blocks[i]; b.Kind == Prompt || b.Kind == Reply || b.Kind == Tool {
			for word := range strings.FieldsSeq(r.Text(b)) {
				if _, last := lex.CutLastChar(word); (last != word || lex.IsLetter(word[0]) || lex.IsDigit(word[0])) && !lex.IsDuration(strings.Trim(word, "()")) {
					words.WriteString(word)
				}
			}
		}
	}
	return agent.Hash(words.String())
}
