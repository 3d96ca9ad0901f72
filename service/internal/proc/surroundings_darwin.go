package proc

import "golang.org/x/sys/unix"

const getModes = unix.TIOCGETA

func (o *Occupant) terminalPath() string { return o.tty }

// Surroundings reads them now. The directory is not known.
func (p *Process) Surroundings() Surroundings {
	_, environment := argsAndEnvironment(p.PID)
	return Surroundings{pid: p.PID, OwnPID: p.PID, environment: environment}
}

// OpenFiles is not known on macOS.
func (*Surroundings) OpenFiles() []string { return nil }

// PlainPath is [Surroundings.Path], as macOS has one file system for all.
func (s *Surroundings) PlainPath(name string) string { return s.Path(name) }
