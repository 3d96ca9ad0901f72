package track

// What it takes for two frames to be shown to overlap. One short row, such as "}", comes up by chance.
const (
	fewestSharedRows  = 2
	fewestSharedBytes = 24
	// unsettledRows is how many of a reply's last rows can still be wrapped or rendered anew.
	unsettledRows = 2
)

// findOverlap places a frame's rows against the known ones: the frame's first shared rows end at the index at.
func (r reply) findOverlap(frame []row) (at, shared int, found bool) {
	last := pieceStart(r.rows, r.base)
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
	settled := settledEnd(known)
	// A frame can also reach further up than the known rows, when the box under it shrinks.
	for offset := len(known) - 1; offset > -len(frame); offset-- {
		from, above := max(offset, 0), max(-offset, 0)
		common := known[from:][:commonRows(known[from:], frame[above:])]
		switch {
		case from+len(common) < settled || !isEvidence(common):
		case occursTwice(common, known) || occursTwice(common, frame):
			return 0, 0, false
		case above > 0:
			return 0, 0, true
		default:
			return from + len(common), len(common), true
		}
	}
	return 0, 0, false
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

// isEvidence reports whether shared rows are more than chance. The opening of a reply is, however short, if more than one row is shared.
func isEvidence(shared []row) bool {
	rows, bytes := 0, int32(0)
	for _, each := range shared {
		if each.opens && !each.isWork && (len(shared) > 1 || each.width >= fewestSharedBytes) {
			return true
		}
		rows += min(int(each.width), 1)
		if bytes += each.width; rows >= fewestSharedRows && bytes >= fewestSharedBytes {
			return true
		}
	}
	return false
}

func occursTwice(part, rows []row) bool {
	count := 0
	for at := range len(rows) - len(part) + 1 {
		if commonRows(part, rows[at:]) == len(part) {
			if count++; count > 1 {
				return true
			}
		}
	}
	return false
}
