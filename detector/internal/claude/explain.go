package claude

import (
	"slices"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

var blockSignals = map[blockKind]verdict.Signal{
	blockPrompt: verdict.SignalPrompt,
	blockReply:  verdict.SignalReply, blockCutReply: verdict.SignalReply, blockTool: verdict.SignalTool,
	blockSpinner: verdict.SignalSpinner, blockEnd: verdict.SignalEndOfTurn, blockWaiting: verdict.SignalEndOfTurn,
	blockInterrupt: verdict.SignalInterrupt, blockFailure: verdict.SignalFailure, blockUnfamiliar: verdict.SignalUnrecognized,
}

func (r *reader) Explain(v *verdict.Verdict) agent.Explanation {
	e := agent.Explanation{Evidence: r.findEvidence(v, &r.found)}
	region := func(rows span) agent.Rows { return agent.Rows{From: rows.from, To: rows.to} }
	switch r.view {
	case viewBox, viewExcerpt, viewLoneRow:
		e.Box = region(r.box.rows)
		e.Footer = region(r.footer.rows)
	case viewDialog:
		e.Dialog = region(r.dialog.rows)
	case viewNone, viewViewer:
		return e
	}
	if len(r.blocks) > 0 && !r.turn.scrolledUp {
		first := slices.MinFunc(r.blocks, func(a, b block) int { return a.rows.from - b.rows.from })
		e.LatestTurn = region(span{first.rows.from, r.turn.rows.to})
	}
	return e
}

// findEvidence has indexes into r.rows for its rows, and no text yet.
func (r *reader) findEvidence(v *verdict.Verdict, found *findings) []verdict.Evidence {
	evidence := []verdict.Evidence{}
	note := func(applies bool, signal verdict.Signal, role verdict.Weight, row int) {
		if applies {
			evidence = append(evidence, verdict.Evidence{Signal: signal, Role: role, Row: row})
		}
	}
	note(v.Surface.Overlay != verdict.OverlayNone && r.view != viewDialog, verdict.SignalOverlay, verdict.Authoritative, found.overlay.row)
	switch r.view {
	case viewNone, viewViewer:
		return evidence
	case viewDialog:
		note(true, verdict.SignalDialog, verdict.Authoritative, r.dialog.anchor)
	case viewBox, viewExcerpt, viewLoneRow:
		row, hintWeight := r.box.rows.from, verdict.Supporting
		if r.view == viewBox {
			row++
		}
		if found.activity.byHint {
			hintWeight = verdict.Authoritative
		}
		note(true, verdict.SignalBox, verdict.Authoritative, row)
		note(v.Input.Kind != verdict.InputEmpty, verdict.SignalBoxText, verdict.Authoritative, row)
		note(found.activity.greyMarker, verdict.SignalGreyMarker, verdict.Authoritative, row)
		note(r.footer.busy, verdict.SignalBusyHint, hintWeight, r.footer.hintRow)
		note(r.footer.idle, verdict.SignalIdleHint, verdict.Supporting, r.footer.hintRow)
		note(r.footer.mode != verdict.ModeUnknown, verdict.SignalMode, verdict.Supporting, r.footer.hintRow)
	}
	for _, b := range r.turn.queued {
		note(true, verdict.SignalQueued, verdict.Supporting, b.rows.from)
	}
	for i := range r.blocks {
		b := &r.blocks[i]
		signal, named := blockSignals[b.kind]
		note(named, signal, found.weigh(b), b.rows.from)
	}
	for _, turn := range r.earlierTurns() {
		for _, b := range turn.blocks {
			misleading := b.kind == blockSpinner || b.kind == blockInterrupt || b.kind == blockFailure
			note(misleading, blockSignals[b.kind], verdict.Stale, b.rows.from)
		}
	}
	return evidence
}

func (found *findings) weigh(b *block) verdict.Weight {
	out := &found.outcome
	switch {
	case b == out.spinner, b == out.unfamiliar && out.unfamiliarOpen, b == out.decider && !found.activity.running():
		return verdict.Authoritative
	case b == out.prompt, b == out.reply, b == out.end, b.kind == blockTool:
		return verdict.Supporting
	}
	return verdict.Stale
}
