package record

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// readClaude goes by the file in which each process names its session. Releases with no such file are found by
// their directory.
func readClaude(f *Follower, wish track.RecordWish) *track.Record {
	config := f.at.Path(claudeConfig(&f.at))
	var process struct {
		Session string `json:"sessionId"`
		Started string `json:"procStart"`
		Status  string `json:"status"`
	}
	err := readJSON(filepath.Join(config, "sessions", strconv.Itoa(f.at.OwnPID)+".json"), &process)
	// The file of a process that was killed stays.
	isLeftOver := runtime.GOOS == "linux" && process.Started != "" && process.Started != strconv.FormatUint(f.process.Started, 10)
	projects := filepath.Join(config, "projects")
	switch {
	case f.at.Getenv("CLAUDE_CODE_SKIP_PROMPT_HISTORY") != "":
		return nil
	case err == nil && process.Session != "" && !isLeftOver:
		f.session = process.Session
	case f.session == "" && exists(projects): // otherwise the file is being rewritten
		return f.readFolder(wish, filepath.Join(projects, notAlphanumeric.ReplaceAllString(f.at.Directory, "-")), newClaudeReader)
	case f.session == "":
		return nil
	}
	path := filepath.Join(projects, notAlphanumeric.ReplaceAllString(f.at.Directory, "-"), f.session+".jsonl")
	if !exists(path) && (wish.IsDue || f.paths[f.session] != "") {
		path = f.find(f.session, projects, "*/"+f.session+".jsonl")
	}
	read, _ := f.readLines(path, newClaudeReader) // it appears with the first prompt
	own := track.Conversation{ID: f.session, IsOwn: true, IsBusy: process.Status == "busy", Turns: read.turns}
	if process.Status == "waiting" {
		own.SubagentCalls = f.claudeSubagentCalls(filepath.Join(strings.TrimSuffix(path, ".jsonl"), "subagents"))
	}
	return &track.Record{Conversations: []track.Conversation{own}}
}

var notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]`)

func (f *Follower) claudeSubagentCalls(folder string) (calls []track.RecordedCall) {
	const mostSubagents = 16
	paths := changedSince(time.Now().Add(-oldestSearched), folder)
	for _, path := range paths[:min(len(paths), mostSubagents)] {
		read, _ := f.readLines(path, func() lineReader { return &claudeReader{isSubagent: true} })
		calls = append(calls, read.last().Calls...)
	}
	return calls
}

// claudeReader reads a session's transcript.
type claudeReader struct {
	conversation
	isSubagent bool
	// response is the id of the model's latest, whose blocks have a line each. wasCut says that it ran out of tokens.
	response string
	wasCut   bool
	// early is the replies that stand before any prompt. Some releases write a session's first in that order.
	early []claudeLine
}

func newClaudeReader() lineReader { return new(claudeReader) }

func (r *claudeReader) read() *conversation { return &r.conversation }

type claudeLine struct {
	Type      string    `json:"type"`
	Subtype   string    `json:"subtype"`
	ID        string    `json:"uuid"`
	Session   string    `json:"sessionId"`
	At        time.Time `json:"timestamp"`
	Directory string    `json:"cwd"`
	Message   struct {
		ID         string  `json:"id"`
		Model      string  `json:"model"`
		Content    content `json:"content"`
		StopReason string  `json:"stop_reason"`
	} `json:"message"`
	Origin     claudeOrigin `json:"origin"`
	Attachment struct {
		Type   string       `json:"type"`
		Prompt content      `json:"prompt"`
		Origin claudeOrigin `json:"origin"`
	} `json:"attachment"`
	ToolUseID        string          `json:"toolUseId"`
	ToolResult       json.RawMessage `json:"toolUseResult"`
	IsSidechain      bool            `json:"isSidechain"`
	IsMeta           bool            `json:"isMeta"`
	IsCompactSummary bool            `json:"isCompactSummary"`
	IsError          bool            `json:"isApiErrorMessage"`
	IsAborted        bool            `json:"isAbortedMidStream"`
}

type claudeOrigin struct {
	Kind string `json:"kind"`
}

// isHuman holds for releases that name no origin, too.
func (o claudeOrigin) isHuman(text string) bool {
	return o.Kind == "human" || o.Kind == "" && !strings.HasPrefix(text, "<task-notification>")
}

func (r *claudeReader) take(data []byte) {
	var line claudeLine
	if decode(data, &line); line.IsSidechain && !r.isSubagent {
		return
	}
	r.id = cmp.Or(line.Session, r.id)
	switch {
	case line.Type == "user":
		r.takeUser(&line)
		r.takeEarly(line.At)
	case line.Type == "assistant" && len(r.turns) == 0 && r.pending == nil:
		r.early = appendBounded(r.early[max(0, len(r.early)-mostEarly):], line)
	case line.Type == "assistant":
		r.takeAssistant(&line)
	case line.Type == "call-started" && line.ToolUseID != "":
		r.settleCalls(line.ToolUseID)
	case line.Type == "attachment" && line.Attachment.Type == "queued_command":
		if text := line.Attachment.Prompt.text(); line.Attachment.Origin.isHuman(text) {
			r.join(unwrapPastes(text))
		} else {
			r.hearFromJobs(text)
		}
	case line.Subtype != "turn_duration":
	case r.last().Answered || r.endsInText:
		r.end(service.ResultSuccess, line.At)
	default: // as when a hook has stopped it at a call
		r.leaveToScreen()
	}
}

const mostEarly = 8

func (r *claudeReader) takeEarly(promptedAt time.Time) {
	for i := range r.early {
		if r.isOpen() && r.early[i].At.After(promptedAt) {
			r.takeAssistant(&r.early[i])
		}
	}
	r.early = nil
}

var (
	claudeJobID   = regexp.MustCompile(`<task-id>([^<]+)</task-id>`)
	claudeCommand = regexp.MustCompile(`(?s)\A(?:<command-message>.*?</command-message>\s*)?<command-name>([^<]+)</command-name>(?:.*<command-args>(.*)</command-args>)?`)
	// claudeOwnOutput is a command that Claude Code has run by itself.
	claudeOwnOutput = regexp.MustCompile(`\A<(?:bash|local-command)-[a-z]+>`)
)

func (r *claudeReader) takeUser(line *claudeLine) {
	if r.takeResults(line) {
		return
	}
	text := line.Message.Content.text()
	isTyped := line.Origin.Kind == "human"
	switch command := claudeCommand.FindStringSubmatch(text); {
	case line.IsCompactSummary, line.IsMeta && (r.isOpen() || line.Origin.Kind == ""):
	case !isTyped && strings.HasPrefix(text, "[Request interrupted by user"):
		r.end(service.ResultInterrupted, line.At)
	case r.isAtWork() && (command != nil || claudeOwnOutput.MatchString(text)): // some run in mid-turn
	case command != nil:
		r.expect(line.ID, strings.TrimSpace(command[1]+" "+command[2]), line.At)
	case claudeOwnOutput.MatchString(text):
		r.leave(line.At)
	case line.Origin.isHuman(text):
		if last := r.last(); len(last.Blocks)+len(last.Calls) == 0 { // an early interrupt leaves no word
			r.end(service.ResultInterrupted, line.At)
		}
		r.begin(line.ID, unwrapPastes(text), line.At)
	case r.isAtWork():
		r.hearFromJobs(text)
	default:
		r.begin(line.ID, "", line.At)
		r.hearFromJobs(text)
	}
	if line.IsMeta {
		r.resume()
	}
}

func (r *claudeReader) hearFromJobs(notice string) {
	for _, id := range claudeJobID.FindAllStringSubmatch(notice, mostListed) {
		r.hearFromJob(id[1])
	}
}

// takeResults reports whether the line has those of calls.
func (r *claudeReader) takeResults(line *claudeLine) (has bool) {
	for _, block := range line.Message.Content {
		if block.ToolUseID != "" {
			r.settleCalls(block.ToolUseID)
			has = true
		}
	}
	var result struct {
		Shell   string `json:"backgroundTaskId"`
		Agent   string `json:"agentId"`
		IsAsync bool   `json:"isAsync"`
	}
	if decode(line.ToolResult, &result); result.Shell != "" {
		r.startJob(track.Job{ID: result.Shell, IsShell: true})
	} else if result.IsAsync && result.Agent != "" {
		r.startJob(track.Job{ID: result.Agent})
	}
	return has
}

func (r *claudeReader) takeAssistant(line *claudeLine) {
	message := &line.Message
	if line.IsError {
		r.confirm()
		r.fail(message.Content.text(), line.At)
	}
	if line.IsError || message.Model == "<synthetic>" {
		return
	}
	r.confirm()
	if message.ID != r.response {
		r.response = message.ID
		r.settleCalls("")
	} else if r.wasCut && message.Content.text() != "" { // only the response's last block is the cut one
		r.change(func(t *track.RecordedTurn) { t.Cut = false })
	}
	for _, block := range message.Content {
		switch block.Type {
		case "text":
			r.say(block.Text)
		case "tool_use":
			r.call(newCall(block.ID, block.Name, block.Input, line.Directory))
		}
	}
	hasText := message.Content.text() != ""
	if r.wasCut = hasText && (message.StopReason == "max_tokens" || line.IsAborted); r.wasCut {
		r.cut()
	}
	if message.StopReason == "end_turn" || message.StopReason == "stop_sequence" {
		r.answer("", line.At)
	}
}
