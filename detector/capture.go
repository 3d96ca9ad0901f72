package detector

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/repair"
	"github.com/panesense/panesense/detector/screen"
)

// The errors of [Classify] and [Observe]. Each names the cause and the cure, and none holds pane text.
var (
	ErrNoLineEnds = errors.New("the capture's rows have been joined into one, as curl -d does: " +
		"send it with curl --data-binary, and quote any shell variable that holds it")
	ErrRawStream = errors.New("the capture moves the cursor, so it is a raw PTY stream: send it as a file, and " +
		"give the terminal's size as cols and rows, or send the output of tmux capture-pane -e -p")
	ErrPastedStream = errors.New("this raw PTY stream has lost its carriage returns, as it does when it is pasted into a text box, " +
		"and cannot be replayed without them: open it or send it as a file, with curl --data-binary @FILE")
	ErrNotText = errors.New("this is not a text capture, but a picture, an archive or other binary data: " +
		"send the pane's text, as tmux capture-pane -e -p prints it")
	ErrSize = fmt.Errorf("cols and rows go together, each from 1 to %d: "+
		"give the terminal's size for a raw PTY stream, and neither for a capture", screen.MaxSize)
)

// load repairs the input and finds its layout.
func (r *reading) load(input []byte) error {
	if cols, rows := r.opts.Cols, r.opts.Rows; (cols != 0 || rows != 0) && (min(cols, rows) < 1 || max(cols, rows) > screen.MaxSize) {
		return ErrSize
	}
	if repair.IsContainer(input) {
		return ErrNotText
	}
	var text []byte
	var err error
	text, r.repaired = repair.Encoding(input)
	r.choice = choice{}
	if r.opts.Cols == 0 {
		err = r.loadCapture(text)
	} else {
		err = r.loadSized(text)
	}
	// A live screen is believed over stray control characters, such as a log file's padding.
	if r.certainty < judge.Certain && repair.IsBinary(text) {
		return ErrNotText
	}
	return err
}

// loadSized replays a raw stream. An ordinary capture that comes with a size is read as it is, since a
// replay would start each of its rows where the last one ended.
func (r *reading) loadSized(text []byte) error {
	// manySteps is more than a program takes that never returns to the left margin.
	const manySteps = 8
	survey := screen.SurveyOf(repair.LineEnds(text))
	hasReturns := bytes.IndexByte(text, '\r') >= 0
	// A tool may have added a last line end.
	feedsOnly := !hasReturns && bytes.IndexByte(bytes.TrimRight(text, "\n"), '\n') >= 0
	switch {
	case survey.Moves == 0 && (!survey.Edits || feedsOnly):
		return r.loadCapture(text)
	case feedsOnly:
		// A program that paints a screen once goes home first, and moves no more.
		if r.read(text); survey.Moves > 1 || r.screen.MovesCursor {
			return ErrPastedStream
		}
		return nil
	case !hasReturns && survey.Steps >= manySteps:
		return ErrNoLineEnds
	}
	r.read(screen.Replay(text, r.opts.Cols, r.opts.Rows))
	return nil
}

func (r *reading) loadCapture(text []byte) error {
	capture := repair.LineEnds(text)
	r.read(capture)
	if stream := r.readWrittenEscapes(capture); stream != nil {
		r.repaired = true
		if r.opts.Cols == 0 {
			return ErrRawStream
		}
		return r.loadSized(stream)
	}
	switch {
	case r.screen.MovesCursor && bytes.IndexByte(capture, '\x1b') >= 0:
		return ErrRawStream
	case r.rowsAreJoined():
		return ErrNoLineEnds
	}
	return nil
}
