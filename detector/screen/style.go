package screen

import "strconv"

// Style is how a piece of text is drawn. The zero value is the terminal's default.
type Style struct {
	FG, BG Color
	Attrs  Attr
}

// Attr is a set of text attributes.
type Attr uint32

// Each attribute's bit is its SGR number.
const (
	Bold      Attr = 1 << 1
	Faint     Attr = 1 << 2
	Italic    Attr = 1 << 3
	Underline Attr = 1 << 4
	Reverse   Attr = 1 << 7
	Strike    Attr = 1 << 9
)

// Has reports whether the style has any of the attributes.
func (s Style) Has(attrs Attr) bool { return s.Attrs&attrs != 0 }

// Muted reports faint or grey text, which is how agents draw what is not content.
func (s Style) Muted() bool { return s.Has(Faint) || s.FG.Grey() }

// apply obeys the parameters of one SGR escape, such as "0;2" or "38:2::1:2:3".
func (s *Style) apply(params []byte) {
	for at := 0; at <= len(params); {
		var code int
		code, at = number(params, at)
		switch {
		case code == 38:
			s.FG, at = extendedColor(params, at)
		case code == 48:
			s.BG, at = extendedColor(params, at)
		case code == 58: // the underline's colour, which nothing reads
			_, at = extendedColor(params, at)
		case code == 4 && afterColon(params, at):
			var shape int
			if shape, at = number(params, at); shape == 0 {
				code = 24
			}
			s.applyCode(code)
		default:
			s.applyCode(code)
		}
		for afterColon(params, at) {
			_, at = number(params, at)
		}
	}
}

func (s *Style) applyCode(code int) {
	switch {
	case code == 39:
		s.FG = 0
	case code == 49:
		s.BG = 0
	case code == 0:
		*s = Style{}
	case code <= 9:
		s.Attrs |= 1 << code
	case code == 22:
		s.Attrs &^= Bold | Faint
	case code >= 23 && code <= 29:
		s.Attrs &^= 1 << (code - 20)
	case code >= 30 && code <= 37:
		s.FG = paletteColor(code - 30)
	case code >= 40 && code <= 47:
		s.BG = paletteColor(code - 40)
	case code >= 90 && code <= 97:
		s.FG = paletteColor(code - 90 + 8)
	case code >= 100 && code <= 107:
		s.BG = paletteColor(code - 100 + 8)
	}
}

// extendedColor reads what follows a 38, 48 or 58.
func extendedColor(params []byte, at int) (color Color, next int) {
	colons := afterColon(params, at)
	space, at := number(params, at)
	switch space {
	case 5:
		index, at := number(params, at)
		return paletteColor(index), at
	case 2:
		r, at := number(params, at)
		g, at := number(params, at)
		b, at := number(params, at)
		if colons && afterColon(params, at) { // the first of four was a colour space
			r, g = g, b
			b, at = number(params, at)
		}
		return rgbColor(r, g, b), at
	}
	return 0, at
}

// maxNumber keeps a parameter from overflowing. It is past any screen's size.
const maxNumber = 1 << 16

// number reads the parameter at an offset, and returns the offset past its separator.
func number(params []byte, at int) (value, next int) {
	for ; at < len(params) && params[at]-'0' <= 9; at++ {
		value = min(value*10+int(params[at]-'0'), maxNumber)
	}
	return value, at + 1
}

func afterColon(params []byte, at int) bool { return at <= len(params) && params[at-1] == ':' }

// appendSGR appends the escape that selects the style, whatever came before.
func (s Style) appendSGR(out []byte) []byte {
	out = append(out, "\x1b[0"...)
	for code := byte(1); code <= 9; code++ {
		if s.Has(1 << code) {
			out = append(out, ';', '0'+code)
		}
	}
	out = s.FG.appendParams(out, ";38")
	out = s.BG.appendParams(out, ";48")
	return append(out, 'm')
}

func (c Color) appendParams(out []byte, layer string) []byte {
	switch {
	case c&isPalette != 0:
		out = append(append(out, layer...), ";5;"...)
		out = strconv.AppendUint(out, uint64(c&0xff), 10)
	case c&isRGB != 0:
		out = append(append(out, layer...), ";2"...)
		for shift := 16; shift >= 0; shift -= 8 {
			out = strconv.AppendUint(append(out, ';'), uint64(c>>shift&0xff), 10)
		}
	}
	return out
}
