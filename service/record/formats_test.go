package record

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/proc"
	"github.com/panesense/panesense/service/internal/track"
)

// summary is one entry a turn, such as "success: go+more → One.|Two.… (calls make)". A "…" marks a cut reply.
func summary(turns []track.RecordedTurn) string {
	var entries []string
	for _, turn := range turns {
		state := string(turn.Result)
		if state == "" {
			state = map[bool]string{false: "open", true: "answered"}[turn.Answered]
		}
		entry := fmt.Sprintf("%s: %s → %s", state, strings.Join(append([]string{turn.Prompt}, turn.Joined...), "+"), strings.Join(turn.Blocks, "|"))
		notes := []string{entry + map[bool]string{true: "…"}[turn.Cut]}
		for _, call := range turn.Calls {
			notes = append(notes, fmt.Sprintf("(calls %s in %s)", call.Input, call.Directory))
		}
		for _, job := range turn.Jobs {
			notes = append(notes, "(starts "+job.ID+")")
		}
		for _, id := range turn.WokenBy {
			notes = append(notes, "(hears "+id+")")
		}
		entries = append(entries, strings.TrimSpace(strings.Join(append(notes, turn.Failure), " ")))
	}
	return strings.Join(entries, "; ")
}

func readAll(t *testing.T, newReader func() lineReader, stories map[string][]string) {
	t.Helper()
	for want, lines := range stories {
		reader := newReader()
		for _, line := range lines {
			// What is unknown or broken is skipped, wherever it stands.
			for _, each := range []string{line, `{"type":"new","message":7,"payload":[]}`, `{"type":`, ``} {
				reader.take([]byte(each))
			}
		}
		if got := summary(reader.read().turns); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func claudeUser(text string) string {
	return fmt.Sprintf(`{"type":"user","timestamp":%q,"origin":{"kind":"human"},"uuid":%[2]q,"message":{"content":%[2]q}}`, time.Now().Format(time.RFC3339Nano), text)
}

func claudeSays(id, text, stop string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"id":%q,"stop_reason":%q,"content":[{"type":"text","text":%q}]}}`, id, stop, text)
}

const claudeEnds = `{"type":"system","subtype":"turn_duration"}`

func TestClaudesTranscript(t *testing.T) {
	const (
		call   = `{"type":"assistant","cwd":"/srv","message":{"id":"1","content":[{"type":"tool_use","id":"c","name":"Bash","input":{"command":"make"}}]}}`
		result = `{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"c"}]},"toolUseResult":{"backgroundTaskId":"j"}}`
		meta   = `{"type":"user","isMeta":true,"message":{"content":"Go on."}}`
	)
	own := func(text string) string { return fmt.Sprintf(`{"type":"user","message":{"content":%q}}`, text) }
	asks := claudeUser("go")
	readAll(t, newClaudeReader, map[string][]string{
		`open: go → Look. (calls {"command":"make"} in /srv)`: {asks, claudeSays("1", "Look.", "tool_use"), call},
		"open: go →":                   {asks, call, `{"type":"call-started","toolUseId":"c"}`},
		"success: go → One.|Two.":      {asks, claudeSays("1", "One.", "end_turn"), claudeSays("1", "Two.", "end_turn"), claudeEnds},
		"answered: go → Halfway.":      {asks, claudeSays("1", "Half", "max_tokens"), meta, claudeSays("2", "way.", "end_turn")},
		"open: go → Early.":            {asks, claudeSays("1", "Early.", "end_turn"), meta},
		"success: go → Written first.": {`{"type":"assistant","timestamp":"2999-01-01T00:00:00Z","message":{"content":"Written first."}}`, asks, claudeEnds},
		"open: go → Look.":             {asks, claudeSays("1", "Look.", "tool_use"), call, claudeEnds},
		"interrupted: go → Half…":      {asks, `{"type":"assistant","isAbortedMidStream":true,"message":{"content":"Half"}}`, own("[Request interrupted by user]")},
		"failure: go →  Overloaded":    {asks, `{"type":"assistant","isApiErrorMessage":true,"message":{"content":"Overloaded"}}`},
		"open: go+lunch? →":            {asks, `{"type":"attachment","attachment":{"type":"queued_command","prompt":"lunch?"}}`},
		"interrupted: go →; open: a\nb then →": {
			asks, claudeUser("\n\n<pasted_content id=\"1\">\na\nb\n</pasted_content id=\"1\">\n\n then"),
		},
		"success: go → Started. (starts j); answered:  → Done. (hears j)": {
			asks, call, result, claudeSays("2", "Started.", "end_turn"), claudeEnds,
			own("<task-notification><task-id>j</task-id>"), claudeSays("3", "Done.", "end_turn"),
		},
		"answered: /review it → Fine.": {
			own("<command-name>/cost</command-name>"), own("<local-command-stdout>1"), own("<bash-input>ls"), claudeSays("0", "Files.", "end_turn"),
			own("<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>it</command-args>"), meta,
			`{"type":"assistant","isSidechain":true,"message":{"content":"A subagent's."}}`, claudeSays("1", "Fine.", "end_turn"),
		},
	})
}

func codexEvent(fields string) string { return `{"type":"event_msg","payload":{` + fields + `}}` }

func codexItem(kind, text string) string {
	return codexEvent(fmt.Sprintf(`"type":"item_completed","item":{"type":%q,"content":[{"type":"Text","text":%q}]}`, kind, text))
}

func TestCodexsRollout(t *testing.T) {
	starts, asks := codexEvent(`"type":"task_started","turn_id":"1"`), codexItem("UserMessage", "go")
	runs := func(script string) string {
		return fmt.Sprintf(`{"type":"response_item","payload":{"type":"custom_tool_call","call_id":"c","name":"exec","input":%q}}`, script)
	}
	const place = `{"type":"turn_context","payload":{"cwd":"/srv"}}`
	readAll(t, newCodexReader, map[string][]string{
		"": {starts, codexEvent(`"type":"task_complete"`)}, // a compaction
		"success: go+more → Look.|Done.": {
			starts, asks, codexItem("AgentMessage", "Look."), codexItem("UserMessage", "more"), codexEvent(`"type":"task_complete","last_agent_message":"Done."`),
		},
		"success: old → Done.": {
			starts, codexEvent(`"type":"user_message","message":"old"`), codexEvent(`"type":"agent_message","message":"Done."`),
			codexEvent(`"type":"task_complete","last_agent_message":"Done."`),
		},
		"failure: go →  429": {starts, asks, codexEvent(`"type":"task_complete","error":{"message":"429"}`)},
		"interrupted: go →":  {starts, asks, codexEvent(`"type":"turn_aborted"`)},
		"open:  → A goal.":   {starts, codexItem("AgentMessage", "A goal.")},
		`open: go →  (calls {"cmd":"ls","workdir":"src"} in /srv/src) (calls {"patch":"p"} in /srv)`: {
			place, starts, asks, runs(`await tools.exec_command({"cmd":"ls","workdir":"src"}); tools.exec_command({"cmd":"rm "+x}); tools.apply_patch("p")`),
		},
		"open: go →": {starts, asks, runs(`tools.exec_command({"cmd":"ls"})`), `{"type":"response_item","payload":{"type":"custom_tool_call_output","call_id":"c"}}`},
	})
}

func TestPisSession(t *testing.T) {
	message := func(role, text, rest string) string {
		return fmt.Sprintf(`{"type":"message","message":{"role":%q,"content":[{"type":"text","text":%q}]%s}}`, role, text, rest)
	}
	asks, fails := message("user", "go", ""), message("assistant", "Ha", `,"stopReason":"error","errorMessage":"529"`)
	readAll(t, func() lineReader { return new(piReader) }, map[string][]string{
		"success: go → Done.":                {asks, fails, message("assistant", "Done.", `,"stopReason":"stop"`)},
		"failure: go →  529; open: go →":     {asks, fails, asks},
		"answered: go → Half…":               {asks, message("assistant", "Half", `,"stopReason":"length"`)},
		"interrupted: go+more → Look.|Half…": {asks, message("assistant", "Look.", `,"stopReason":"toolUse"`), message("user", "more", ""), message("assistant", "Half", `,"stopReason":"aborted"`)},
	})
}

// follow gives a follower of an agent that has this program's variables, with a home of its own.
func follow(tb testing.TB, agent verdict.Agent) (follower *Follower, home string) {
	tb.Helper()
	home = tb.TempDir()
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_DATA_HOME", "OPENCODE_DB", "CLAUDE_CODE_SKIP_PROMPT_HISTORY"} {
		tb.Setenv(name, "")
	}
	tb.Setenv("HOME", home)
	return new(Cache).Follow(agent, proc.Process{ID: proc.ID{Started: 99}}, proc.Surroundings{OwnPID: 7}, "/srv/shop"), home
}

func appendTo(tb testing.TB, path string, texts ...string) {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		tb.Fatal(err)
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString(strings.Join(texts, "\n"))
	}
	if err != nil {
		tb.Fatal(err)
	}
}

// expect wants each conversation as "id: its summary", with a "!" after the id of one that is the process's own.
func expect(t *testing.T, f *Follower, want ...string) {
	t.Helper()
	var got []string
	for _, talk := range f.Read(track.RecordWish{Searches: true, IsDue: true}).Conversations {
		got = append(got, talk.ID+map[bool]string{true: "!"}[talk.IsOwn]+": "+summary(talk.Turns))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got %.300q, want %q", got, want)
	}
}

func TestClaudesFileIsFollowedByItsProcess(t *testing.T) {
	f, home := follow(t, verdict.AgentClaude)
	if f.Read(track.RecordWish{}) != nil {
		t.Error("a home with nothing in it has a record")
	}
	process, transcript := home+"/.claude/sessions/7.json", home+"/.claude/projects/elsewhere/s.jsonl"
	appendTo(t, process, `{"sessionId":"s","procStart":"99"}`)
	expect(t, f, "s!: ")
	reply := claudeSays("1", "Gone.", "end_turn")
	appendTo(t, transcript, claudeUser("go"), reply[:30])
	expect(t, f, "s!: open: go →")
	appendTo(t, transcript, reply[30:], claudeSays("2", strings.Repeat("x", longestLine), "end_turn"))
	expect(t, f, "s!: answered: go → Gone.")
	appendTo(t, transcript, "", claudeEnds, "")
	expect(t, f, "s!: success: go → Gone.")

	if err := os.Truncate(transcript, 0); err != nil {
		t.Fatal(err)
	}
	appendTo(t, transcript, claudeUser("anew"), "")
	expect(t, f, "s!: open: anew →")
}

func TestATurnThatBeganFarFromTheEndIsFound(t *testing.T) {
	f, home := follow(t, verdict.AgentClaude)
	appendTo(t, home+"/.claude/sessions/7.json", `{"sessionId":"s"}`)
	filler := slices.Repeat([]string{`{"type":"attachment","text":"` + strings.Repeat("x", 1<<16) + `"}`}, 2*firstTail>>16)
	appendTo(t, home+"/.claude/projects/-srv-shop/s.jsonl", slices.Concat([]string{claudeUser("go")}, filler, []string{""})...)
	expect(t, f, "s!: open: go →")
}

func TestCodexsThreadsAreFoundByTheirDirectory(t *testing.T) {
	f, home := follow(t, verdict.AgentCodex)
	thread := func(day, id, directory, source string) {
		appendTo(t, home+"/.codex/sessions/"+day+"/rollout-t-"+id+".jsonl",
			fmt.Sprintf(`{"type":"session_meta","payload":{"id":%q,"cwd":%q,"source":%s}}`, id, directory, source),
			codexEvent(`"type":"task_started"`), codexItem("UserMessage", "go"), "")
	}
	today := time.Now().Format("2006/01/02")
	thread(today, "here", "/srv/shop", `"cli"`)
	thread(today, "there", "/srv/other", `"cli"`)
	thread(today, "child", "/srv/shop", `{"subagent":{}}`)
	thread("2020/01/01", "resumed", "/srv/shop", `"cli"`)
	thread("2020/01/01", "old", "/srv/shop", `"cli"`)
	appendTo(t, home+"/.codex/history.jsonl", `{"session_id":"old","ts":1}`, fmt.Sprintf(`{"session_id":"resumed","ts":%d}`, time.Now().Unix()), "")
	expect(t, f, "here: open: go →", "resumed: open: go →")
}

func TestOpenCodesDatabaseIsFollowedAsItsRowsChange(t *testing.T) {
	f, home := follow(t, verdict.AgentOpenCode)
	path := home + "/.local/share/opencode/opencode.db"
	appendTo(t, path)
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	write := func(statements string) {
		t.Helper()
		if _, err := db.Exec(strings.ReplaceAll(statements, "NOW", fmt.Sprint(time.Now().UnixMilli()))); err != nil {
			t.Fatal(err)
		}
	}
	write(`PRAGMA journal_mode = WAL;
		CREATE TABLE session (id, parent_id, directory, time_updated);
		CREATE TABLE message (id PRIMARY KEY, session_id, time_created, data);
		CREATE TABLE part (id PRIMARY KEY, message_id, data);
		INSERT INTO session VALUES ('one', NULL, '/srv/shop', NOW), ('far', NULL, '/srv/other', NOW), ('child', 'one', '/srv/shop', NOW);
		INSERT INTO message VALUES ('u1', 'one', 1000, '{"role":"user","time":{"created":1000}}'), ('a1', 'one', 2000, '{"role":"assistant","time":{"created":2000}}'),
			('u2', 'one', 3000, '{"role":"user","time":{"created":3000}}');
		INSERT INTO part VALUES ('1', 'u1', '{"type":"text","text":"go"}'), ('2', 'a1', '{"type":"tool","state":{"status":"running","input":{"command":"ls"}}}'),
			('3', 'u2', '{"type":"text","text":"more"}')`)
	expect(t, f, `one: open: go →  (calls {"command":"ls"} in /srv/shop)`)
	write(`REPLACE INTO message VALUES ('a1', 'one', 2000, '{"role":"assistant","time":{"created":2000,"completed":4000},"finish":"tool-calls"}'),
			('a2', 'one', 5000, '{"role":"assistant","time":{"created":5000,"completed":6000},"finish":"length"}');
		REPLACE INTO part VALUES ('2', 'a1', '{"type":"tool","state":{"status":"completed"}}'), ('4', 'a2', '{"type":"text","text":"Half"}')`)
	const first = "one: success: go+more → Half…"
	expect(t, f, first)

	write(`CREATE TABLE session_v2 (id, parent_id, directory, time_updated);
		CREATE TABLE session_message (session_id, type, seq, time_created, time_updated, data);
		INSERT INTO session_v2 VALUES ('two', NULL, '/srv/shop', NOW);
		INSERT INTO session_message VALUES ('two', 'user', 1, 1, 1, '{"text":"go"}'), ('two', 'assistant', 2, 2, 2, '{"content":[{"type":"text","text":"Half"}],"finish":"length"}')`)
	expect(t, f, first, "two: open: go → Half…")
	write(`INSERT INTO session_message VALUES ('two', 'synthetic', 3, 3, 3, '{}'), ('two', 'assistant', 4, 4, 4, '{"content":[{"type":"text","text":"way."}],"finish":"stop"}'),
		('two', 'idle', 5, 5, 5, '{"outcome":"succeeded"}'), ('two', 'user', 6, 6, 6, '{"text":"on"}'), ('two', 'idle', 7, 7, 7, '{"outcome":"failed","error":{"message":"401"}}')`)
	expect(t, f, first, "two: success: go → Halfway.; failure: on →  401")
}
