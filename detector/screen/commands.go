package screen

import "github.com/clipperhouse/displaywidth"

// obey carries out an escape that changes what the screen shows, and ignores the rest, queries included.
func (t *terminal) obey(seq escape) {
	switch {
	case !seq.csi:
		t.obeyShort(seq.final)
	case seq.final == 'h' || seq.final == 'l':
		t.setModes(seq.params, seq.final == 'h')
	case seq.private():
	case seq.final == 'm':
		t.style.apply(seq.params)
	default:
		first, next := number(seq.params, 0)
		second, _ := number(seq.params, next)
		if !t.move(seq.final, max(first, 1), max(second, 1)) {
			t.edit(seq.final, first, second)
		}
	}
}

func (t *terminal) obeyShort(final byte) {
	switch final {
	case '7':
		t.saved = t.cursor
	case '8':
		t.cursor = t.saved
	case 'D':
		t.lineFeed()
	case 'E':
		t.col = 0
		t.lineFeed()
	case 'M':
		if t.row == t.top {
			t.grid.scroll(t.top, t.bottom, -1)
		} else {
			t.row = max(t.row-1, 0)
		}
	case 'c':
		t.reset()
	}
}

// move reports whether the final byte is a cursor movement.
func (t *terminal) move(final byte, first, second int) bool {
	switch final {
	case 'A':
		t.moveRows(-first)
	case 'B', 'e':
		t.moveRows(first)
	case 'C', 'a':
		t.col += first
	case 'D':
		t.col -= first
	case 'E':
		t.col = 0
		t.moveRows(first)
	case 'F':
		t.col = 0
		t.moveRows(-first)
	case 'G', '`':
		t.col = first - 1
	case 'H', 'f':
		t.col = second - 1
		t.moveToRow(first - 1)
	case 'd':
		t.moveToRow(first - 1)
	case 'I':
		t.col = (t.col/tabWidth + first) * tabWidth
	case 'Z':
		t.col = ((t.col+tabWidth-1)/tabWidth - first) * tabWidth
	default:
		return false
	}
	t.col = min(max(t.col, 0), t.cols-1)
	return true
}

// moveRows stops at the edge of the scroll region, unless the cursor is already beyond that edge.
func (t *terminal) moveRows(count int) {
	top, bottom := t.top, t.bottom
	if t.row < top {
		top = 0
	}
	if t.row >= bottom {
		bottom = t.rows
	}
	t.row = min(max(t.row+count, top), bottom-1)
}

func (t *terminal) moveToRow(row int) {
	if t.originMode {
		row = min(t.top+row, t.bottom-1)
	}
	t.row = min(row, t.rows-1)
}

func (t *terminal) edit(final byte, first, second int) {
	line, count := t.grid.line(t.row), max(first, 1)
	inRegion := t.row >= t.top && t.row < t.bottom
	switch {
	case final == 'J':
		t.eraseInScreen(first)
	case final == 'K':
		t.eraseInLine(first)
	case final == 'X':
		line.erase(t.col, t.col+count)
	case final == '@':
		line.insert(t.col, count, t.cols)
	case final == 'P':
		line.delete(t.col, count)
	case final == 'L' && inRegion:
		t.grid.scroll(t.row, t.bottom, -count)
		t.col = 0
	case final == 'M' && inRegion:
		t.grid.scroll(t.row, t.bottom, count)
		t.col = 0
	case final == 'S':
		t.grid.scroll(t.top, t.bottom, count)
	case final == 'T':
		t.grid.scroll(t.top, t.bottom, -count)
	case final == 'b':
		t.repeat(count)
	case final == 'r':
		t.setRegion(count-1, second)
	case final == 's':
		t.saved = t.cursor
	case final == 'u':
		t.cursor = t.saved
	}
}

// The parameter of an erase.
const (
	toEnd = iota
	fromStart
	whole
)

func (t *terminal) eraseInLine(part int) {
	switch line := t.grid.line(t.row); part {
	case toEnd:
		line.erase(t.col, t.cols)
	case fromStart:
		line.erase(0, t.col+1)
	case whole:
		line.erase(0, t.cols)
	}
}

func (t *terminal) eraseInScreen(part int) {
	t.eraseInLine(part)
	if part == toEnd || part == whole {
		t.grid.eraseRows(t.row+1, t.rows)
	}
	if part == fromStart || part == whole {
		t.grid.eraseRows(0, t.row)
	}
}

// repeat stops at the right edge, as tmux does, which also bounds the work that a few bytes can ask for.
func (t *terminal) repeat(count int) {
	if t.lastChar == 0 {
		return
	}
	width := max(displaywidth.Rune(t.lastChar), 1)
	count = min(count, (t.cols-t.col)/width)
	if count == 0 {
		return
	}
	line, end := t.grid.line(t.row), t.col+count*width
	if t.inserting {
		line.insert(t.col, count*width, t.cols)
	}
	line.split(end)
	line.put(t.col, cell{t.lastChar, t.style}, width)
	line.extend(end)
	for cells, done := (*line)[t.col:end], width; done < len(cells); done *= 2 {
		copy(cells[done:], cells[:done])
	}
	t.col = end
}

func (t *terminal) setRegion(top, bottom int) {
	if bottom == 0 || bottom > t.rows {
		bottom = t.rows
	}
	if top < bottom-1 {
		t.top, t.bottom, t.col = top, bottom, 0
		t.moveToRow(0)
	}
}

func (t *terminal) setModes(params []byte, on bool) {
	if string(params) == "4" {
		t.inserting = on
	}
	if len(params) == 0 || params[0] != '?' {
		return
	}
	for at := 1; at < len(params); {
		var mode int
		switch mode, at = number(params, at); mode {
		case 6:
			t.originMode, t.col = on, 0
			t.moveToRow(0)
		case 7:
			t.noWrap = !on
		case 47, 1047, 1049:
			t.useAlternate(on, mode == 1049)
		}
	}
}

func (t *terminal) useAlternate(on, withCursor bool) {
	switch {
	case on && t.grid == t.main:
		t.grid, t.savedOnMain = t.alternate, t.cursor
		t.grid.eraseRows(0, t.rows)
	case !on && t.grid == t.alternate:
		t.grid = t.main
		if withCursor {
			t.cursor = t.savedOnMain
		}
	}
}
