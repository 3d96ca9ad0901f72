//go:build live

package live

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
)

// checkTools names the Debian packages that the machine lacks.
var checkTools = sync.OnceValue(func() error {
	if runtime.GOARCH != "amd64" {
		return errors.New("the live suite runs the agents' builds for Linux on amd64")
	}
	var missing []string
	for program, debian := range map[string]string{
		"tmux": "tmux", "bwrap": "bubblewrap", "rg": "ripgrep", "git": "git", "npm": "npm", "curl": "curl", "jq": "jq",
	} {
		if _, err := exec.LookPath(program); err != nil {
			missing = append(missing, debian)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("the live suite needs more programs: apt-get install %s", strings.Join(missing, " "))
	}
	if _, err := output(exec.Command("bwrap", "--unshare-all", "--unshare-user", "--ro-bind", "/", "/", "true")); err != nil {
		return fmt.Errorf("bubblewrap cannot make a sandbox; allow user namespaces on this machine: %w", err)
	}
	return nil
})

// build compiles panesense and the bridge, and returns their folder. Each checkout keeps its folder from
// run to run, so that go links nothing that has not changed.
var build = sync.OnceValues(func() (string, error) {
	root, err := output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}"))
	if err != nil {
		return "", err
	}
	root = strings.TrimSpace(root)
	return inCache(fmt.Sprintf("bin-%.6x", sha256.Sum256([]byte(root))), func(dir string) error {
		compile := exec.Command("go", "build", "-tags", "live", "-buildvcs=false", "-o", dir,
			"./cmd/panesense", "./internal/e2e/live/bridge")
		compile.Dir = root
		_, err := output(compile)
		return err
	})
})

// fetch returns the folder of an unpacked npm package, which it downloads only once.
func fetch(name, spec string, withDependencies bool) (string, error) {
	dir, err := inCache(name, func(dir string) error {
		if _, err := os.Stat(filepath.Join(dir, "package")); err == nil {
			return nil
		}
		// A download that is cut short must not pass for a package.
		partial := filepath.Join(dir, "partial")
		if err := errors.Join(os.RemoveAll(partial), os.Mkdir(partial, 0o700)); err != nil {
			return err
		}
		defer os.RemoveAll(partial)
		pack := exec.Command("npm", "pack", "--loglevel=error", spec)
		pack.Dir = partial
		archive, err := output(pack)
		if err != nil {
			return err
		}
		if _, err := output(exec.Command("tar", "-C", partial, "-xzf", filepath.Join(partial, strings.TrimSpace(archive)))); err != nil {
			return err
		}
		if withDependencies {
			install := exec.Command("npm", "install", "--omit=dev", "--ignore-scripts", "--no-audit", "--loglevel=error")
			install.Dir = filepath.Join(partial, "package")
			if _, err := output(install); err != nil {
				return err
			}
		}
		return os.Rename(filepath.Join(partial, "package"), filepath.Join(dir, "package"))
	})
	return filepath.Join(dir, "package"), err
}

// inCache calls fill on a folder of the cache, while holding a lock that other processes respect.
func inCache(name string, fill func(dir string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "panesense-live", name)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}
	return dir, fill(dir)
}

// output runs a command. Its error holds what the command complained of.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w: %s", cmd, err, exit.Stderr)
	}
	return string(out), err
}
