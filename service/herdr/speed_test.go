package herdr

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/herdrtest"
	"github.com/panesense/panesense/service/internal/watchtest"
)

const doubleVariable = "BE_THE_DOUBLE"

// BenchmarkWatch runs itself again as the double, whose work must not count as the watcher's.
func BenchmarkWatch(b *testing.B) {
	if os.Getenv(doubleVariable) != "" {
		beTheDouble(b)
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkWatch$", "-test.benchtime=1x")
	child.Env = append(os.Environ(), doubleVariable+"=1")
	changes, _ := child.StdinPipe()
	ready, _ := child.StderrPipe()
	if err := child.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		_ = changes.Close()
		_ = child.Wait()
	})
	line, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		b.Fatal(err)
	}
	socket := strings.TrimSpace(line)
	b.Run("still", func(b *testing.B) { watchtest.Measure(b, &Source{Socket: socket}, func() {}) })
	b.Run("changing", func(b *testing.B) {
		watchtest.Measure(b, &Source{Socket: socket}, func() { fmt.Fprint(changes, "\n") })
	})
}

// beTheDouble prints its socket, and changes every screen at each byte of standard input.
func beTheDouble(b *testing.B) {
	b.Helper()
	d := herdrtest.New(b)
	d.Start()
	fmt.Fprintln(os.Stderr, d.Socket)
	for err := error(nil); err == nil; _, err = io.ReadFull(os.Stdin, make([]byte, 1)) {
		panes := make([]herdrtest.Pane, watchtest.Panes)
		for i := range panes {
			panes[i] = claude(fmt.Sprint("w1:p", i), time.Now().String())
		}
		d.Set(panes...)
	}
}
