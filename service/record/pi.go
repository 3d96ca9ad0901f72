package record

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// readPi reads the sessions of the pane's directory. Nothing there says which process has which.
func readPi(f *Follower, wish track.RecordWish) *track.Record {
	home := cmp.Or(f.at.Getenv("PI_CODING_AGENT_DIR"), filepath.Join(f.at.Getenv("HOME"), ".pi", "agent"))
	name := "--" + strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(strings.TrimPrefix(f.at.Directory, "/")) + "--"
	folder := cmp.Or(f.at.Getenv("PI_CODING_AGENT_SESSION_DIR"), filepath.Join(home, "sessions", name))
	if !exists(f.at.Path(home)) || slices.Contains(f.process.Args, "--no-session") {
		return nil
	}
	record := f.readFolder(wish, f.at.Path(folder), func() lineReader { return new(piReader) })
	record.WaitsForReply = true
	return record
}

// piReader reads a session.
type piReader struct {
	conversation
	// lastAt is the time of the last message.
	lastAt time.Time
}

func (r *piReader) read() *conversation { return &r.conversation }

type piLine struct {
	Type      string    `json:"type"`
	ID        string    `json:"id"`
	At        time.Time `json:"timestamp"`
	Directory string    `json:"cwd"`
	Message   struct {
		Role       string  `json:"role"`
		Content    content `json:"content"`
		StopReason string  `json:"stopReason"`
		Error      string  `json:"errorMessage"`
		CallID     string  `json:"toolCallId"`
	} `json:"message"`
}

func (r *piReader) take(data []byte) {
	// A prompt that steers a turn is written straight after the step that it has waited for.
	const steersWithin = time.Second
	var line piLine
	if decode(data, &line); line.Type == "session" {
		r.id, r.directory = line.ID, line.Directory
	}
	if line.Type != "message" {
		return
	}
	switch line.Message.Role {
	case "user":
		if r.isAtWork() && line.At.Sub(r.lastAt) < steersWithin {
			r.join(line.Message.Content.text())
		} else {
			r.begin(line.ID, line.Message.Content.text(), line.At)
		}
	case "toolResult":
		r.settleCalls(line.Message.CallID)
	case "assistant":
		r.takeAssistant(&line)
	}
	r.lastAt = line.At
}

func (r *piReader) takeAssistant(line *piLine) {
	message := &line.Message
	if message.StopReason == "error" { // it may try again, and its text is then thrown away
		r.answer(cmp.Or(message.Error, "the request failed"), line.At)
		return
	}
	for _, block := range message.Content {
		switch block.Type {
		case "text":
			r.say(block.Text)
		case "toolCall":
			r.call(newCall(block.ID, block.Name, block.Arguments, r.directory))
		}
	}
	switch message.StopReason {
	case "aborted":
		r.cut()
		r.end(service.ResultInterrupted, line.At)
	case "length":
		if r.cut(); len(r.last().Calls) == 0 {
			r.answer("", line.At)
		}
	case "stop":
		r.end(service.ResultSuccess, line.At)
	}
}
