package main

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestExamples runs each of docs/examples against a tmux pane that plays a recording once a line is typed.
func TestExamples(t *testing.T) {
	const examples = "../../docs/examples/"
	for _, example := range [][]string{{"bash", "ask.sh"}, {"python3", "ask.py"}, {"node", "dist/ask.js"}} {
		t.Run(example[0], func(t *testing.T) {
			t.Parallel()
			for _, program := range []string{example[0], "tmux", "curl", "jq"} {
				if _, err := exec.LookPath(program); err != nil {
					t.Skip(program + " is not installed")
				}
			}
			if _, err := os.Stat(examples + example[1]); err != nil {
				t.Skip("first run npm ci && npm run build in docs/examples")
			}
			socket := playRecording(t, "../../service/testdata/suggestion-2.1.228.jsonl.gz", "fix the sign")
			s := startServer(t, "PANESENSE_TOKEN=sesame serve --listen 127.0.0.1:0 --tmux-socket "+socket)
			ask := func(token string) (string, error) {
				script := exec.CommandContext(t.Context(), example[0], examples+example[1], "%0", "fix the sign")
				script.Env = append(os.Environ(), "TMUX="+socket+",0,0", "PANESENSE_URL=http://"+s.address, "PANESENSE_TOKEN="+token, "no_proxy=127.0.0.1")
				out, err := script.CombinedOutput()
				return string(out), err
			}
			if out, err := ask("wrong"); err == nil || !strings.Contains(out, "token is missing or wrong") {
				t.Errorf("with a wrong token: %q, %v", out, err)
			}
			if out, err := ask("sesame"); err != nil || out != "The sign is fixed.\n" {
				t.Errorf("got %q, %v", out, err)
			}
		})
	}
}

// playRecording starts a private tmux, and returns its socket. Its pane shows the recording's first frame
// until the prompt is typed, and then the frames from the submit on.
func playRecording(t *testing.T, path, prompt string) (socket string) {
	t.Helper()
	dir := shortDir(t)
	socket, typed := filepath.Join(dir, "tmux"), filepath.Join(dir, "typed")
	name, err := exec.Command("tmux", "-u", "-f", os.DevNull, "-S", socket, "new-session", "-d", "-x", "120", "-y", "41",
		"-P", "-F", "#{pane_tty}", "sh", "-c", `stty -echo; cat >"$0"`, typed).Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = exec.Command("tmux", "-S", socket, "kill-server").Run() })
	terminal, err := os.OpenFile(strings.TrimSpace(string(name)), os.O_WRONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	samples, err := gzip.NewReader(strings.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		defer terminal.Close()
		drawn, submitted := false, false
		for lines := bufio.NewScanner(samples); lines.Scan(); {
			var sample struct{ Frame, Event string }
			_ = json.Unmarshal(lines.Bytes(), &sample)
			for sample.Event == "submit" && !submitted && t.Context().Err() == nil {
				time.Sleep(20 * time.Millisecond)
				text, _ := os.ReadFile(typed)
				submitted = string(text) == prompt+"\n"
			}
			if sample.Frame != "" && (submitted || !drawn) {
				fmt.Fprint(terminal, "\x1b[m\x1b[H\x1b[J"+sample.Frame)
				drawn = true
			}
			if submitted {
				time.Sleep(100 * time.Millisecond)
			}
		}
	}()
	return socket
}
