package record

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
)

const (
	// longestLine is the most that one line may cost. A longer one is skipped: it is a tool's output or an image.
	longestLine = 8 << 20
	// A file is first read from so far before its end, and then from further back until that has the start of a turn.
	firstTail, longestTail = 2 << 20, 128 << 20
)

// lineReader is one agent's way to read a file with a JSON record on each line.
type lineReader interface {
	// take skips whatever it does not know.
	take(line []byte)
	read() *conversation
}

// lineFile follows one such file, and reads only what is new.
type lineFile struct {
	mu     sync.Mutex
	reader lineReader
	seen   fs.FileInfo
	// offset is the start of the first line that has not been taken, unless isInLongLine.
	offset       int64
	isInLongLine bool
}

// read returns the file's conversation as it stands. It is false if there is no such file.
func (f *lineFile) read(path string, newReader func() lineReader) (conversation, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if now, err := os.Stat(path); err == nil && f.seen != nil && os.SameFile(now, f.seen) && now.Size() == f.seen.Size() {
		return *f.reader.read(), true
	}
	file, info, err := openRegular(path)
	if err != nil {
		return conversation{}, false
	}
	defer file.Close()
	if f.seen != nil && os.SameFile(info, f.seen) && info.Size() >= f.offset && info.Size()-f.offset < longestTail {
		f.takeLines(file, info.Size())
	} else {
		f.start(file, info.Size(), newReader)
	}
	f.seen = info
	return *f.reader.read(), true
}

func (f *lineFile) start(file *os.File, size int64, newReader func() lineReader) {
	for tail := int64(firstTail); ; tail *= 8 {
		f.reader, f.offset, f.isInLongLine = newReader(), max(0, size-tail), tail < size
		if f.offset > 0 {
			f.reader.take(firstLine(file)) // which can say whose the file is
		}
		if f.takeLines(file, size); len(f.reader.read().turns) > 0 || tail >= min(size, longestTail) {
			return
		}
	}
}

func (f *lineFile) takeLines(file *os.File, size int64) {
	lines := bufio.NewReaderSize(io.NewSectionReader(file, f.offset, size-f.offset), int(min(size-f.offset, 64<<10)))
	var line []byte
	for {
		piece, err := lines.ReadSlice('\n')
		if f.isInLongLine = f.isInLongLine || len(line)+len(piece) > longestLine; f.isInLongLine {
			f.offset, line = f.offset+int64(len(line)+len(piece)), line[:0]
		} else {
			line = append(line, piece...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil: // half a line is left for the next reading
			return
		case f.isInLongLine:
			f.isInLongLine = false
		default:
			f.reader.take(line)
			f.offset, line = f.offset+int64(len(line)), line[:0]
		}
	}
}

// firstLine is empty if it is not whole yet, or too long.
func firstLine(file *os.File) []byte {
	const longest = 1 << 20
	line, _ := bufio.NewReader(io.NewSectionReader(file, 0, longest)).ReadBytes('\n')
	if !bytes.HasSuffix(line, []byte("\n")) {
		return nil
	}
	return line
}
