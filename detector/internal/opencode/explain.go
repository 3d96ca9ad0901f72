package opencode

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) Explain(v *verdict.Verdict) agent.Explanation {
	var e agent.Explanation
	note := func(applies bool, signal verdict.Signal, role verdict.Weight, row int) {
		if applies {
			e.Evidence = append(e.Evidence, verdict.Evidence{Signal: signal, Role: role, Row: row})
		}
	}
	switch r.view {
	case viewBox:
		e.Box = region(r.panel)
		e.Footer = region(r.footer.rows)
		note(true, verdict.SignalBox, verdict.Authoritative, r.box.text.from)
		note(v.Input.Kind != verdict.InputEmpty, verdict.SignalBoxText, verdict.Authoritative, r.box.text.from)
		note(v.Surface.Mode != verdict.ModeUnknown, verdict.SignalMode, verdict.Supporting, r.box.names.from)
		note(!r.box.popup.empty(), verdict.SignalOverlay, verdict.Authoritative, r.box.popup.from)
		note(r.edges.covers, verdict.SignalOverlay, verdict.Authoritative, len(r.rows)-1)
		signal, named := footerSignals[r.footer.state]
		note(named, signal, verdict.Authoritative, r.footer.rows.from)
	case viewPermission, viewInlinePermission, viewQuestion:
		e.Dialog = region(r.panel)
		note(true, verdict.SignalDialog, verdict.Authoritative, r.trimBlank(r.panel).from)
	case viewPicker:
		e.Dialog = region(span{r.picker.row, r.picker.row + 1})
		note(true, verdict.SignalDialog, verdict.Authoritative, r.picker.row)
	case viewSubagent:
		note(true, verdict.SignalOverlay, verdict.Authoritative, r.trimBlank(r.panel).from)
	case viewNone:
	}
	var latest span
	if blocks := r.latest.blocks; len(blocks) > 0 {
		latest = span{blocks[0].rows.from, blocks[len(blocks)-1].rows.to}
		e.LatestTurn = region(latest)
	}
	for i := range r.blocks {
		b := &r.blocks[i]
		signal, named := signalOf(b)
		if b.rows.from >= latest.from {
			note(named && !b.text.empty(), signal, r.weigh(b, v), b.text.from)
		} else {
			note(signal == verdict.SignalFailure || signal == verdict.SignalInterrupt, signal, verdict.Stale, b.text.from)
		}
	}
	return e
}

func region(rows span) agent.Rows { return agent.Rows{From: rows.from, To: rows.to} }

var footerSignals = map[footerState]verdict.Signal{
	footerIdle: verdict.SignalIdleHint, footerBusy: verdict.SignalSpinner, footerStrange: verdict.SignalUnrecognized,
}

var blockSignals = map[blockKind]verdict.Signal{
	blockPrompt: verdict.SignalPrompt, blockQueued: verdict.SignalQueued, blockReply: verdict.SignalReply,
	blockTool: verdict.SignalTool, blockError: verdict.SignalFailure, blockEnd: verdict.SignalEndOfTurn,
}

func signalOf(b *block) (signal verdict.Signal, named bool) {
	if b.struck || b.ending.interrupted {
		return verdict.SignalInterrupt, true
	}
	signal, named = blockSignals[b.kind]
	// The row under a turn is there from its first moment, and says nothing until it has a time.
	return signal, named && (b.kind != blockEnd || b.ending.timed)
}

func (r *reader) weigh(b *block, v *verdict.Verdict) verdict.Weight {
	t := &r.latest
	decider := t.end
	if t.result == verdict.ResultFailure || t.end == nil || t.end.ending.last == "" {
		decider = t.work
	}
	switch {
	case b == decider && v.LastTurn.Result != verdict.ResultNone:
		return verdict.Authoritative
	case b == t.reply, b == t.end, b == t.work, b.kind == blockPrompt, b.kind == blockQueued, b.kind == blockTool:
		return verdict.Supporting
	}
	return verdict.Stale
}
