package screen

import (
	"slices"
	"unicode/utf8"
)

// cell is one column of a grid. The zero value is blank.
type cell struct {
	// char is a rune, wideTail, or below that an index into the terminal's clusters.
	char  rune
	style Style
}

// wideTail fills the second column of a wide character.
const wideTail rune = -1

// line holds cells up to the last one written, so that an empty line costs nothing to keep or to erase.
type line []cell

// grid is the cells of one screen.
type grid struct {
	lines []line
	// order maps a row to its line. Scrolling moves these small numbers and not the lines.
	order, spare []uint16
}

func newGrid(rows int) *grid {
	g := &grid{lines: make([]line, rows), order: make([]uint16, rows)}
	for row := range g.order {
		g.order[row] = uint16(row)
	}
	return g
}

func (g *grid) line(row int) *line { return &g.lines[g.order[row]] }

// eraseRows blanks the rows in [from, to).
func (g *grid) eraseRows(from, to int) {
	for _, index := range g.order[from:to] {
		g.lines[index] = g.lines[index][:0]
	}
}

// scroll moves the rows in [from, to) up by count, or down if it is negative.
func (g *grid) scroll(from, to, count int) {
	region := g.order[from:to]
	if count >= 0 {
		count = min(count, len(region))
		g.eraseRows(from, from+count)
	} else {
		count = max(len(region)+count, 0)
		g.eraseRows(from+count, to)
	}
	g.spare = append(g.spare[:0], region[:count]...)
	copy(region[copy(region, region[count:]):], g.spare)
}

func (l *line) extend(width int) {
	if had := len(*l); had < width {
		*l = slices.Grow(*l, width-had)[:width]
		clear((*l)[had:])
	}
}

// split blanks a wide character that lies across the left edge of a column.
func (l *line) split(col int) {
	if col > 0 && col < len(*l) && (*l)[col].char == wideTail {
		(*l)[col-1], (*l)[col] = cell{}, cell{}
	}
}

func (l *line) put(col int, c cell, width int) {
	l.split(col)
	l.split(col + width)
	l.extend(col + width)
	(*l)[col] = c
	if width == 2 {
		(*l)[col+1] = cell{wideTail, c.style}
	}
}

// erase blanks the columns in [from, to).
func (l *line) erase(from, to int) {
	l.split(from)
	l.split(to)
	if to >= len(*l) {
		*l = (*l)[:min(from, len(*l))]
	} else {
		clear((*l)[from:to])
	}
}

func (l *line) insert(col, count, cols int) {
	if col >= len(*l) {
		return
	}
	count = min(count, cols-col)
	l.split(col)
	l.split(cols - count)
	l.extend(min(len(*l)+count, cols))
	copy((*l)[col+count:], (*l)[col:])
	clear((*l)[col : col+count])
}

func (l *line) delete(col, count int) {
	if col < len(*l) {
		end := min(col+count, len(*l))
		l.split(col)
		l.split(end)
		*l = slices.Delete(*l, col, end)
	}
}

// capture prints the grid as a capture tool would.
func (g *grid) capture(clusters []string) []byte {
	var out []byte
	var style Style
	for row := range g.order {
		for _, c := range *g.line(row) {
			if c.style != style {
				style = c.style
				out = style.appendSGR(out)
			}
			switch {
			case c.char == 0:
				out = append(out, ' ')
			case c.char > 0:
				out = utf8.AppendRune(out, c.char)
			case c.char < wideTail:
				out = append(out, clusters[clusterIndex(c.char)]...)
			}
		}
		if style != (Style{}) {
			style = Style{}
			out = style.appendSGR(out)
		}
		out = append(out, '\n')
	}
	return out
}

func clusterIndex(char rune) int { return int(wideTail - 1 - char) }
