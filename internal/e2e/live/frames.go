//go:build live

package live

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const sampleEvery = 200 * time.Millisecond

// sample is a line of a timeline.
type sample struct {
	Seconds float64 `json:"t"`
	Title   string  `json:"title"`
	Frame   string  `json:"frame,omitempty"`
	Same    bool    `json:"same,omitempty"`
}

// timeline is a pane's frames so far.
type timeline struct {
	start   time.Time
	samples []sample
	last    string
}

// record samples the pane until the test ends, and then saves the frames if they are wanted.
func (p *Pane) record() {
	frames := &timeline{start: time.Now()}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for p.sample(frames) {
			select {
			case <-time.After(sampleEvery):
			case <-p.t.Context().Done():
				p.sample(frames)
				return
			}
		}
	}()
	p.t.Cleanup(func() {
		<-stopped
		dir := os.Getenv("LIVE_FRAMES")
		if p.t.Failed() {
			p.t.Logf("pane %s last showed:\n%s", p.ID, strings.TrimRight(ansi.Strip(frames.last), "\n"))
		} else if dir == "" {
			return
		}
		if err := p.save(frames, dir); err != nil {
			p.t.Errorf("cannot save the frames: %v", err)
		}
	})
}

// sample adds a frame, or says that the pane is gone.
func (p *Pane) sample(frames *timeline) bool {
	out, err := p.Fleet.tmuxCommand("display-message", "-p", "-t", p.ID, "#{pane_title}", ";", "capture-pane", "-e", "-p", "-t", p.ID).Output()
	if err != nil {
		return false
	}
	title, frame, _ := strings.Cut(string(out), "\n")
	next := sample{Seconds: float64(time.Since(frames.start).Milliseconds()) / 1000, Title: title, Same: frame == frames.last}
	if !next.Same {
		next.Frame = frame
	}
	frames.samples = append(frames.samples, next)
	frames.last = frame
	return true
}

var unfitForNames = regexp.MustCompile(`[^\w.]+`)

// save writes into dir, or else into a new temporary folder.
func (p *Pane) save(frames *timeline, dir string) (err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "live-frames-"); err != nil {
			return err
		}
	}
	name := fmt.Sprint(p.t.Name(), "_", p.ID, "_", p.options.Agent, "_", p.options.Version)
	base := filepath.Join(dir, unfitForNames.ReplaceAllString(name, "-"))

	var packed bytes.Buffer
	lines := gzip.NewWriter(&packed)
	for _, sample := range frames.samples {
		if err := json.NewEncoder(lines).Encode(sample); err != nil {
			return err
		}
	}
	if err := errors.Join(lines.Close(), os.MkdirAll(dir, 0o700)); err != nil {
		return err
	}
	lastCase := fmt.Sprintf("# The last frame of %s. Add the values that it should give.\n---\n%s",
		p.t.Name(), strings.ReplaceAll(frames.last, "\x1b", "␛"))
	p.t.Logf("the frames of pane %s:\n%s.jsonl.gz\n%[2]s.case", p.ID, base)
	return errors.Join(os.WriteFile(base+".jsonl.gz", packed.Bytes(), 0o600), os.WriteFile(base+".case", []byte(lastCase), 0o600))
}
