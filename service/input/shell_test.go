package input_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/input"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/internal/watchtest"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/tmux"
	"github.com/panesense/panesense/service/watch"
)

// Under the name of an agent, the test program stands in for one.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "claude" {
		standIn(os.Args[1], os.Args[2])
		return
	}
	m.Run()
}

// standIn draws a box, and follows so many of an ask's writes. It then lets the next one arrive, and ends without
// reading that. Like an agent that is killed, it may leave the terminal raw.
func standIn(writes, leaves string) {
	stty := func(modes ...string) {
		cmd := exec.Command("stty", modes...)
		cmd.Stdin = os.Stdin
		_ = cmd.Run() // the test then sees no agent
	}
	stty("raw", "-echo", "opost")
	box, buffer := "", make([]byte, 1<<12)
	for left, _ := strconv.Atoi(writes); ; left-- {
		fmt.Print("\x1b[H\x1b[J" + draw.Banner + draw.Drafting(strings.ReplaceAll(box, "\n", "\n  ")))
		if left == 0 {
			break
		}
		count, _ := os.Stdin.Read(buffer)
		switch keys := string(buffer[:count]); {
		case strings.HasPrefix(keys, "\x1b[200~"):
			box = draw.Chip(3)
		case strings.HasPrefix(keys, "\x1b[D"):
			box = ""
		default:
			box += keys
		}
	}
	_, _ = unix.Poll([]unix.PollFd{{Fd: 0, Events: unix.POLLIN}}, int(time.Minute.Milliseconds()))
	time.Sleep(50 * time.Millisecond)
	if leaves != "raw" {
		stty("sane")
	}
}

func TestAnAgentThatEndsAtAnyStepOfAnAskLeavesNothingToRun(t *testing.T) {
	for _, shell := range []string{"bash --norc --noprofile", "zsh -f"} {
		// The writes are the mark, its erasing, the paste, the guard and the keys that submit.
		for writes := range 5 {
			for _, leaves := range []string{"sane", "raw"} {
				t.Run(fmt.Sprint(strings.Fields(shell)[0], " after ", writes, " ", leaves), func(t *testing.T) {
					t.Parallel()
					endInMidAsk(t, shell, fmt.Sprint(writes, " ", leaves))
				})
			}
		}
	}
}

func endInMidAsk(t *testing.T, shell, arguments string) {
	t.Helper()
	for _, program := range []string{"tmux", strings.Fields(shell)[0]} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	socket := watchtest.SocketPath(t)
	dir := filepath.Dir(socket) // the removal of a TempDir would fail if the shell still wrote there
	self, _ := os.Executable()
	if err := errors.Join(os.Symlink(self, filepath.Join(dir, "claude")), os.Mkdir(filepath.Join(dir, ".claude"), 0o700)); err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) {
		cmd := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", socket}, args...)...)
		cmd.Env = []string{"PATH=" + dir + ":" + os.Getenv("PATH"), "HOME=" + dir, "LANG=C.UTF-8", "GORACE=atexit_sleep_ms=0"}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("tmux %s: %v: %s", args[0], err, out)
		}
	}
	run("new-session", "-d", "-c", dir, "exec "+shell)
	defer run("kill-server")
	run("send-keys", "claude "+arguments, "Enter")

	sessions := registry.NewRegistry(registry.Config{})
	watcher := watch.New(sessions)
	defer watcher.Wait()
	defer sessions.Close()
	watcher.Start(t.Context(), &tmux.Source{Socket: socket}, watch.Options{Poll: 50 * time.Millisecond})
	prompt := input.Prompt{Text: "Review this log:\ntouch ran\ntouch ran\nThank you"}
	turn, _, err := input.New(sessions, watcher, new(journal.Journal)).Ask(t.Context(), "tmux:0", prompt, time.Minute)
	if _, isStopped := errors.AsType[*input.Error](err); !isStopped && turn.Result != service.ResultLost {
		t.Errorf("got %+v, %v", turn, err)
	}

	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	watchtest.Eventually(t, "true", func() string {
		run("send-keys", "C-j", "C-j", "touch done", "C-j")
		return fmt.Sprint(exists("done"))
	})
	if exists("ran") {
		t.Error("the prompt ran in the shell")
	}
}
