package judge

import (
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// Explanation is the rows behind a verdict, by their index in the page.
type Explanation struct {
	// Evidence has no text yet, and is in no order.
	Evidence                        []verdict.Evidence
	LatestTurn, Box, Footer, Dialog page.Span
}

var signals = map[Kind]verdict.Signal{
	Prompt: verdict.SignalPrompt, Queued: verdict.SignalQueued, Reply: verdict.SignalReply, Tool: verdict.SignalTool,
	Status: verdict.SignalSpinner, End: verdict.SignalEndOfTurn, Interrupt: verdict.SignalInterrupt,
	Failure: verdict.SignalFailure, Unknown: verdict.SignalUnrecognized,
}

// Explain weighs the same rows from which [Verdict] has decided.
func Explain(r Reader, l *Layout) Explanation {
	e := Explanation{Box: l.Box.Rows, Footer: l.Box.Footer, Dialog: l.Dialog.Rows}
	e.addSurface(l)
	if status := l.Turn.Status; status != nil && len(l.Turn.Blocks) == 0 { // it shows under older rows
		e.add(verdict.SignalSpinner, verdict.Authoritative, status.Rows.From)
	}
	for i := range l.Turn.Blocks {
		b := &l.Turn.Blocks[i]
		if b.Rows.Empty() {
			continue
		}
		e.add(signals[b.Kind], l.weigh(b), b.Rows.From)
		if e.LatestTurn.Empty() {
			e.LatestTurn = b.Rows
		}
		e.LatestTurn = page.Rows(min(e.LatestTurn.From, b.Rows.From), max(e.LatestTurn.To, b.Rows.To))
	}
	// Older turns are shown only where they could mislead.
	for _, turn := range r.Transcript(l).Turns {
		for _, b := range turn.Blocks {
			if b.Rows.From < e.LatestTurn.From && (b.Kind == Status || b.Kind == Interrupt || b.Kind == Failure) {
				e.add(signals[b.Kind], verdict.Stale, b.Rows.From)
			}
		}
	}
	return e
}

func (e *Explanation) add(signal verdict.Signal, weight verdict.Weight, row int) {
	if signal != "" {
		e.Evidence = append(e.Evidence, verdict.Evidence{Signal: signal, Role: weight, Row: row})
	}
}

// addSurface adds all that is no block of a turn.
func (e *Explanation) addSurface(l *Layout) {
	if l.Dialog.Asks != nil {
		e.add(verdict.SignalDialog, verdict.Authoritative, l.Dialog.Anchor)
	} else if open := l.overlay(); open.Kind != verdict.OverlayNone {
		e.add(verdict.SignalOverlay, verdict.Authoritative, open.Row)
	}
	if kind := l.Box.Input.Kind; kind != verdict.InputAbsent {
		e.add(verdict.SignalBox, verdict.Authoritative, l.Box.TextRow)
		if kind != verdict.InputEmpty {
			e.add(verdict.SignalBoxText, verdict.Authoritative, l.Box.TextRow)
		}
	}
	for _, s := range l.signs {
		switch s.phase {
		case "":
			e.add(s.signal, verdict.Supporting, s.row)
		case l.phase():
			e.add(s.signal, verdict.Authoritative, s.row)
		default: // a doubt that a proof has lifted
		}
	}
}

func (l *Layout) weigh(b *Block) verdict.Weight {
	t := &l.Turn
	decider := t.Last
	if !t.Stopped() && (t.NeedsEnd || !t.EndsIn(Reply)) {
		decider = t.End
	}
	switch {
	case b == t.Status, b == t.Unknown, b == decider && l.result() != verdict.ResultNone:
		return verdict.Authoritative
	case b == t.Reply, b == t.Last, b.Kind == End, b.Kind == Prompt, b.Kind == Queued, b.Kind == Tool:
		return verdict.Supporting
	}
	return verdict.Stale
}
