package codex

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

var blockSignals = map[blockKind]verdict.Signal{
	blockPrompt: verdict.SignalPrompt, blockShell: verdict.SignalPrompt, blockReply: verdict.SignalReply,
	blockCutReply: verdict.SignalReply, blockTool: verdict.SignalTool, blockFolded: verdict.SignalEndOfTurn,
	blockEnd: verdict.SignalEndOfTurn, blockInterrupt: verdict.SignalInterrupt, blockFailure: verdict.SignalFailure,
	blockStatus: verdict.SignalSpinner, blockPending: verdict.SignalQueued, blockUnfamiliar: verdict.SignalUnrecognized,
}

func (r *reader) Explain(v *verdict.Verdict) agent.Explanation {
	e := agent.Explanation{Evidence: r.evidence(v, &r.found)}
	region := func(rows span) agent.Rows { return agent.Rows{From: rows.from, To: rows.to} }
	switch r.view {
	case viewBox:
		e.Box = region(r.box.rows)
		e.Footer = region(r.footer.rows)
	case viewDialog:
		e.Dialog = region(r.dialog.rows)
	case viewNone, viewViewer:
	}
	if r.found.outcome.last != nil {
		e.LatestTurn = region(span{r.blocks[0].rows.from, r.blocks[len(r.blocks)-1].rows.to})
	}
	return e
}

// evidence has indexes into r.rows for its rows, and no text yet.
func (r *reader) evidence(v *verdict.Verdict, f *findings) []verdict.Evidence {
	found := []verdict.Evidence{}
	note := func(applies bool, signal verdict.Signal, role verdict.Weight, row int) {
		if applies {
			found = append(found, verdict.Evidence{Signal: signal, Role: role, Row: row})
		}
	}
	note(v.Surface.Overlay != verdict.OverlayNone, verdict.SignalOverlay, verdict.Authoritative, f.overlayRow)
	note(r.view == viewDialog, verdict.SignalDialog, verdict.Authoritative, r.dialog.anchor)
	if box := r.box.text.from; r.view == viewBox && !r.box.text.empty() {
		streaming := verdict.Authoritative
		if f.activity.status != nil {
			streaming = verdict.Supporting
		}
		note(true, verdict.SignalBox, verdict.Authoritative, box)
		note(v.Input.Kind != verdict.InputEmpty, verdict.SignalBoxText, verdict.Authoritative, box)
		note(f.activity.byTitle, verdict.SignalTitle, streaming, box) // the title has no row of its own
		note(f.activity.byHint, verdict.SignalBusyHint, streaming, r.footer.hintRow)
		note(r.box.ruled && r.footer.idle && !f.activity.running(), verdict.SignalIdleHint, verdict.Supporting, r.footer.hintRow)
		note(r.footer.planMode, verdict.SignalMode, verdict.Supporting, r.footer.hintRow)
	}
	for i := range r.blocks {
		b := &r.blocks[i]
		signal, named := blockSignals[b.kind]
		note(named, signal, f.weigh(b), b.rows.from)
		note(b.kind == blockRule && b == f.outcome.end, verdict.SignalEndOfTurn, verdict.Supporting, b.rows.from)
	}
	for _, turn := range r.earlierTurns() {
		for _, b := range turn {
			note(b.kind == blockInterrupt || b.kind == blockFailure, blockSignals[b.kind], verdict.Stale, b.rows.from)
		}
	}
	return found
}

func (f *findings) weigh(b *block) verdict.Weight {
	out := &f.outcome
	switch {
	case b == out.status, b == out.unfamiliar, b == out.last && out.result() != verdict.ResultNone && !f.activity.running():
		return verdict.Authoritative
	case b == out.prompt, b == out.reply, b == out.end, b.kind == blockTool, b.kind == blockPending:
		return verdict.Supporting
	}
	return verdict.Stale
}
