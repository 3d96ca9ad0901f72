// Package corpus gives tests the labelled frames and turns that were recorded from the real agents, and
// judges a verdict against its labels. README.md describes the sets and their layout.
package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"
)

// Set is labelled frames and timelines.
type Set struct {
	Cases     []Case
	Timelines []Timeline
}

// Capture is how a frame was taken.
type Capture string

// The kinds of capture.
const (
	Styled     Capture = "ansi"       // the visible pane, with its styles
	Plain      Capture = "plain"      // the same without styles
	Scrollback Capture = "scrollback" // with its styles and its history
	Stream     Capture = "stream"     // the raw bytes that the agent wrote to its terminal
)

// Case is one frame, and what its verdict must say.
type Case struct {
	// Name is its folder and its id, such as "recorded/2.1.358/success-a-short".
	Name    string  `json:"id"`
	File    string  `json:"file"`
	Capture Capture `json:"capture"`
	// Version is the agent's, and Title the pane's. A written case has neither, and no size.
	Version string `json:"version"`
	Title   string `json:"title"`
	Cols    int    `json:"cols"`
	Rows    int    `json:"rows"`
	Expect  Labels `json:"expect"`
	Frame   []byte `json:"-"`
}

// StreamSize is the size to give with the frame: the terminal's for a raw stream, and none for a capture.
func (c *Case) StreamSize() (cols, rows int) {
	if c.Capture != Stream {
		return 0, 0
	}
	return c.Cols, c.Rows
}

// Timeline is a pane sampled over time, and the turns that truly ended in it.
type Timeline struct {
	// Name is its file, such as "edges/timelines/mcp_h.jsonl.gz".
	Name    string    `json:"file"`
	Version string    `json:"version"`
	Samples []Sample  `json:"-"`
	Ends    []TurnEnd `json:"-"`
}

// Sample is one look at the pane. One that found no change shares the frame of the one before.
type Sample struct {
	At    time.Duration
	Frame []byte
	Title string
}

// TurnEnd is the end of a turn, as the agent itself reported it.
type TurnEnd struct {
	At      time.Duration
	Outcome string // success, interrupted or failure
	// Response is the text that the scripted API sent, or empty if the recording names none.
	Response string
}

// HookLag is how much later than the screen the recorder can hear of a turn's end.
const HookLag = 500 * time.Millisecond

// Load reads a set from its archive, such as "edges". A folder of one can be named too, such as "recorded/2.1.358".
func Load(name string) (*Set, error) {
	files, err := unpack(name)
	if err != nil {
		return nil, err
	}
	return files.set(name)
}

// LoadFolder reads every cases.jsonl and timelines.jsonl in and under a folder.
func LoadFolder(folder string) (*Set, error) {
	files, err := readFolder(folder)
	if err != nil {
		return nil, err
	}
	return files.set(folder)
}

func (t tree) set(name string) (*Set, error) {
	set := new(Set)
	for _, index := range slices.Sorted(maps.Keys(t)) {
		var err error
		switch folder, file := path.Split(index); file {
		case "cases.jsonl":
			err = eachLine(t[index], func(c Case) error { return set.addCase(t, folder, &c) })
		case "timelines.jsonl":
			err = eachLine(t[index], func(line Timeline) error { return set.addTimeline(t, folder, &line) })
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", index, err)
		}
	}
	if len(set.Cases)+len(set.Timelines) == 0 {
		return nil, fmt.Errorf("%s lists no cases and no timelines", name)
	}
	return set, nil
}

func (s *Set) addCase(files tree, folder string, c *Case) (err error) {
	c.Name = folder + c.Name
	c.Frame, err = files.read(path.Join(folder, c.File))
	s.Cases = append(s.Cases, *c)
	return err
}

func (s *Set) addTimeline(files tree, folder string, timeline *Timeline) error {
	type entry struct {
		Seconds                         float64 `json:"t"`
		Frame                           *string
		Title, Event, Outcome, Response string
	}
	timeline.Name = path.Join(folder, timeline.Name)
	entries, err := files.read(timeline.Name)
	if err != nil {
		return err
	}
	var frame []byte
	err = eachLine(entries, func(e entry) error {
		if e.Frame != nil {
			frame = []byte(*e.Frame)
		}
		switch at := time.Duration(e.Seconds * float64(time.Second)); e.Event {
		case "":
			timeline.Samples = append(timeline.Samples, Sample{at, frame, e.Title})
		case "turn_end":
			timeline.Ends = append(timeline.Ends, TurnEnd{at, e.Outcome, e.Response})
		}
		return nil
	})
	s.Timelines = append(s.Timelines, *timeline)
	return err
}

// eachLine decodes a file that has one JSON value on each line.
func eachLine[T any](file []byte, use func(T) error) error {
	for decoder := json.NewDecoder(bytes.NewReader(file)); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		if err := use(value); err != nil {
			return err
		}
	}
	return nil
}
