package watch

import (
	"bytes"
	"context"
	"strings"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
)

// ScreenOptions asks for more than a screen's text.
type ScreenOptions struct {
	Styles bool
	// History adds rows that have scrolled off, up to mostScreenRows in all.
	History bool
}

const mostScreenRows = 300

// Screen captures a session's pane now. Nothing of it is kept.
func (w *Watcher) Screen(ctx context.Context, id string, opts ScreenOptions) (service.Screen, error) {
	session, err := w.sessions.Find(ctx, id, 0)
	if err != nil {
		return service.Screen{}, err
	}
	pane, err := w.Pane(session)
	if err != nil {
		return service.Screen{}, err
	}
	capture, err := pane.Capture(ctx)
	if err != nil {
		return service.Screen{}, err
	}
	if opts.History && capture.HasHistory {
		if taller := pane.captureHistory(ctx); taller != nil {
			rows := bytes.SplitAfter(taller.Screen, []byte("\n"))
			capture.Screen = bytes.Join(rows[max(0, len(rows)-mostScreenRows):], nil)
		}
	}
	explained, err := detector.Classify(capture.Screen, detector.Options{Explain: true})
	if err != nil {
		return service.Screen{}, ErrUnread
	}
	var text strings.Builder
	for _, row := range explained.Screen.Rows {
		for _, span := range row {
			text.WriteString(span.Text)
		}
		text.WriteByte('\n')
	}
	shown := service.Screen{Text: strings.TrimRight(text.String(), " \n")}
	if opts.Styles {
		shown.Rows = explained.Screen.Rows
	}
	return shown, nil
}
