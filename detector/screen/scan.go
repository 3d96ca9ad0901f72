package screen

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

const (
	del = 0x7f
	// latin1Lead opens the UTF-8 of both the no-break space and the C1 controls.
	latin1Lead = 0xc2
	tabWidth   = 8
	// maxPadding bounds the spaces that tabs and cursor-forward escapes stand for in one Read, so that a
	// small capture cannot grow into a large screen.
	maxPadding = 512 << 10
)

// scan fills the text, run and row buffers. A style carries over from row to row, as tmux expects.
// It gives up, and returns false, if the data needs more than maxPadding.
func (s *Screen) scan(data []byte, style Style) bool {
	s.text = s.text[:0]
	s.ends = s.ends[:0]
	s.runs = append(s.runs[:0], run{0, style})
	s.padding = 0
	s.MovesCursor = false
	rowStart := 0
	for at := 0; at < len(data) && s.padding <= maxPadding; {
		if data[at] >= ' ' {
			if at = s.copyPlain(data, at); at == len(data) {
				break
			}
		}
		switch data[at] {
		case esc:
			if color, size := foreground(data[at:]); size > 0 {
				style.FG = color
				s.setStyle(len(s.text)-rowStart, style)
				at += size
				continue
			}
			var seq escape
			seq, at = parseEscape(data, at)
			if seq.isSGR() {
				style.apply(seq.params)
				s.setStyle(len(s.text)-rowStart, style)
			} else {
				s.noteEscape(seq, len(s.text)-rowStart)
			}
			continue
		case '\n':
			s.ends = append(s.ends, rowEnd{len(s.text), len(s.runs)})
			s.runs = append(s.runs, run{0, style})
			rowStart = len(s.text)
		case '\t':
			s.pad(len(s.text)-rowStart, tabWidth-(len(s.text)-rowStart)%tabWidth)
		case latin1Lead:
			at += s.appendLatin1(data[at:])
		}
		at++
	}
	s.ends = append(s.ends, rowEnd{len(s.text), len(s.runs)})
	return s.padding <= maxPadding
}

// copyPlain adds text up to the next byte that is not copied as it is, and returns that byte's offset. It
// copies eight bytes before it tests them, as most text between two escapes is too short to be worth a call.
func (s *Screen) copyPlain(data []byte, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	rest, size := data[at:], len(s.text)
	if cap(s.text)-size < len(rest) {
		s.text = slices.Grow(s.text, len(rest))
	}
	room, count := s.text[size:size+len(rest)], 0
	for ; count+8 <= len(rest); count += 8 {
		word := binary.LittleEndian.Uint64(rest[count:])
		binary.LittleEndian.PutUint64(room[count:], word)
		isDel, isLead := word^(ones*del), word^(ones*latin1Lead)
		if found := ((word-ones*' ')&^word | (isDel-ones)&^isDel | (isLead-ones)&^isLead) & highs; found != 0 {
			count += bits.TrailingZeros64(found) / 8
			break
		}
	}
	for ; count < len(rest) && rest[count] >= ' ' && rest[count] != del && rest[count] != latin1Lead; count++ {
		room[count] = rest[count]
	}
	s.text = s.text[:size+count]
	return at + count
}

func (s *Screen) setStyle(offset int, style Style) {
	if last := &s.runs[len(s.runs)-1]; last.start == offset {
		last.style = style
	} else if last.style != style {
		s.runs = append(s.runs, run{offset, style})
	}
}

// noteEscape handles what is not an SGR. Some serializers write a run of spaces as "cursor forward".
func (s *Screen) noteEscape(seq escape, offset int) {
	if seq.csi && seq.final == 'C' && !seq.private() {
		count, _ := number(seq.params, 0)
		s.pad(offset, count)
	}
	// Going home before any text is how a tool starts to paint a whole screen.
	if seq.movesCursor() && len(s.text) > 0 {
		s.MovesCursor = true
	}
}

// pad adds spaces at an offset in the row. Past the widest screen, one stands for any number.
func (s *Screen) pad(offset, count int) {
	count = max(min(count, MaxSize*utf8.UTFMax-offset, MaxSize), 1)
	s.padding += count - 1
	for range count {
		s.text = append(s.text, ' ')
	}
}

// appendLatin1 handles a character from U+0080 to U+00BF, and returns how many bytes follow its first.
func (s *Screen) appendLatin1(data []byte) int {
	switch {
	case len(data) < 2 || data[1] < 0x80 || data[1] > 0xbf:
		return 0
	case data[1] == 0xa0:
		s.text = append(s.text, ' ')
	case data[1] > 0xa0:
		s.text = append(s.text, data[:2]...)
	}
	return 1
}

// styleAfter is the style that the data leaves in force.
func styleAfter(data []byte) Style {
	var style Style
	for {
		at := bytes.IndexByte(data, esc)
		if at < 0 {
			return style
		}
		seq, next := parseEscape(data, at)
		if seq.isSGR() {
			style.apply(seq.params)
		}
		data = data[next:]
	}
}
