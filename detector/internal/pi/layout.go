package pi

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) Layout(l *judge.Layout) {
	l.Failures = &r.phrases.FailureWords
	l.Doubts.Unstyled = !r.styled
	if r.scrollNotice == 0 {
		r.blocks = r.appendBlocks(r.blocks[:0])
		l.Turn = judge.TurnOf(r.blocks[startOfTurn(r.blocks):])
	}
	for i := r.queue.From; i < r.queue.To; i++ {
		text := r.Rows[i].Trimmed()
		l.Queued = append(l.Queued, lex.Copy(text[r.phrases.Queued.Size(text):]))
		l.NoteHint(true, verdict.SignalQueued, i)
	}
	if r.asks {
		l.Dialog = judge.Dialog{Asks: r.readDialog(), Rows: page.Rows(max(0, r.body.From-1), r.body.To+1), Anchor: r.TextBelow(r.body.From-1, r.body.To)}
		return
	}
	r.layOutBox(l)
	r.noteActivity(l)
	// A prompt is drawn a moment before the rule says that its turn runs.
	t := &l.Turn
	l.Doubts.AmbiguousEnd = t.Prompt != nil && t.Prompt == &t.Blocks[len(t.Blocks)-1]
	l.Doubts.Unsure = len(l.Queued) > 0
}

func (r *reader) layOutBox(l *judge.Layout) {
	text := r.boxText()
	command, inShellMode := strings.CutPrefix(text, "!")
	l.Box = judge.Box{
		Rows: page.Rows(r.body.From-1, r.body.To+1), Footer: r.footer, TextRow: r.body.From, Mode: verdict.ModeUnknown, Own: true,
		Input: judge.Input(verdict.InputEmpty, ""), ShellMode: inShellMode,
	}
	// pi has neither placeholders nor suggestions. Spaces and line ends show only by the cursor and the box's height.
	if text != "" || r.body.Size() > 1 || r.cursorAt() > 0 {
		l.Box.Input = judge.Input(verdict.InputDraft, command, verdict.BasisUnstyled)
	}
	switch {
	case r.menu > 0 && strings.HasPrefix(text, "/"):
		l.Overlay = judge.Overlay{Kind: verdict.OverlaySlashMenu, Row: r.menu}
	case r.menu > 0 && text != "":
		l.Overlay = judge.Overlay{Kind: verdict.OverlayFileMenu, Row: r.menu}
	case r.scrollNotice > 0:
		l.Overlay = judge.Overlay{Kind: verdict.OverlayOther, Row: r.scrollNotice}
	}
}

func (r *reader) boxText() string {
	return strings.TrimRight(r.Lines(r.Rows[r.body.From].Text, r.body, 0), "\n")
}

// noteActivity reads the upper rule. Words in it that are not known may be a new status.
func (r *reader) noteActivity(l *judge.Layout) {
	row := r.body.From - 1
	status := r.labelOf(row)
	switch {
	case r.statusRow > 0:
		row, status = r.statusRow, r.Rows[r.statusRow].Trimmed()
	case status == "" || r.glyphs.Scroll.Open(status):
		return
	}
	spins, words := lex.OpensWithBraille(status), lex.Lower(status)
	l.NoteRunning(spins || r.phrases.Working.In(words), verdict.SignalSpinner, row)
	l.NoteUnsettled(true, verdict.SignalUnrecognized, row)
	l.Doubts.UnfamiliarStatus = !l.Running()
	if spins {
		_, status, _ = strings.Cut(status, " ")
	}
	switch l.StatusText = lex.Copy(status); {
	case r.phrases.Retrying.In(words):
		l.Activity = verdict.ActivityRetrying
	case r.phrases.Compacting.In(words):
		l.Activity = verdict.ActivityCompacting
	}
}

// labelOf is the first words in a rule.
func (r *reader) labelOf(rule int) string {
	text := r.Rows[rule].Text
	_, label := r.glyphs.Rule.Run(text)
	label, _, _ = strings.Cut(label, text[:r.glyphs.Rule.Size(text)])
	return strings.TrimSpace(label)
}

// startOfTurn is the index of the last prompt or banner, or 0.
func startOfTurn(blocks []judge.Block) int {
	at := max(0, len(blocks)-1)
	for at > 0 && blocks[at].Kind != judge.Prompt && blocks[at].Kind != judge.Banner {
		at--
	}
	return at
}

func (r *reader) Transcript(l *judge.Layout) judge.Transcript {
	found := judge.Transcript{ShowsEnd: !r.asks && r.scrollNotice == 0, DialogPlace: judge.Place(r, &l.Turn)}
	if r.topCut || r.scrollNotice > 0 {
		return found
	}
	found.BoxCut = strings.ContainsFunc(r.Rows[r.body.From-1].Text+r.Rows[r.body.To].Text, func(char rune) bool { return r.glyphs.Scroll.Open(string(char)) })
	r.cutMessages(r.aboveQueue(r.body.From-1), true)
	for blocks := r.appendBlocks(nil); len(blocks) > 0 && len(found.Turns) < judge.MostTurns; {
		start := startOfTurn(blocks)
		t := judge.TurnOf(blocks[start:])
		// pi takes a message into a running turn once its tools have ended.
		t.Joined = start > 0 && blocks[start-1].Kind == judge.Tool && t.Prompt != nil
		found.Turns, blocks = append(found.Turns, t), blocks[:start]
	}
	slices.Reverse(found.Turns)
	return found
}

func (r *reader) Text(b *judge.Block) string { return r.Lines(b.Head, b.Rows, textIndent) }
