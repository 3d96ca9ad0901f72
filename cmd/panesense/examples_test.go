package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const examples = "../../docs/examples/"

// eachAskExample runs a test for each language, with the words that start its example.
func eachAskExample(t *testing.T, test func(t *testing.T, program, script string)) {
	t.Helper()
	for _, needs := range [][]string{{"ask.sh", "bash", "curl", "jq"}, {"ask.py", "python3"}, {"dist/ask.js", "node"}} {
		t.Run(needs[1], func(t *testing.T) {
			skipWithout(t, needs[1:]...)
			if _, err := os.Stat(examples + needs[0]); err != nil {
				t.Skip("first run npm ci && npm run build in docs/examples")
			}
			test(t, needs[1], examples+needs[0])
		})
	}
}

func skipWithout(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program + " is not installed")
		}
	}
}

func TestTheExamplesPrintOnlyAWholeSuccess(t *testing.T) {
	eachAskExample(t, func(t *testing.T, program, script string) {
		t.Helper()
		ask := func(url string) (stdout, stderr string, err error) {
			cmd := exec.CommandContext(t.Context(), program, script, "%3", "go")
			cmd.Env = append(os.Environ(), "PANESENSE_URL="+url, "PANESENSE_TOKEN=wrong", "no_proxy=127.0.0.1")
			var complaint strings.Builder
			cmd.Stderr = &complaint
			out, err := cmd.Output()
			return string(out), complaint.String(), err
		}
		if out, complaint, err := ask(newStub(t, 200, success).URL); err != nil || out != "Done.\n" {
			t.Errorf("got %q, %q, %v", out, complaint, err)
		}
		for want, url := range map[string]string{
			"some of the reply is missing": newStub(t, 200, strings.Replace(success, "false", "true", 1)).URL,
			"someone else's prompt":        newStub(t, 200, strings.Replace(success, "{", `{"joined_prompts":[""],`, 1)).URL,
			"off the screen":               newStub(t, 200, strings.Replace(success, "agent", "screen", 1)).URL,
			"no answer":                    newStub(t, 200, strings.Replace(success, "{", `{"continues":true,`, 1)).URL,
			"wait timeout, result success": newStub(t, 200, strings.Replace(success, "matched", "timeout", 1)).URL,
			"wait matched, result failure": newStub(t, 200, strings.Replace(success, "success", "failure", 1)).URL,
			"token is missing or wrong":    "http://" + startServer(t, "PANESENSE_TOKEN=sesame serve --listen 127.0.0.1:0 --allow-input").address,
		} {
			if out, complaint, err := ask(url); err == nil || out != "" || !strings.Contains(complaint, want) {
				t.Errorf("got %q, %q, %v; want %q", out, complaint, err, want)
			}
		}
	})
}

func TestTheTypeScriptExampleWaitsInCallsThatNodeSurvives(t *testing.T) {
	skipWithout(t, "node")
	if _, err := os.Stat(examples + "dist/ask.js"); err != nil {
		t.Skip("first run npm ci && npm run build in docs/examples")
	}
	s := newStub(t, 200, strings.Replace(success, "matched", "timeout", 1))
	cmd := exec.CommandContext(t.Context(), "node", examples+"dist/ask.js", "%3", "go")
	cmd.Env = append(os.Environ(), "PANESENSE_URL="+s.URL)
	_ = cmd.Run() // it gives up in the end
	calls := strings.Split(s.takeCalls(), "\n")
	wait, err := time.ParseDuration(s.lastQuery.Get("wait"))
	if err != nil || wait >= 300*time.Second || time.Duration(len(calls))*wait != time.Hour {
		t.Errorf("it made %d calls of %s", len(calls), wait)
	}
	if len(slices.Compact(calls)) != 1 || len(strings.Fields(calls[0])) != 3 {
		t.Errorf("they do not share a key: %q", calls)
	}
}

func TestTheSupervisorApprovesOnlyARecordedSafeCommandInTheProject(t *testing.T) {
	skipWithout(t, "python3")
	var sessions []string
	for i, dialog := range []struct{ kind, tool, recorded string }{
		{"permission", "Bash", `,"input":{"command":"git status","description":"Look"},"directory":"/srv/shop"`},
		{"permission", "Bash", ""},
		{"permission", "Bash", `,"input":{"command":"git status"}`},
		{"permission", "Bash", `,"input":{"cmd":"git status","workdir":"/tmp"},"directory":"/tmp"`},
		{"permission", "Bash", `,"input":{"cmd":"git status","shell":"./mine"},"directory":"/srv/shop"`},
		{"permission", "Bash", `,"input":{"command":"git status\nrm -rf ."},"directory":"/srv/shop"`},
		{"permission", "Create file", `,"input":{"command":"git status"},"directory":"/srv/shop"`},
		{"question", "Bash", `,"input":{"command":"git status"},"directory":"/srv/shop"`},
	} {
		sessions = append(sessions, fmt.Sprintf(
			`{"id":"tmux:%d","dialog_id":"d%[1]d","pane":{"directory":"/srv/shop"},"verdict":{"dialog":{"kind":%q,"title":"","tool":%q,"subject":"git status"%s}}}`,
			i, dialog.kind, dialog.tool, dialog.recorded))
	}
	// This panesense gives the list twice, and then fails, which ends the script.
	dir := t.TempDir()
	stand := `#!/bin/sh
[ "$1" = wait ] || { echo "$@"; exit; }
echo >>"$0.calls"; [ $(wc -l <"$0.calls") -le 2 ] && printf %s "$LIST"`
	if err := os.WriteFile(filepath.Join(dir, "panesense"), []byte(stand), 0o700); err != nil { //nolint:gosec // It must run.
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "python3", examples+"supervise.py")
	cmd.Env = append(os.Environ(), "PATH="+dir+":"+os.Getenv("PATH"), `LIST={"sessions":[`+strings.Join(sessions, ",")+"]}")
	out, _ := cmd.Output()
	want := slices.Repeat([]string{"answer tmux:0 d0 allow_once\n"}, 2)
	for i := 1; i < len(sessions); i++ {
		want = append(want, fmt.Sprintf("tmux:%d needs a person: 'git status'\n", i))
	}
	if string(out) != strings.Join(want, "") {
		t.Errorf("got:\n%s", out)
	}
}
