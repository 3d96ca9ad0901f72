package detector

import (
	"slices"
	"sync"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// A reading decodes the capture's last firstWindow bytes, and goes further up only while a reader has not
// found the start of the latest turn. Scrollback above that costs nothing.
const (
	firstWindow   = 16 << 10
	lastWindow    = 1 << 20
	historyWindow = 8 << 20
)

// reading is one capture on its way to a verdict. Readings are pooled for their buffers.
type reading struct {
	opts    Options
	screen  screen.Screen
	readers []judge.Reader // one for each known agent

	capture  []byte
	repaired bool
	choice
	layout judge.Layout
}

// choice is which agent a screen shows.
type choice struct {
	certainty judge.Certainty
	// winner is nil if no enabled reader claims the screen, or if two are equally sure of it.
	winner    judge.Reader
	agent     verdict.Agent
	wantsMore bool
}

var readings = sync.Pool{New: func() any {
	r := new(reading)
	for _, each := range known {
		r.readers = append(r.readers, each.NewReader())
	}
	return r
}}

func newReading(opts *Options) *reading {
	r := readings.Get().(*reading)
	r.opts = *opts
	return r
}

func (r *reading) release() {
	// The buffers of a rare large reading are not worth keeping.
	if len(r.capture)-r.screen.Skipped <= 4*firstWindow {
		r.capture = nil
		readings.Put(r)
	}
}

func (r *reading) read(capture []byte) {
	r.capture = capture
	window := firstWindow
	if r.opts.History {
		window = historyWindow
	}
	for ; ; window *= 8 {
		r.screen.Read(capture, window)
		r.choice = r.choose(r.screen.Rows)
		if r.certainty < judge.Certain {
			if rows, found := aboveStatusBar(r.screen.Rows); found {
				r.choice = r.choose(rows)
			}
		}
		if !r.wantsMore || r.screen.Skipped == 0 || window >= lastWindow {
			break
		}
	}
	if r.winner == nil {
		r.layout.Reset(verdict.AgentUnknown)
		return
	}
	r.layout.Reset(r.agent)
	r.winner.Layout(&r.layout)
}

// choose asks every reader, even one that is left out, so that no other takes its screen for its own. Claude
// Code's search is the longest, so it comes last.
func (r *reading) choose(rows []screen.Row) choice {
	var best choice
	for i, reader := range slices.Backward(r.readers) {
		switch claim := reader.Find(page.Page{Rows: rows, Title: r.opts.Title}, r.opts.Vocabulary.table(i)); {
		case claim.Certainty > best.certainty:
			best = choice{certainty: claim.Certainty, wantsMore: claim.WantsMore}
			if r.opts.Agents.has(i) {
				best.winner, best.agent = reader, known[i].Name
			}
		case claim.Certainty == best.certainty:
			best.winner = nil
			best.wantsMore = best.wantsMore || claim.WantsMore
		}
		if best.certainty == judge.Unmistakable {
			break
		}
	}
	return best
}

func (r *reading) verdict() verdict.Verdict {
	v := judge.Verdict(r.winner, &r.layout)
	if r.repaired {
		v.Warnings = append(v.Warnings, judge.Warning(verdict.WarningRepairedInput))
	}
	if r.opts.Explain {
		explained := v // only this copy escapes to the heap
		r.explain(&explained)
		return explained
	}
	return v
}
