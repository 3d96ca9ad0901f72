package main

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/panetest"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

// fleet is a server that takes input, and watches scripted panes.
type fleet struct {
	t      *testing.T
	socket string
	panes  panetest.Source
	stop   func()
}

func startFleet(t *testing.T, panes ...*panetest.Pane) *fleet {
	t.Helper()
	f := &fleet{t: t, socket: unixPrefix + shortDir(t) + "/s", panes: panes}
	f.start()
	t.Cleanup(func() { f.stop() })
	return f
}

func (f *fleet) start() {
	listener, err := api.Listen(f.t.Context(), f.socket)
	if err != nil {
		f.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(f.t.Context())
	sessions := registry.NewRegistry(registry.Config{Settle: 100 * time.Millisecond})
	watcher := watch.New(sessions)
	watcher.Start(ctx, f.panes, watch.Options{Poll: 20 * time.Millisecond})
	var serving sync.WaitGroup
	serving.Go(func() {
		_ = api.New(sessions, api.Config{Token: "sesame", AllowInput: true, Watcher: watcher}).Serve(ctx, listener)
	})
	f.stop = func() {
		cancel()
		serving.Wait()
		watcher.Wait()
	}
}

// line makes a command call this server.
func (f *fleet) line(command string) string {
	return "PANESENSE_TOKEN=sesame PANESENSE_URL=" + f.socket + " " + command
}

// output can be read while a command writes it.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(text)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// await returns once the output has a text so many times.
func (o *output) await(t *testing.T, count int, text string) {
	t.Helper()
	for tries := 0; strings.Count(o.String(), text) < count; tries++ {
		if time.Sleep(10 * time.Millisecond); tries == 3000 {
			t.Fatalf("want %q %d times in:\n%s", text, count, o)
		}
	}
}

// running is a command in the background.
type running struct {
	stdout, stderr output
	interrupt      func()
	// end waits for it.
	end func() result
}

func start(t *testing.T, line string, stdin io.Reader) *running {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	r, code := &running{interrupt: cancel}, make(chan int, 1)
	go func() {
		args, getenv := parseLine(line)
		code <- run(ctx, args, &process{getenv, stdin, &r.stdout, &r.stderr})
	}()
	r.end = sync.OnceValue(func() result { return result{<-code, r.stdout.String(), r.stderr.String()} })
	t.Cleanup(func() { r.end() })
	return r
}
