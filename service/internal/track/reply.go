package track

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/shown"
)

// Bounds on what is gathered for one turn. Past them its top is dropped, which is a gap like any other.
const (
	mostReplyBytes = 4 * LongestText
	rowOverhead    = 40
)

// reply is the rows of a turn, joined from frame to frame. Frames that do not overlap leave a gap between them.
type reply struct {
	rows []row
	// base is where the rows under the turn's last prompt start. A frame that shows that prompt replaces them.
	base int
	size int
	// lastLook is a hash of the last frame's rows. One that repeats them adds nothing, even if they cannot be placed.
	lastLook uint64
}

// row is one line of a block. Only a reply's keeps its text.
type row struct {
	text string
	key  uint64
	// width is how many bytes of text it has, whatever its kind.
	width  int32
	isWork bool
	// opens marks a block's first row, and afterGap a row above which some may be missing.
	opens, afterGap bool
}

var rowSeed = maphash.MakeSeed()

// rowsOf is the rows of a turn on screen. Their texts share the frame's memory.
func rowsOf(seen *verdict.SeenTurn) []row {
	blocks := seen.Blocks
	if len(blocks) == 0 && seen.Response != "" { // an observation that a program made by itself
		blocks = []verdict.SeenBlock{{Kind: verdict.BlockReply, Text: seen.Response, Cut: seen.ResponseTruncated}}
	}
	var rows []row
	for _, b := range blocks {
		first := len(rows)
		for line := range strings.SplitSeq(b.Text, "\n") {
			visible := strings.TrimSpace(line)
			next := row{key: maphash.String(rowSeed, visible), width: int32(min(len(visible), LongestText)), isWork: b.Kind != verdict.BlockReply} //nolint:gosec // It is bounded.
			if !next.isWork {
				next.text = line
			}
			rows = append(rows, next)
		}
		rows[first].opens = !b.Cut
		rows[first].afterGap = b.Cut
	}
	return rows
}

func showsStart(seen *verdict.SeenTurn) bool {
	return seen.Prompt != "" || seen.PromptEnd != "" || seen.Woken
}

// with is the reply after a further look at its turn.
func (r reply) with(seen *verdict.SeenTurn) reply {
	rows := rowsOf(seen)
	look := hashOf(rows)
	if look == r.lastLook {
		return r
	}
	r.lastLook = look
	switch {
	// Some agents fold a finished turn's steps into one row, and the rows that were seen are the better record.
	case len(rows) > 1 && rows[0].isWork && rows[0].afterGap:
		rows = rows[1:]
	case showsStart(seen):
		return r.splice(r.base, rows)
	case len(rows) == 0:
		return r
	}
	rows[0].afterGap = true // unless it is among the shared ones
	if at, shared, found := r.findOverlap(rows); found {
		return r.splice(at, rows[shared:])
	}
	return r.splice(len(r.rows), rows)
}

func hashOf(rows []row) (hash uint64) {
	for _, each := range rows {
		each.text = ""
		hash = maphash.Comparable(rowSeed, struct {
			before uint64
			row
		}{hash, each})
	}
	return hash
}

// overlaps reports whether a turn on screen carries on the rows that are known.
func (r reply) overlaps(seen *verdict.SeenTurn) bool {
	_, _, found := r.findOverlap(rowsOf(seen))
	return found
}

// isMissingFrom reports a turn on screen in which no block starts as the last known reply block does.
func (r reply) isMissingFrom(seen *verdict.SeenTurn) bool {
	const enough = 16 // bytes, which are drawn the same once more has come
	for _, each := range slices.Backward(r.rows[r.base:]) {
		if each.opens && !each.isWork {
			start := Head(shown.Words(each.text), enough)
			return len(seen.Blocks) > 0 && !slices.ContainsFunc(seen.Blocks, func(b verdict.SeenBlock) bool {
				return strings.HasPrefix(shown.Words(Head(b.Text, len(each.text)+enough)), start)
			})
		}
	}
	return false
}

// splice puts rows in the place of those from an index on.
func (r reply) splice(at int, rows []row) reply {
	for _, gone := range r.rows[at:] {
		r.size -= len(gone.text) + rowOverhead
	}
	r.rows = slices.Concat(r.rows[:at], rows)
	for i := at; i < len(r.rows); i++ {
		r.rows[i].text = strings.Clone(r.rows[i].text)
		r.size += len(r.rows[i].text) + rowOverhead
	}
	dropped := 0
	for ; r.size > mostReplyBytes && dropped < len(r.rows)-1; dropped++ {
		r.size -= len(r.rows[dropped].text) + rowOverhead
	}
	if dropped > 0 {
		r.rows = slices.Clone(r.rows[dropped:])
		r.rows[0].afterGap = true
		r.base = max(r.base-dropped, min(r.base, 1))
	}
	return r
}

// underNewPrompt is the reply of a turn that a further prompt has joined.
func (r reply) underNewPrompt() reply {
	r.base, r.lastLook = len(r.rows), 0
	return r
}

// withGap is the reply of a turn whose end was not seen.
func (r reply) withGap() reply {
	return r.splice(len(r.rows), []row{{isWork: true, afterGap: true}})
}

// block is one reply block, or as much of it as has no gap.
type block struct {
	text string
	// whole says that it has its first row, and isLast that no tool has been seen after it.
	whole, isLast bool
}

// blocks is the turn's reply blocks, and whether any row may be missing.
func (r reply) blocks() (blocks []block, gaps int) {
	for from := 0; from < len(r.rows); {
		first, to := &r.rows[from], from+1
		for to < len(r.rows) && !r.rows[to].opens && !r.rows[to].afterGap {
			to++
		}
		if first.afterGap {
			gaps++
		}
		if !first.isWork {
			lines := make([]string, 0, to-from)
			for _, each := range r.rows[from:to] {
				lines = append(lines, each.text)
			}
			blocks = append(blocks, block{strings.Join(lines, "\n"), first.opens, to == len(r.rows)})
		}
		from = to
	}
	return blocks, gaps
}

func (r reply) lastBlock() block {
	blocks, _ := r.blocks()
	if len(blocks) == 0 {
		return block{}
	}
	return blocks[len(blocks)-1]
}

// rowAboveLastBlock is the end of the reply block before the last. It is false if anything stands between the two.
func (r reply) rowAboveLastBlock() (text string, isAdjacent bool) {
	for i := len(r.rows) - 1; i > r.base && !r.rows[i].isWork && !r.rows[i].afterGap; i-- {
		if r.rows[i].opens {
			return r.rows[i-1].text, !r.rows[i-1].isWork
		}
	}
	return "", false
}

// full is all the reply blocks, with a blank line between. exact, if it is not empty, is the last of them as
// the agent reported it, which fills the gaps inside that block.
func (r reply) full(exact string) (text string, truncated bool) {
	blocks, gaps := r.blocks()
	if last := len(blocks) - 1; exact != "" && last >= 0 {
		words, first := shown.Words(exact), last
		for first > 0 && !blocks[first].whole && strings.Contains(words, shown.Words(blocks[first-1].text)) {
			first--
		}
		if strings.HasPrefix(words, shown.Words(blocks[first].text)) {
			gaps -= last - first
		}
		blocks = append(blocks[:first], block{text: exact})
	}
	texts := make([]string, len(blocks))
	for i := range blocks {
		texts[i] = blocks[i].text
	}
	return strings.Join(texts, "\n\n"), gaps > 0
}
