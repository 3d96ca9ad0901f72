package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// readCodex takes the threads that the pane's process has open. By default a daemon that all panes share has them,
// and then any thread in the pane's directory may be this pane's.
func readCodex(f *Follower, wish track.RecordWish) *track.Record {
	home := f.at.Path(codexHome(&f.at))
	if !exists(home) || slices.ContainsFunc(f.process.Args, func(arg string) bool { return arg == "--remote" || strings.HasPrefix(arg, "--remote=") }) {
		return nil
	}
	if !wish.Searches {
		return f.readFiles(wish, nil, newCodexReader)
	}
	var held []string
	for _, name := range f.at.OpenFiles() {
		if path := f.at.Path(name); strings.HasPrefix(filepath.Base(name), "rollout-") && f.codexDirectory(path) != "" {
			held = append(held, path)
		}
	}
	if len(held) > 0 {
		record := f.readFiles(track.RecordWish{}, held, newCodexReader)
		for i := range record.Conversations {
			record.Conversations[i].IsOwn = true
		}
		return record
	}
	return f.readFiles(wish, slices.DeleteFunc(f.codexThreads(home, wish.Since), func(path string) bool {
		directory := f.codexDirectory(path)
		return directory == "" || !f.isHere(directory) && directory != f.codexChosenDirectory()
	}), newCodexReader)
}

// codexThreads is the files of those that have changed lately. A thread stays in the folder of the day on which it
// began, so one that was resumed is found by the list of recent prompts.
func (f *Follower) codexThreads(home string, since time.Time) []string {
	sessions := filepath.Join(home, "sessions")
	var folders []string
	for days := -2; days <= 1; days++ { // the agent's zone may be another
		folders = append(folders, filepath.Join(sessions, time.Now().AddDate(0, 0, days).Format("2006/01/02")))
	}
	paths := changedSince(since, folders...)
	for line := range bytes.Lines(readEnd(filepath.Join(home, "history.jsonl"), 256<<10)) {
		// Only a line's start is read, as the prompt that follows can be long.
		found := codexPrompted.FindSubmatch(line[:min(len(line), 128)])
		if found == nil {
			continue
		}
		thread := string(found[1])
		if at, _ := strconv.ParseInt(string(found[2]), 10, 64); at < since.Unix() || slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(path, thread) }) {
			continue
		}
		if path := f.find(thread, sessions, "*/*/*/rollout-*-"+thread+".jsonl"); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

var codexPrompted = regexp.MustCompile(`\A\{"session_id":"([\w-]+)","ts":(\d+)`)

// codexChosenDirectory is the one that its command line names, if any.
func (f *Follower) codexChosenDirectory() string {
	for i, arg := range f.process.Args {
		directory, isNamed := strings.CutPrefix(arg, "--cd=")
		if i > 0 && (f.process.Args[i-1] == "-C" || f.process.Args[i-1] == "--cd") {
			isNamed = true
		}
		if isNamed && filepath.IsAbs(directory) {
			return filepath.Clean(directory)
		} else if isNamed {
			return filepath.Join(f.at.Directory, directory)
		}
	}
	return ""
}

// codexHeader is what a thread's first line says.
type codexHeader struct {
	mu        sync.Mutex
	isRead    bool
	directory string
}

// codexDirectory is where a thread began. It is empty for one that no pane shows: a subagent's, or codex exec's.
func (f *Follower) codexDirectory(path string) string {
	header := f.cache.headers.get(path)
	header.mu.Lock()
	defer header.mu.Unlock()
	if header.isRead {
		return header.directory
	}
	file, _, err := openRegular(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var line codexLine
	decode(firstLine(file), &line)
	if header.isRead = line.Type != ""; !bytes.Contains(line.Payload.Source, []byte(`"subagent"`)) && string(line.Payload.Source) != `"exec"` {
		header.directory = line.Payload.Directory
	}
	return header.directory
}

// codexReader reads a thread's rollout.
type codexReader struct {
	conversation
	// turn is the id of the last that has started.
	turn string
}

func newCodexReader() lineReader { return new(codexReader) }

func (r *codexReader) read() *conversation { return &r.conversation }

type codexLine struct {
	Type    string    `json:"type"`
	At      time.Time `json:"timestamp"`
	Payload struct {
		Type      string          `json:"type"`
		ID        string          `json:"id"`
		Turn      string          `json:"turn_id"`
		Directory string          `json:"cwd"`
		Source    json.RawMessage `json:"source"`
		Item      struct {
			Type    string  `json:"type"`
			Content content `json:"content"`
			Text    string  `json:"text"`
		} `json:"item"`
		Message     string `json:"message"`
		LastMessage string `json:"last_agent_message"`
		Error       *struct {
			Message string `json:"message"`
		} `json:"error"`
		CallID    string `json:"call_id"`
		Name      string `json:"name"`
		Input     string `json:"input"`
		Arguments string `json:"arguments"`
	} `json:"payload"`
}

func (r *codexReader) take(data []byte) {
	var line codexLine
	decode(data, &line)
	switch line.Type {
	case "session_meta":
		r.id = cmp.Or(r.id, line.Payload.ID) // a fork can repeat its parent's
		fallthrough
	case "turn_context":
		r.directory = cmp.Or(line.Payload.Directory, r.directory)
	case "event_msg":
		r.takeEvent(&line)
	case "response_item":
		r.takeCall(&line)
	}
}

// takeEvent knows two names for a prompt and for a reply block. Those in small letters are older releases'.
func (r *codexReader) takeEvent(line *codexLine) {
	event := &line.Payload
	text := cmp.Or(event.Item.Content.text(), event.Item.Text, event.Message)
	kind := event.Type
	if kind == "item_completed" {
		kind = event.Item.Type
	}
	switch kind {
	case "task_started":
		r.turn = event.Turn
		r.expect(r.turn, "", line.At)
	case "UserMessage", "user_message":
		if r.pending != nil {
			r.begin(r.turn, text, line.At)
		} else {
			r.join(text)
		}
	case "AgentMessage", "agent_message", "Plan":
		r.confirm()
		r.say(text)
	case "turn_aborted":
		r.pending = nil
		r.end(service.ResultInterrupted, line.At)
	case "task_complete":
		r.pending = nil
		if event.LastMessage != "" && !slices.Contains(r.last().Blocks, event.LastMessage) {
			r.say(event.LastMessage)
		}
		switch {
		case event.Error != nil:
			r.fail(event.Error.Message, line.At)
		case event.LastMessage == "" && !r.endsInText: // older releases write no word of a failure, so the screen must say
			r.leaveToScreen()
		default:
			r.end(service.ResultSuccess, line.At)
		}
	}
}

// codexToolUse is the start of a call in the JavaScript with which the model can use its tools.
var codexToolUse = regexp.MustCompile(`\btools\.(\w+)\(`)

func (r *codexReader) takeCall(line *codexLine) {
	item := &line.Payload
	switch item.Type {
	case "function_call_output", "custom_tool_call_output":
		r.settleCalls(item.CallID)
	case "function_call":
		r.confirm()
		r.addCall(item.CallID, item.Name, json.RawMessage(item.Arguments))
	case "custom_tool_call":
		r.confirm()
		r.endsInText = false
		if item.Name != "exec" {
			text, _ := json.Marshal(item.Input) // a string never fails
			r.addCall(item.CallID, item.Name, text)
			return
		}
		// Arguments that are computed, and so are no JSON, stay unknown.
		for i, at := range codexToolUse.FindAllStringSubmatchIndex(item.Input, mostListed) {
			var input json.RawMessage
			rest := item.Input[at[1]:]
			if values := json.NewDecoder(strings.NewReader(rest)); values.Decode(&input) == nil && strings.HasPrefix(strings.TrimSpace(rest[values.InputOffset():]), ")") {
				r.addCall(item.CallID+"#"+strconv.Itoa(i), item.Input[at[2]:at[3]], input)
			}
		}
	}
}

// addCall gives a patch, which is the one input that is a bare text, an object to stand in.
func (r *codexReader) addCall(id, tool string, input json.RawMessage) {
	if bytes.HasPrefix(input, []byte(`"`)) {
		input = slices.Concat([]byte(`{"patch":`), input, []byte("}"))
	}
	if json.Valid(input) {
		r.call(newCall(id, tool, input, r.directory))
	}
}
