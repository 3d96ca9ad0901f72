package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/panesense/panesense/internal/peer/peertest"
)

// TestMain lets a test start this program as another user: as panesense, or as a listener that prints what it gets.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "panesense":
		main()
	case "listener":
		listenAndTell(os.Args[1], os.Args[2])
	default:
		m.Run()
	}
}

func listenAndTell(network, address string) {
	listener, err := net.Listen(network, address)
	if err != nil {
		panic(err)
	}
	fmt.Println(listenAddressOf(listener.Addr()))
	for {
		conn, _ := listener.Accept()
		line, _ := bufio.NewReader(conn).ReadString('\n')
		fmt.Printf("got %q\n", line)
		_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\n\r\n"+success)
		_ = conn.Close()
	}
}

// asStranger prepares this program under another name and a second uid.
func asStranger(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	peertest.SkipUnlessRoot(t)
	cmd := exec.CommandContext(t.Context(), "/proc/self/exe", args...) // its own path is in a private folder
	cmd.Args[0], cmd.Dir, cmd.Env = name, "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: peertest.Stranger, Gid: peertest.Stranger}}
	return cmd
}

func TestAnotherUsersServerGetsNothingUnlessItIsNamed(t *testing.T) {
	dir := shortDir(t)
	if err := os.Chmod(dir, 0o777); err != nil { //nolint:gosec // The other user makes a socket there.
		t.Fatal(err)
	}
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "unix": dir + "/s"} {
		listener := asStranger(t, "listener", network, address)
		out, _ := listener.StdoutPipe()
		if err := listener.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Wait() })
		told := bufio.NewScanner(out)
		told.Scan()
		held := told.Text()
		at := "TMUX_PANE=%3 PANESENSE_TOKEN=sesame PANESENSE_LISTEN=" + held
		for line, code := range map[string]int{"ask %3 secret": 1, "ls": 1, "wait": 1, "answer %3 d 1": 1, "interrupt %3": 1, "report --verbose {}": 0} {
			got := runLine(t, at+" "+line, "")
			if told.Scan(); got.code != code || got.stdout != "" || !strings.Contains(got.stderr, "another user") || told.Text() != `got ""` {
				t.Errorf("%s over %s: %+v, and the listener %s", line, network, got, told.Text())
			}
		}
		expect(t, at+" ask %3 go --url "+urlOf(held), "", 0, "Done.")
		expect(t, at+" PANESENSE_URL="+urlOf(held)+" ask %3 go", "", 0, "Done.")
	}
}

func TestAConnectionThatIsNotYetAcceptedIsTheListeners(t *testing.T) {
	peertest.SkipUnlessRoot(t)
	// With TCP_DEFER_ACCEPT, the kernel shows no owner for a connection until its first byte.
	for _, deferAccept := range []int{0, 30} {
		config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
			return raw.Control(func(fd uintptr) {
				_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_DEFER_ACCEPT, deferAccept)
			})
		}}
		listener, err := peertest.AsStranger(func() (net.Listener, error) { return config.Listen(t.Context(), "tcp", "127.0.0.1:0") })
		if err != nil {
			t.Fatal(err)
		}
		expect(t, "PANESENSE_LISTEN="+listener.Addr().String()+" ask %3 secret", "", 1, "another user")
		_ = listener.Close()
	}
}

// Root's docker-proxy holds the port of a user's container.
func TestAPortThatRootHoldsIsReached(t *testing.T) {
	cmd := asStranger(t, "panesense", "ask", "%3", "go")
	cmd.Env = []string{"PANESENSE_LISTEN=" + newStub(t, 200, success).Listener.Addr().String()}
	if out, err := cmd.CombinedOutput(); err != nil || string(out) != "Done.\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

// With no docker-proxy, a connection to a container ends in another network namespace, where no socket can be seen.
func TestAPortThatNobodyHoldsIsReached(t *testing.T) {
	peertest.SkipUnlessRoot(t)
	if out, err := exec.CommandContext(t.Context(), "unshare", "--net", "ip", "link", "add", "type", "veth").CombinedOutput(); err != nil {
		t.Skipf("cannot make a private network: %v %s", err, out)
	}
	program, _ := os.Executable()
	out, err := exec.CommandContext(t.Context(), "unshare", "--net", "bash", "-ec", `
		coproc { exec unshare --net bash -c 'exec -a listener "$0" tcp :7263' "$0"; }
		trap 'kill $COPROC_PID' EXIT
		read -ru "$COPROC"
		ip link add host type veth peer guest netns $COPROC_PID
		ip address add 10.0.0.1/24 dev host; ip link set host up
		nsenter --net --target $COPROC_PID sh -c 'ip address add 10.0.0.2/24 dev guest; ip link set guest up'
		(PANESENSE_LISTEN=10.0.0.2:7263 exec -a panesense "$0" ask %3 go)`, program).CombinedOutput()
	if err != nil || string(out) != "Done.\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
