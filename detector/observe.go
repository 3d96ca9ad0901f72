package detector

import "github.com/panesense/panesense/detector/internal/verdict"

// Observation is a verdict, and what a tracker needs besides it to follow turns from frame to frame.
type Observation = verdict.Observation

// SeenTurn is one turn as a frame shows it.
type SeenTurn = verdict.SeenTurn

// SeenBlock is one reply or tool call of a turn.
type SeenBlock = verdict.SeenBlock

// BlockKind is what a block of a turn is.
type BlockKind = verdict.BlockKind

// The kinds of block.
const (
	BlockReply = verdict.BlockReply
	BlockWork  = verdict.BlockWork
)

// Observe is [Classify] for a tracker.
func Observe(capture []byte, opts Options) (Observation, error) {
	r := newReading(&opts)
	defer r.release()
	if err := r.load(capture); err != nil {
		return Observation{}, err
	}
	seen := Observation{Verdict: r.verdict()}
	if r.winner != nil {
		r.winner.Observe(&seen)
	}
	return seen, nil
}
