package registry

import (
	"context"
	"slices"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

const (
	// repaintPause is longer than an agent takes between the writes of one repaint.
	repaintPause = 25 * time.Millisecond
	// mostRecaptures keeps a screen that never rests from being looked at for ever.
	mostRecaptures = 4
)

// untorn captures a pane again until two looks agree on what has changed, if it may have been caught in the
// middle of a repaint. Such a capture can show a prompt twice, or half a dialog. It leaves the reading in p.seen.
func (p *watchedPane) untorn(ctx context.Context, pane *service.Pane, before *verdict.Observation) *service.Pane {
	reader, can := p.watcher.source.(service.PaneReader)
	if !can || before == nil || !mayBeTorn(before, p.seen) {
		return pane
	}
	ctx, cancel := context.WithTimeout(ctx, historyTimeout)
	defer cancel()
	for n := 0; n < mostRecaptures && !sameShape(before, p.seen); n++ {
		pauseFor(ctx, repaintPause)
		again, _ := reader.ReadPanes(ctx, []string{*p.id.Load()}) // without it, the last look stands
		if len(again) == 0 || again[0].Unread || !p.is(&again[0]) {
			break
		}
		before = p.seen
		pane = &again[0]
		p.readIfChanged(pane)
	}
	return pane
}

// mayBeTorn holds for any agent where half of the last screen would do most harm: when one dialog follows another,
// and when a new prompt already has an answer.
func mayBeTorn(before, now *verdict.Observation) bool {
	was, is := &before.Verdict, &now.Verdict
	isAnsweredAtOnce := is.Turn.Response != "" && lastPrompt(now) != "" && lastPrompt(now) != lastPrompt(before)
	return tears(before) || tears(now) || was.Dialog != nil && is.Dialog != nil || isAnsweredAtOnce
}

func lastPrompt(seen *verdict.Observation) string {
	if len(seen.Transcript) == 0 {
		return ""
	}
	last := &seen.Transcript[len(seen.Transcript)-1]
	return last.Prompt + last.PromptEnd
}

func tears(seen *verdict.Observation) bool {
	habits := detector.HabitsOf(seen.Verdict.Agent)
	return habits != nil && habits.Tears
}

// sameShape leaves out what changes from one moment to the next: a reply that grows, a spinner, and the box.
func sameShape(a, b *verdict.Observation) bool {
	fingerprint := func(seen *verdict.Observation) string {
		if seen.Verdict.Dialog == nil {
			return ""
		}
		return seen.Verdict.Dialog.Fingerprint
	}
	return a.Verdict.Turn.Phase == b.Verdict.Turn.Phase && fingerprint(a) == fingerprint(b) && a.DialogPlace == b.DialogPlace &&
		slices.EqualFunc(a.Transcript, b.Transcript, func(x, y verdict.SeenTurn) bool {
			return x.Prompt == y.Prompt && x.PromptEnd == y.PromptEnd && x.Result == y.Result && x.Ended == y.Ended
		})
}
