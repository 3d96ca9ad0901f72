package watch

import (
	"context"
	"strings"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
)

// Screen captures a session's pane now. Nothing of it is kept.
func (w *Watcher) Screen(ctx context.Context, id string, withStyles bool) (service.Screen, error) {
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
	if withStyles {
		shown.Rows = explained.Screen.Rows
	}
	return shown, nil
}
