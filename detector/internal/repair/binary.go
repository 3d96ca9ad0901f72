package repair

import "bytes"

// IsContainer reports the signature of a format that can hold a capture's own bytes, unpacked.
func IsContainer(data []byte) bool {
	const tarMark = 257
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\x89PNG\r\n")) ||
		len(data) > tarMark && data[tarMark-1] == 0 && bytes.HasPrefix(data[tarMark:], []byte("ustar"))
}

// IsBinary reports data that no terminal or capture tool wrote, by a look at each end. Bytes that are not
// UTF-8 do not count, since text in another encoding is still text.
func IsBinary(data []byte) bool {
	const sample = 1 << 10
	return bytes.HasPrefix(data, []byte("%PDF-")) || // it can be all ASCII
		bytes.HasPrefix(data, []byte("GIF87a")) || bytes.HasPrefix(data, []byte("GIF89a")) || // a drawing has few controls
		hasManyControls(data[:min(len(data), sample)]) || hasManyControls(data[max(0, len(data)-sample):])
}

// hasManyControls counts the control characters that text has no use for. Of packed data, 9% is those.
func hasManyControls(data []byte) bool {
	const fewest, oneIn, shiftIn = 3, 32, 0x0f
	count := 0
	for _, b := range data {
		if b < '\a' || b > shiftIn && b < ' ' && b != esc {
			count++
		}
	}
	return count >= max(fewest, len(data)/oneIn)
}
