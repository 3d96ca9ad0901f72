package detector

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/verdict"
)

// Observe is [Classify] for a tracker.
func Observe(capture []byte, opts Options) (verdict.Observation, error) {
	r := newReading(&opts)
	defer r.release()
	if err := r.load(capture); err != nil {
		return verdict.Observation{}, err
	}
	seen := verdict.Observation{Verdict: r.verdict()}
	if r.winner != nil {
		judge.Observe(r.winner, &r.layout, &seen)
	}
	return seen, nil
}
