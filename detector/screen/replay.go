package screen

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

// MaxSize is the most columns, and the most rows, that Replay draws on.
const MaxSize = 1000

// Bounds on characters made of several runes, so that a stream of combining marks cannot take much memory.
const (
	maxClusterBytes = 40
	maxClusters     = 1 << 14
)

const joiner = "\u200d"

// Replay plays a raw PTY stream on a screen of the given size, clamped to between 1 and MaxSize, and
// returns what that screen shows in the end as a capture with styles.
func Replay(stream []byte, cols, rows int) []byte {
	t := terminal{cols: min(max(cols, 1), MaxSize), rows: min(max(rows, 1), MaxSize)}
	t.main, t.alternate = newGrid(t.rows), newGrid(t.rows)
	t.reset()
	for at := 0; at < len(stream); {
		switch b := stream[at]; {
		case b == esc:
			var seq escape
			seq, at = parseEscape(stream, at)
			t.obey(seq)
		case b < ' ' || b == del:
			t.control(b)
			at++
		case b < utf8.RuneSelf:
			t.print(rune(b), 1)
			at++
		default:
			char, size := utf8.DecodeRune(stream[at:])
			if size > 1 && char >= 0xa0 {
				t.printUnicode(char)
			}
			at += size
		}
	}
	return t.grid.capture(t.clusters)
}

type cursor struct {
	// col equals the width after a character is written in the last column, until the next one wraps.
	col, row int
	style    Style
}

type terminal struct {
	cursor
	cols, rows            int
	grid, main, alternate *grid
	saved, savedOnMain    cursor
	top, bottom           int // the scroll region, [top, bottom)
	noWrap, inserting     bool
	originMode            bool
	lastChar              rune
	joining               bool // the last rune was a zero-width joiner
	clusters              []string
	clusterChars          map[string]rune
}

func (t *terminal) reset() {
	t.cursor, t.saved = cursor{}, cursor{}
	t.grid, t.top, t.bottom = t.main, 0, t.rows
	t.noWrap, t.inserting, t.originMode = false, false, false
	t.grid.eraseRows(0, t.rows)
}

func (t *terminal) control(b byte) {
	switch b {
	case '\n', '\v', '\f':
		t.lineFeed()
	case '\r':
		t.col = 0
	case '\b':
		t.col = max(t.col-1, 0)
	case '\t':
		t.col = max(t.col, min(t.col+tabWidth-t.col%tabWidth, t.cols-1))
	}
}

func (t *terminal) lineFeed() {
	if t.row == t.bottom-1 {
		t.grid.scroll(t.top, t.bottom, 1)
	} else if t.row < t.rows-1 {
		t.row++
	}
}

func (t *terminal) print(char rune, width int) {
	if width > t.cols {
		return
	}
	if t.col+width > t.cols {
		if t.noWrap {
			t.col = t.cols - width
		} else {
			t.col = 0
			t.lineFeed()
		}
	}
	line := t.grid.line(t.row)
	if t.inserting {
		line.insert(t.col, width, t.cols)
	}
	line.put(t.col, cell{char, t.style}, width)
	t.col += width
	t.lastChar, t.joining = char, false
}

func (t *terminal) printUnicode(char rune) {
	const firstSkinTone, lastSkinTone = 0x1f3fb, 0x1f3ff
	width := displaywidth.Rune(char)
	if width == 0 || t.joining || char >= firstSkinTone && char <= lastSkinTone {
		t.combine(char)
	} else {
		t.print(char, width)
	}
}

// combine adds a rune to the character left of the cursor.
func (t *terminal) combine(mark rune) {
	line, col := *t.grid.line(t.row), t.col-1
	if col > 0 && col < len(line) && line[col].char == wideTail {
		col--
	}
	t.joining = false
	if col < 0 || col >= len(line) || line[col].char == 0 {
		return
	}
	base := string(line[col].char)
	if line[col].char < wideTail {
		base = t.clusters[clusterIndex(line[col].char)]
	}
	cluster := base + string(mark)
	t.joining = strings.HasSuffix(cluster, joiner)
	char, known := t.clusterChars[cluster]
	if !known {
		if len(cluster) > maxClusterBytes || len(t.clusters) == maxClusters {
			return
		}
		if t.clusterChars == nil {
			t.clusterChars = map[string]rune{}
		}
		char = wideTail - 1 - rune(len(t.clusters)) //nolint:gosec // At most maxClusters.
		t.clusters, t.clusterChars[cluster] = append(t.clusters, cluster), char
	}
	line[col].char = char
}
