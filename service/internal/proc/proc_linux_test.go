package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// startShell runs an interactive shell on a terminal of its own, and returns that terminal's keyboard.
func startShell(t *testing.T) (pid int, tty string, keyboard *os.File) {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	number, numberErr := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	tty = fmt.Sprint("/dev/pts/", number)
	unlockErr := unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)
	terminal, openErr := os.OpenFile(tty, os.O_RDWR|syscall.O_NOCTTY, 0)
	shell := exec.Command("sh", "-i")
	shell.Stdin, shell.Stdout, shell.Stderr = terminal, terminal, terminal
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := errors.Join(numberErr, unlockErr, openErr, shell.Start(), terminal.Close()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = keyboard.Close(), shell.Process.Kill(), shell.Wait() })
	return shell.Process.Pid, tty, keyboard
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("never saw ", what)
		}
	}
}

func TestTheForegroundFollowsTheShellsJobs(t *testing.T) {
	pid, tty, keyboard := startShell(t)
	var front []Process
	expect := func(want ...string) {
		t.Helper()
		eventually(t, fmt.Sprint(want), func() bool {
			front, _ = Foreground(pid, tty)
			return slices.EqualFunc(front, want, func(p Process, line string) bool { return strings.Join(p.Args, " ") == line })
		})
	}
	expect("sh -i")
	fmt.Fprintln(keyboard, "cat & sh -c 'sleep 61; :'")
	expect("sh -c sleep 61; :", "sleep 61")
	wrapper, sleep := front[0], front[1]
	if sleep.Name != "sleep" || sleep.Parent != wrapper.PID || !sleep.InFront || sleep.Stopped || sleep.Started == 0 {
		t.Errorf("got %+v", sleep)
	}
	if scanned := childrenAmongAll()(wrapper.PID); !slices.Equal(scanned, []int{sleep.PID}) {
		t.Errorf("a scan finds the children %v", scanned)
	}
	_ = syscall.Kill(sleep.PID, syscall.SIGSTOP)
	eventually(t, "it stopped", func() bool { now, lives := sleep.Again(); return lives && now.Stopped })
	if _, lives := (Process{ID: ID{sleep.PID, sleep.Started - 1}}).Again(); lives {
		t.Error("an earlier process with its pid lives")
	}
	_ = syscall.Kill(sleep.PID, syscall.SIGKILL)
	eventually(t, "it end", func() bool { _, lives := sleep.Again(); return !lives })
}

func TestAPidFromAnotherNamespaceIsNotTakenForOurs(t *testing.T) {
	pid, _, _ := startShell(t)
	for pid, tty := range map[int]string{pid: "/dev/pts/99999", 0: "", 1 << 30: ""} {
		if _, err := Foreground(pid, tty); !errors.Is(err, ErrUnseen) {
			t.Errorf("%d on %q: %v", pid, tty, err)
		}
	}
}
