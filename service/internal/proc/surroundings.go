package proc

import (
	"os"
	"path/filepath"
	"strings"
)

// Surroundings is how a process sees the machine. What cannot be read is left empty, as under AppArmor.
type Surroundings struct {
	// Directory is its working directory.
	Directory string
	// OwnPID is its id as it knows that itself, which differs in a sandbox.
	OwnPID int

	pid         int
	environment []string
	// root is the way into its file system, if that is not ours.
	root string
}

// Getenv is a variable as the process got it. If those cannot be read, it is ours.
func (s *Surroundings) Getenv(name string) string {
	if len(s.environment) == 0 {
		return os.Getenv(name)
	}
	for _, entry := range s.environment {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// Path is where we reach a file that the process knows by this name.
func (s *Surroundings) Path(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(s.Directory, name)
	}
	return filepath.Join(s.root, name)
}

func isSameFile(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}
