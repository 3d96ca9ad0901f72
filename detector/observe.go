package detector

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode/utf8"
)

// mostSeenTurns bounds how far up the transcript an Observation goes.
const mostSeenTurns = 48

// Observation is a verdict, and what a tracker needs besides it to follow turns from frame to frame.
type Observation struct {
	Verdict Verdict
	// Transcript is the turns on screen, oldest first. It says nothing unless Readable is set.
	Transcript []SeenTurn
	// Readable says that the screen shows the end of the transcript: not a viewer, an excerpt or older
	// rows, and not a menu or a dialog, which can cover it. A failure right above its dialog is the exception.
	Readable bool
	// BoxText is what a submit would send now, if it may have arrived as input. In shell mode it starts with "!".
	BoxText string
	// VimInsert says that the footer shows vim's INSERT mode.
	VimInsert bool
	// OnlyEndInDoubt says that the warning ambiguous_end is all that keeps CanSend false.
	OnlyEndInDoubt bool
}

// SeenTurn is one turn as a frame shows it.
type SeenTurn struct {
	// Prompt is empty when it is not on screen.
	Prompt string
	// Banner marks an entry that is no turn but the top of the transcript.
	Banner bool
	// Result is how the turn ended if it has, whatever the box holds and whether or not a turn runs.
	Result            Result
	Failure           *Failure
	Response          string
	ResponseTruncated bool
	// Ended says that the end-of-turn row closes it, or that a command has printed its output.
	Ended bool
	// EndVerb fingerprints the end-of-turn row's verb, or is 0. Claude Code picks it at random, and some
	// versions pick again when they redraw, so no mark includes it.
	EndVerb uint64
	// Marks fingerprints its replies, interrupts, failures and end-of-turn rows, in order. A mark
	// survives wrapping, and the top of its block scrolling off.
	Marks []uint64
	// Content changes when the end of the turn's content does. A spinner or a tip does not count.
	Content uint64
}

// Observe is [Classify] for a tracker.
func Observe(capture []byte, opts Options) (Observation, error) {
	r := newReader(opts.Vocabulary)
	defer r.release()
	if err := r.load(capture, opts); err != nil {
		return Observation{}, err
	}
	verdict, f := r.decide(opts.Explain)
	seen := Observation{
		Verdict:        verdict,
		Readable:       r.view == viewBox && r.box.menu == "" && !r.turn.scrolledUp || r.view == viewDialog && verdict.LastTurn.Failure != nil,
		BoxText:        verdict.Input.Draft + verdict.Input.Unattributed,
		VimInsert:      r.view == viewBox && r.footer.vimInsert,
		OnlyEndInDoubt: verdict.CannotSendReason == ReasonUncertain && !f.otherDoubt,
	}
	if r.view == viewBox && r.box.shellMode && seen.BoxText != "" {
		seen.BoxText = "!" + seen.BoxText
	}
	if seen.Readable {
		for _, turn := range append(r.earlierTurns(), cutTurn{r.turn.start, r.blocks}) {
			seen.Transcript = r.appendSeen(seen.Transcript, turn)
		}
	}
	return seen, nil
}

// IsCommand reports whether Claude Code takes a prompt for a slash command or a shell command.
func IsCommand(prompt string) bool {
	name, _, _ := strings.Cut(prompt, " ")
	return strings.HasPrefix(name, "!") || strings.HasPrefix(name, "/") && !strings.Contains(name[1:], "/")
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

func (r *reader) appendSeen(transcript []SeenTurn, turn cutTurn) []SeenTurn {
	if turn.start == startBanner {
		transcript = append(transcript, SeenTurn{Banner: true, Result: ResultNone})
	}
	out := r.outcomeOf(turn.blocks)
	seen := SeenTurn{Prompt: r.promptText(&out), Result: out.result, Failure: r.failure(&out), Ended: out.end != nil}
	seen.Response, seen.ResponseTruncated = r.response(&out, false)
	if out.end != nil {
		verb, _, _ := strings.Cut(out.end.text, " ")
		seen.EndVerb = hashOf(verb)
	}
	for i := range turn.blocks {
		b := &turn.blocks[i]
		seen.Ended = seen.Ended || b.kind == blockAside && out.reply == nil && !out.endsOnTool && IsCommand(seen.Prompt)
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
		mark, whole := r.hashEnd(b)
		return mark, whole || b.kind == blockReply
	case blockEnd:
		_, duration, _ := strings.Cut(b.text[:durationEnd(b.text)], " ")
		return hashOf(duration), true
	case blockInterrupt, blockFailure:
		word, _, _ := strings.Cut(b.text, " ")
		return hashOf(strings.TrimSuffix(word, "·")), true
	case blockTool, blockUnfamiliar:
		mark, _ = r.hashEnd(b)
	default:
	}
	return mark, false
}

// hashEnd hashes a block's last characters, less the white space and table borders that follow the pane's
// width. whole says that there were enough of them.
func (r *reader) hashEnd(b *block) (mark uint64, whole bool) {
	const enough, firstBorder, lastBorder = 64, '─', '╿'
	var end strings.Builder
	count := 0
	for i := b.rows.to - 1; i >= b.rows.from && count < enough; i-- {
		text := r.rows[i].Text
		if i == b.rows.from {
			text = b.text
		}
		for text != "" && count < enough {
			char, size := utf8.DecodeLastRuneInString(text)
			if text = text[:len(text)-size]; char != ' ' && (char < firstBorder || char > lastBorder) {
				end.WriteRune(char)
				count++
			}
		}
	}
	return hashOf(end.String()), count == enough
}

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // never fails
	return hash.Sum64()
}
