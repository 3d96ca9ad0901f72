package screen

// Color is a palette number or an RGB value. Zero is the terminal's default.
type Color uint32

const (
	isPalette Color = 1 << 24
	isRGB     Color = 1 << 25
)

func paletteColor(index int) Color { return isPalette | Color(index&0xff) }

func rgbColor(r, g, b int) Color { return isRGB | Color(r&0xff)<<16 | Color(g&0xff)<<8 | Color(b&0xff) }

// The first 16 colours are the user's to choose. These are typical values, with 7 and 8 as the greys.
var basicColors = [16]uint32{
	0x000000, 0xcd3131, 0x0dbc79, 0xe5e510, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xc0c0c0,
	0x666666, 0xf14c4c, 0x23d18b, 0xf5f543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff,
}

var cubeLevels = [6]uint32{0, 95, 135, 175, 215, 255}

// RGB is the colour's value as 0xRRGGBB, however the capture spelled it. It is 0 for the default.
func (c Color) RGB() uint32 {
	index := uint32(c & 0xff)
	switch {
	case c&isPalette == 0:
		return uint32(c & 0xffffff)
	case index < 16:
		return basicColors[index]
	case index < 232:
		index -= 16
		return cubeLevels[index/36]<<16 | cubeLevels[index/6%6]<<8 | cubeLevels[index%6]
	default:
		return (8 + 10*(index-232)) * 0x010101
	}
}

// Extended reports a colour beyond the sixteen that have codes of their own.
func (c Color) Extended() bool { return c&isRGB != 0 || int(c&0xff) >= len(basicColors) }

// Tinted reports whether the colour has a hue.
func (c Color) Tinted() bool {
	const tolerance = 24
	low, high := c.channelRange()
	return high-low > tolerance
}

// Grey reports whether the colour is a grey well apart from both black and white.
func (c Color) Grey() bool {
	low, high := c.channelRange()
	return low >= 0x40 && high <= 0xc8 && !c.Tinted()
}

func (c Color) channelRange() (low, high uint32) {
	rgb := c.RGB()
	r, g, b := rgb>>16, rgb>>8&0xff, rgb&0xff
	return min(r, g, b), max(r, g, b)
}
