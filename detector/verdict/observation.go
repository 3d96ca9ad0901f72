package verdict

// Observation is a verdict, and what a tracker needs besides it to follow turns from frame to frame.
type Observation struct {
	Verdict Verdict
	// Transcript is the turns on screen, oldest first. Its end can be trusted only if Readable is set.
	// Under a dialog it is the turns that show above that dialog.
	Transcript []SeenTurn
	// Readable says that the screen shows the end of the transcript: not a viewer, an excerpt or older
	// rows, and not a menu or a dialog, which can cover it. A dialog that opens once its turn has ended,
	// such as that of a usage limit, is the exception.
	Readable bool
	// MayBeScrolled says that the frame could as well show older rows, as the agent draws no sign of that.
	MayBeScrolled bool
	// BoxText is what a submit would send now, if it may have arrived as input. In shell mode it starts with "!".
	BoxText string
	// BoxCut says that the box shows only a part of that text, as the rest has scrolled out of it.
	BoxCut bool
	// VimInsert says that the footer shows vim's INSERT mode.
	VimInsert bool
	// OnlyEndInDoubt says that the warning ambiguous_end is all that keeps CanSend false.
	OnlyEndInDoubt bool
	// DialogPlace fingerprints how far the turn had come when its dialog opened. It ignores whatever blinks
	// or counts, so it tells a dialog from an identical one that follows at once.
	DialogPlace uint64
	// DialogUnfinished says that what the dialog asks about has yet to be drawn, so that its fingerprint is
	// about to change. It is not to be announced, unless it stays so.
	DialogUnfinished bool
}

// SeenTurn is one turn as a frame shows it: a prompt, and what stands between it and the next.
type SeenTurn struct {
	// Prompt is empty when its first row is not on screen.
	Prompt string
	// PromptEnd is the last rows of a prompt whose first row has scrolled off, if those are on screen.
	PromptEnd string
	// Banner marks an entry that is no turn but the top of the transcript.
	Banner bool
	// Woken marks a turn that the agent began by itself, under the end of another. It has no prompt.
	Woken bool
	// Joined says that the screen shows the prompt to have been handed to the turn above, which goes on here.
	Joined bool
	// Result is how the turn ended if it has, whatever the box holds and whether or not a turn runs.
	Result            Result
	Failure           *Failure
	Response          string
	ResponseTruncated bool
	// Blocks is its replies and its tool calls, in order.
	Blocks []SeenBlock
	// Ended says that the end-of-turn row closes it, or that a command has printed its output.
	Ended bool
	// Closing says that its reply is complete, and that the agent is about to end it: its stop hooks run.
	Closing bool
	// Continues says that the agent will go on from here by itself.
	Continues bool
	// EndVerb fingerprints the end-of-turn row's verb, or is 0. Claude Code picks it at random, and some
	// versions pick again when they redraw, so no mark includes it.
	EndVerb uint64
	// Marks fingerprints its replies, interrupts, failures and end-of-turn rows, in order. A mark
	// survives wrapping, and the top of its block scrolling off.
	Marks []uint64
	// Content changes when the end of the turn's content does, and is 0 while it has none. A spinner or a
	// tip does not count.
	Content uint64
}

// SeenBlock is one reply or tool call of a turn.
type SeenBlock struct {
	Kind BlockKind
	// Text is its rows as drawn, without the glyph and the indent. A tool call needs none.
	Text string
	// Cut says that its first row has scrolled off.
	Cut bool
}

// BlockKind is what a block of a turn is.
type BlockKind uint8

// The kinds of block.
const (
	// BlockReply is the agent's own words.
	BlockReply BlockKind = iota
	// BlockWork is a tool call, or whatever else parts two replies of one turn.
	BlockWork
)
