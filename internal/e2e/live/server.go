//go:build live

package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// server is one run of panesense serve.
type server struct {
	address string
	flags   []string
	log     string
	process *os.Process
	stop    func()
}

// Serve starts panesense with these flags, in place of any that runs. It watches the fleet's tmux,
// unless a flag names a source, as --herdr-socket does.
func (f *Fleet) Serve(flags ...string) *Fleet {
	f.t.Helper()
	f.StopServer()
	log, err := os.CreateTemp(f.dir, "serve-*.log")
	must(f.t, err)
	defer log.Close()
	s := &server{flags: flags, log: log.Name()}
	if !s.hasFlag("--tmux") && !s.hasFlag("--herdr") {
		s.flags = slices.Concat(flags, []string{"--tmux-socket", f.Socket})
	}
	cmd := exec.Command(f.Binary, append([]string{"serve", "--listen", "127.0.0.1:0"}, s.flags...)...)
	cmd.Env = f.environment()
	cmd.Stderr = log
	s.stop = f.spawn(cmd)
	s.process = cmd.Process
	f.t.Cleanup(func() {
		if f.t.Failed() {
			f.t.Logf("the server's log:\n%s", s.readLog())
		}
	})
	f.WaitFor("panesense to listen", func() bool {
		for line := range strings.Lines(s.readLog()) {
			if strings.HasPrefix(line, "panesense") {
				f.t.Fatal("the server did not start")
			}
			var entry struct{ Address string }
			if json.Unmarshal([]byte(line), &entry) == nil && entry.Address != "" {
				s.address = entry.Address
			}
		}
		return s.address != ""
	})
	f.server.Store(s)
	return f
}

func (s *server) hasFlag(prefix string) bool {
	return slices.ContainsFunc(s.flags, func(flag string) bool { return strings.HasPrefix(flag, prefix) })
}

func (s *server) readLog() string {
	log, _ := os.ReadFile(s.log)
	return string(log)
}

// StopServer shuts panesense down, and returns once it has exited.
func (f *Fleet) StopServer() {
	if s := f.server.Load(); s != nil {
		s.stop()
	}
}

// URL is the server's, with no slash at its end. It is empty before Serve.
func (f *Fleet) URL() string {
	if s := f.server.Load(); s != nil {
		return "http://" + s.address
	}
	return ""
}

// ServerLog is what the server has logged so far.
func (f *Fleet) ServerLog() string { return f.server.Load().readLog() }

// ServerProcess is for a test that signals the server.
func (f *Fleet) ServerProcess() *os.Process { return f.server.Load().process }

// relay passes a sandbox's request on to whichever server runs now.
func (f *Fleet) relay(w http.ResponseWriter, r *http.Request) {
	proxy := httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme = "http"
			r.Out.URL.Host = strings.TrimPrefix(f.URL(), "http://")
		},
		// With no server there is no answer.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	proxy.ServeHTTP(w, r)
}

// environment keeps the user's own panesense, tmux and files out of reach.
func (f *Fleet) environment() []string {
	return []string{
		"PATH=" + filepath.Dir(f.Binary) + ":" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"HOME=" + f.dir, "XDG_RUNTIME_DIR=" + f.dir, "TMUX=" + f.Socket + ",0,0", "PANESENSE_TOKEN=" + f.Token,
	}
}

// Command prepares a program on the host. For it, panesense and tmux are the fleet's.
func (f *Fleet) Command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(f.t.Context(), 3*Patience)
	f.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(f.environment(), "PANESENSE_URL="+f.URL())
	cmd.WaitDelay = time.Second
	return cmd
}

// Exit is how a program ended.
type Exit struct {
	Code           int
	Stdout, Stderr string
}

// Run runs the panesense command against the server.
func (f *Fleet) Run(args ...string) Exit {
	f.t.Helper()
	return f.Exec(f.Command(f.Binary, args...))
}

// Exec runs a program from Command to its end.
func (f *Fleet) Exec(cmd *exec.Cmd) Exit {
	f.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		f.t.Errorf("%s: %v", cmd, err)
	}
	return Exit{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}
