package watch

import (
	"slices"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// mayBeHalfPainted holds a capture back until two looks agree on what has changed. One from the middle of a
// repaint can show a prompt twice, or half a dialog.
func (p *Pane) mayBeHalfPainted(before *verdict.Observation) bool {
	_, can := p.Source().(service.PaneReader)
	if can && before != nil && (p.doubts > 0 || mayBeTorn(before, p.seen)) && !sameShape(before, p.seen) && p.doubts < mostLooks-1 {
		p.doubts++
		return true
	}
	p.doubts = 0
	return false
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
