package track

// What it takes for two frames to be shown to overlap. One short row, such as "}", comes up by chance.
const (
	fewestSharedRows  = 2
	fewestSharedBytes = 24
	// unsettledRows is how many of a reply's last rows can still be wrapped or rendered anew.
	unsettledRows = 2
)

// findOverlap places a frame's rows against the known ones: the frame's first shared rows end at the index at.
// It looks past the last gap too, as that may be no more than a frame caught in mid-repaint.
func (r reply) findOverlap(frame []row) (at, shared int, found bool) {
	last := pieceStart(r.rows, r.base)
	if last > r.base {
		before := pieceStart(r.rows[:last], r.base)
		if at, shared, found = overlap(r.rows[before:last], frame); found {
			return before + at, shared, true
		}
	}
	at, shared, found = overlap(r.rows[last:], frame)
	return last + at, shared, found
}

// pieceStart is where the last run of rows with no gap begins.
func pieceStart(rows []row, floor int) int {
	for i := len(rows) - 1; i > floor; i-- {
		if rows[i].afterGap {
			return i
		}
	}
	return floor
}

// overlap wants the frame to repeat the known rows to their end, in one way only. Where text repeats itself,
// nothing says how much of it has gone by.
func overlap(known, frame []row) (at, shared int, found bool) {
	settled, evidence := settledEnd(known), []row(nil)
	// A frame can also reach further up than the known rows, when the box under it shrinks.
	for offset := 1 - len(frame); offset < len(known); offset++ {
		from, above := max(offset, 0), max(-offset, 0)
		count := commonRows(known[from:], frame[above:])
		if from+count < settled || !isEvidence(known[from:from+count], frame[above:]) {
			continue
		}
		if found {
			return 0, 0, false
		}
		found = true
		evidence = known[from : from+count]
		at, shared = from+count, above+count
		if above > 0 && known[0].afterGap {
			at, shared = 0, 0
		}
	}
	if !found || occurrences(evidence, known) > 1 || occurrences(evidence, frame) > 1 {
		return 0, 0, false
	}
	if shared == 0 {
		frame[0].afterGap = true
	}
	return at, shared, true
}

// settledEnd leaves out the rows that a later frame can draw differently: a tool at work, and a reply's last.
func settledEnd(rows []row) int {
	end := len(rows)
	for end > 0 && rows[end-1].isWork {
		end--
	}
	if end == len(rows) {
		end -= unsettledRows
	}
	return end
}

func commonRows(a, b []row) int {
	count := 0
	for count < min(len(a), len(b)) && a[count].key == b[count].key && a[count].opens == b[count].opens {
		count++
	}
	return count
}

// isEvidence reports whether shared rows are more than chance. The opening of a reply is, however short.
func isEvidence(shared, frame []row) bool {
	rows, bytes := 0, int32(0)
	for i, each := range shared {
		if each.opens && !each.isWork && !frame[i].isWork {
			return true
		}
		rows += min(int(each.width), 1)
		if bytes += each.width; rows >= fewestSharedRows && bytes >= fewestSharedBytes {
			return true
		}
	}
	return false
}

// occurrences counts up to two places at which some rows stand among others.
func occurrences(part, rows []row) (count int) {
	for at := 0; at+len(part) <= len(rows) && count < 2; at++ {
		if commonRows(part, rows[at:]) == len(part) {
			count++
		}
	}
	return count
}
