package tmux

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/watchtest"
)

// openRecorder makes pane 0, whose program has not asked for bracketed pastes. It returns a check of all that it has read.
func (s *server) openRecorder() (expect func(want string)) {
	s.tb.Helper()
	path := filepath.Join(s.tb.TempDir(), "typed")
	s.tmux("new-session", "-d", "sh", "-c", `stty raw -echo; printf ready; exec cat >"$0"`, path)
	watchtest.Eventually(s.tb, "ready", func() string { return s.tmux("capture-pane", "-p", "-t", "%0") })
	return func(want string) {
		s.tb.Helper()
		watchtest.Eventually(s.tb, want, func() string {
			typed, _ := os.ReadFile(path)
			return string(typed)
		})
		if buffers := s.tmux("list-buffers"); buffers != "" {
			s.tb.Errorf("a buffer is left: %s", buffers)
		}
	}
}

func TestTextAndKeysArriveUnchanged(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	expect := s.openRecorder()
	text := "-n #{pane_id} $(id) 日本 🙂;\n\tEnter\\\n" + strings.Repeat("a long line\n", 5000)
	err := errors.Join(s.Paste(t.Context(), "0", text), s.Paste(t.Context(), "0", ""), s.Press(t.Context(), "0"),
		s.Press(t.Context(), "0", "-", ";", "'", `"`, `\`, "#", "~", "$", "{", "%", " ", "é", "1", "C-u", "BTab", "Enter", ";"),
		s.Press(t.Context(), "0", slices.Repeat([]string{"C-u", "BSpace"}, 2000)...))
	if err != nil {
		t.Fatal(err)
	}
	expect("\x1b[200~" + strings.ReplaceAll(text, "\n", "\r") + "\x1b[201~" + `-;'"\#~${% é1` + "\x15\x1b[Z\r;" + strings.Repeat("\x15\x7f", 2000))
}

func TestNothingIsTypedWhereItWouldGoAstray(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	expect := s.openRecorder()
	s.tmux("set-option", "-w", "-t", "%0", "synchronize-panes", "on") // harmless while it is alone
	for _, change := range [][2]string{
		{"copy-mode -t %0", "send-keys -t %0 -X cancel"},
		{"select-pane -d -t %0", "select-pane -e -t %0"},
		{"split-window -t %0 cat", "kill-pane -t %1"},
	} {
		s.tmux(strings.Fields(change[0])...)
		if panes, err := s.ReadPanes(t.Context(), []string{"0"}); err != nil || !panes[0].KeysDiverted {
			t.Errorf("after %s, keys are not diverted: %v", change[0], err)
		}
		for _, err := range []error{s.Paste(t.Context(), "0", "text"), s.Press(t.Context(), "0", "q")} {
			if !errors.Is(err, service.ErrKeysDiverted) {
				t.Errorf("after %s: %v", change[0], err)
			}
		}
		s.tmux(strings.Fields(change[1])...)
	}
	for name, err := range map[string]error{
		"a closed pane":    s.Paste(t.Context(), "7", "text"),
		"keys to one":      s.Press(t.Context(), "7", "x"),
		"a command as id":  s.Press(t.Context(), "0 ; kill-server", "x"),
		"a word as a key":  s.Press(t.Context(), "0", "x", "hello"),
		"an empty key":     s.Press(t.Context(), "0", ""),
		"the end of paste": s.Paste(t.Context(), "0", "a\x1b[201~b"),
	} {
		if err == nil {
			t.Errorf("%s is not refused", name)
		}
	}
	if err := s.Press(t.Context(), "0", "."); err != nil {
		t.Fatal(err)
	}
	expect(".")
}

// From 3.7, tmux takes no keys while its current client is read-only, although it still pastes.
func TestAReadOnlyClientLetsAllThroughOrNothing(t *testing.T) {
	t.Parallel()
	s, outer := newServer(t), newServer(t)
	expect := s.openRecorder()
	outer.tmux("new-session", "-d", "env", "-u", "TMUX", "tmux", "-S", s.Socket, "attach", "-r")
	watchtest.Eventually(t, "1", func() string { return s.tmux("list-clients", "-F", "#{client_readonly}") })
	pasted, pressed := s.Paste(t.Context(), "0", "text"), s.Press(t.Context(), "0", "Enter")
	want := "\x1b[200~text\x1b[201~\r"
	if errors.Is(pasted, service.ErrKeysDiverted) && errors.Is(pressed, service.ErrKeysDiverted) {
		want = ""
	}
	outer.tmux("kill-server")
	watchtest.Eventually(t, "", func() string { return s.tmux("list-clients") })
	if err := s.Press(t.Context(), "0", "."); err != nil {
		t.Fatal(err)
	}
	expect(want + ".")
}
