package proc

import (
	"path/filepath"
	"slices"
	"strings"
)

// Occupant is the program that has a pane's terminal.
type Occupant struct {
	Process
	// IsAgent says that it has the agent's name. Otherwise it is the outermost program that is no shell, such as
	// ssh, or else the shell.
	IsAgent bool
	// leader is the first process of its foreground group, to which the terminal may have gone by way of a wrapper.
	leader Process
	tty    string
}

// FindOccupant looks in a terminal's foreground for the program of a command, such as "codex". The pid and the tty
// are those of [Foreground].
func FindOccupant(pid int, tty, command string) (Occupant, error) {
	front, err := Foreground(pid, tty)
	if err != nil || len(front) == 0 {
		return Occupant{}, ErrUnseen
	}
	found := Occupant{Process: front[0], leader: front[0], tty: tty}
	programs := slices.DeleteFunc(front, func(p Process) bool { return p.Terminal == 0 || isShell(p.word(0)) })
	// A launcher, as in "node codex", counts only if the program has no process of its own.
	for _, hasName := range []func(Process) bool{
		func(p Process) bool { return baseName(p.Name) == command || p.word(0) == command },
		func(p Process) bool { return isRuntime(p.word(0)) && p.word(1) == command },
	} {
		if at := slices.IndexFunc(programs, hasName); at >= 0 {
			found.Process, found.IsAgent = programs[at], true
			return found, nil
		}
	}
	if len(programs) > 0 {
		found.Process = programs[0]
	}
	return found, nil
}

// Replaces reports whether another run of a program has taken over from an earlier occupant. A shell that has the
// terminal back has not, nor has a launcher that lingers when its agent has ended.
func (o *Occupant) Replaces(earlier *Occupant) bool {
	isLauncher := !o.IsAgent && earlier.IsAgent && o.leader.ID == earlier.leader.ID
	return o.ID != earlier.ID && !isLauncher && o.Hearing().TakesKeys()
}

// Hearing is what would become of a key.
type Hearing uint8

// The kinds of hearing.
const (
	// MayListen is a program that runs in the foreground, at a terminal whose modes cannot be read.
	MayListen Hearing = iota
	// Listens is one whose terminal hands it each key, and draws none by itself.
	Listens
	// Deaf is one that is stopped, or is a shell at its prompt, or whose terminal collects lines for whoever reads next.
	Deaf
	// Behind is one that lives, while another has the foreground, as after Ctrl-Z.
	Behind
	// Gone is one that has ended.
	Gone
)

// TakesKeys is false if it is known that a key would not reach the program now.
func (h Hearing) TakesKeys() bool { return h == MayListen || h == Listens }

// Hearing looks at the occupant now.
func (o *Occupant) Hearing() Hearing {
	now, lives := o.Again()
	leader := now
	if o.leader.ID != o.ID && (!now.InFront || now.Terminal != o.leader.Terminal) {
		leader, _ = o.leader.Again()
	}
	switch {
	case !lives:
		return Gone
	case !leader.InFront:
		return Behind
	case now.Stopped, o.isShellAtPrompt():
		return Deaf
	}
	switch byLines, known := o.readsByLines(); {
	case !known:
		return MayListen
	case byLines:
		return Deaf
	}
	return Listens
}

func (p *Process) isShellAtPrompt() bool {
	return isShell(p.word(0)) && !slices.ContainsFunc(p.Args[1:], func(arg string) bool { return !strings.HasPrefix(arg, "-") })
}

// word is an argument as the name of a command.
func (p *Process) word(index int) string {
	if index >= len(p.Args) {
		return ""
	}
	return baseName(p.Args[index])
}

// baseName drops a folder, an extension, and the dash of a login shell or the dot of a hidden program.
func baseName(path string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(filepath.Base(path), "-."), ".")
	return name
}

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ash", "zsh", "ksh", "mksh", "fish", "csh", "tcsh", "nu"}, name)
}

func isRuntime(name string) bool { return name == "node" || name == "bun" || name == "deno" }
