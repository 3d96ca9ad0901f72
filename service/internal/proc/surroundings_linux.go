package proc

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

const getModes = unix.TCGETS

// terminalPath does not use the terminal's name, as a container and a sandbox each have their own /dev/pts.
func (o *Occupant) terminalPath() string { return "/proc/" + strconv.Itoa(o.PID) + "/fd/0" }

// Surroundings reads them now.
func (p *Process) Surroundings() Surroundings {
	s := Surroundings{pid: p.PID, OwnPID: p.PID}
	process, err := open(p.PID)
	if err != nil {
		return s
	}
	if status, err := process.NewStatus(); err == nil && len(status.NSpids) > 0 {
		s.OwnPID = int(status.NSpids[len(status.NSpids)-1]) //nolint:gosec // It is a pid.
	}
	if s.environment, err = process.Environ(); err != nil {
		return s
	}
	s.Directory, _ = process.Cwd() // it may have ended
	if home := "/proc/" + strconv.Itoa(p.PID); !isSameFile(home+"/ns/mnt", "/proc/self/ns/mnt") {
		s.root = home + "/root"
	}
	return s
}

// OpenFiles is the files that the process has open, by its own names for them.
func (s *Surroundings) OpenFiles() []string {
	process, err := open(s.pid)
	if err != nil {
		return nil
	}
	files, _ := process.FileDescriptorTargets() // they may be hidden from us
	return files
}

// PlainPath is [Surroundings.Path] for SQLite, which follows each link by its text, and so cannot pass through
// /proc into a sandbox. It finds the same file under one of our own mounts. It is empty if there is none.
func (s *Surroundings) PlainPath(name string) string {
	if s.root == "" || isSameFile(name, s.Path(name)) {
		return name
	}
	theirs, _ := procfs.GetProcMounts(s.pid) // with none, nothing is found
	ours, _ := procfs.GetMounts()
	for _, their := range slices.Backward(theirs) {
		inside, isInside := under(their.MountPoint, name)
		for _, our := range ours {
			rest, isUnder := under(our.Root, filepath.Join(their.Root, inside))
			if path := filepath.Join(our.MountPoint, rest); isInside && isUnder && isSameFile(path, s.Path(name)) {
				return path
			}
		}
	}
	return ""
}

func under(folder, path string) (rest string, is bool) {
	return strings.CutPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}
