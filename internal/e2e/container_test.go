//go:build live

package e2e

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/internal/herdrtest"
)

// composed is the service as Compose would start it.
type composed struct {
	Command     []string
	User, Pid   string
	NetworkMode string `json:"network_mode"`
	Environment map[string]*string
	Volumes     []struct {
		Source, Target string
		ReadOnly       bool `json:"read_only"`
	}
}

// checkout is a copy of the files that Compose reads. Its user has this home, and no Docker engine.
type checkout struct {
	t         *testing.T
	dir, home string
	compose   []string
}

func newCheckout(t *testing.T, home string) *checkout {
	t.Helper()
	c := &checkout{t: t, dir: t.TempDir(), home: home, compose: []string{"docker", "compose"}}
	if _, err := exec.LookPath("docker-compose"); err == nil {
		c.compose = []string{"docker-compose"}
	}
	if exec.CommandContext(t.Context(), c.compose[0], append(c.compose[1:], "version")...).Run() != nil {
		t.Skip("Docker Compose is not installed")
	}
	root, _ := filepath.Abs("../..") // the copy fails without it
	c.inNewShell(nil, "sh", "-c", `cd "$0" && mkdir "$1/docker" "$1/bin" && cp compose.yaml "$1" && cp docker/compose.yaml docker/up.sh "$1/docker" &&
		ln -s /bin/true "$1/bin/docker"`, root, c.dir)
	return c
}

func (c *checkout) inNewShell(variables []string, command ...string) []byte {
	c.t.Helper()
	cmd := exec.CommandContext(c.t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = c.dir, append([]string{"HOME=" + c.home, "PATH=" + os.Getenv("PATH")}, variables...)
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		c.t.Fatalf("%s: %v: %s", command, err, &complaint)
	}
	return out
}

// up runs the documented command, and then asks Compose from another shell what that has started.
func (c *checkout) up(variables ...string) composed {
	c.t.Helper()
	c.inNewShell(append(variables, "PATH="+c.dir+"/bin:"+os.Getenv("PATH")), "docker/up.sh")
	return c.config(nil)
}

func (c *checkout) config(variables []string, flags ...string) composed {
	c.t.Helper()
	var project struct{ Services map[string]composed }
	if err := json.Unmarshal(c.inNewShell(variables, slices.Concat(c.compose, flags, []string{"config", "--format", "json"})...), &project); err != nil {
		c.t.Fatal(err)
	}
	return project.Services["panesense"]
}

// runContainer has bubblewrap stand in for Docker, and returns the server's process id. A user namespace of its own hides
// the agents' variables and files from it, as AppArmor would.
func runContainer(t *testing.T, binary string, service composed) string {
	t.Helper()
	uid, gid, _ := strings.Cut(service.User, ":")
	if service.Pid != "host" || service.NetworkMode != "host" || uid != strconv.Itoa(os.Getuid()) {
		t.Fatalf("the stand-in cannot run %+v", service)
	}
	// The tests' build is not static, so it needs the system's libraries.
	args := strings.Fields(`--unshare-user --cap-drop ALL --die-with-parent --clearenv --bind /proc /proc --dev /dev --info-fd 1
		--ro-bind /usr/lib /usr/lib --ro-bind /usr/lib64 /lib64 --symlink usr/lib /lib`)
	args = append(args, "--uid", uid, "--gid", gid, "--ro-bind", binary, "/panesense")
	for _, volume := range service.Volumes {
		args = append(args, map[bool]string{true: "--ro-bind", false: "--bind"}[volume.ReadOnly], volume.Source, volume.Target)
	}
	for name, value := range service.Environment {
		if value != nil {
			args = append(args, "--setenv", name, *value)
		}
	}
	cmd := exec.CommandContext(t.Context(), "bwrap", slices.Concat(args, []string{"--remount-ro", "/", "/panesense"}, service.Command)...)
	cmd.Stderr = t.Output()
	var info struct {
		PID int `json:"child-pid"`
	}
	if err := json.NewDecoder(startInGroup(t, cmd)).Decode(&info); err != nil {
		t.Fatal(err)
	}
	return strconv.Itoa(info.PID)
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestLiveContainerGetsExactRepliesThroughHerdr(t *testing.T) {
	t.Parallel()
	const reply = "```json\n{\"file\": \"pkg/__init__.py\"}\n```\n\n| a | **b** |\n|---|---|\n| 1 | 2 |"
	for _, agent := range live.Agents {
		t.Run(string(agent), func(t *testing.T) {
			t.Parallel()
			fleet, double := live.NewFleet(t), herdrtest.New(t)
			double.Front(fleet.Socket)
			double.Start()
			pane := fleet.Start(live.Options{Agent: agent})
			id, address := herdrtest.SessionID(pane.ID), "PANESENSE_LISTEN="+freeAddress(t)
			c := newCheckout(t, pane.Path(live.Home))
			runContainer(t, fleet.Binary, c.up("HERDR_SOCKET_PATH="+double.Socket, "PANESENSE_ALLOW_INPUT=true", address))
			panesense := func(args ...string) live.Exit {
				cmd := fleet.Command(fleet.Binary, args...)
				cmd.Env = []string{"HOME=" + c.home, address}
				return fleet.Exec(cmd)
			}

			fleet.WaitFor("ls to list the pane", func() bool { return strings.Contains(panesense("ls").Stdout, id) })
			pane.Script(live.Say(reply))
			wantExit(t, panesense("ask", id, "which file?"), 0, reply+"\n")

			// Only its process shows that an agent has stopped listening.
			agentProcess := pane.Process()
			_ = agentProcess.Signal(syscall.SIGSTOP)
			defer agentProcess.Signal(syscall.SIGCONT) //nolint:errcheck // It ends with the test.
			fleet.WaitFor("the pane not to be ready", func() bool {
				return regexp.MustCompile(" (not_listening|no_agent) ").MatchString(panesense("ls").Stdout)
			})
		})
	}
}

func TestLiveContainerHealthCheckFollowsListen(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t)
	service := newCheckout(t, t.TempDir()).up("PANESENSE_LISTEN=" + freeAddress(t))
	service.Command = append(service.Command, "--listen", freeAddress(t))
	check := []string{"--target", runContainer(t, fleet.Binary, service), "--user", "--mount", "--root", "--preserve-credentials", "/panesense", "healthcheck"}
	fleet.WaitFor("the health check to pass", func() bool {
		cmd := fleet.Command("nsenter", check...)
		cmd.Env = []string{"PANESENSE_LISTEN=" + *service.Environment["PANESENSE_LISTEN"]}
		return fleet.Exec(cmd).Code == 0
	})
}

func TestLiveComposeNeedsOnlyTheUserAndAToken(t *testing.T) {
	t.Parallel()
	c := newCheckout(t, t.TempDir())
	service := c.config([]string{"HERDR_UID=1000", "PANESENSE_TOKEN=sesame"}, "-f", "docker/compose.yaml")
	for _, volume := range service.Volumes {
		if volume.Source != os.DevNull && volume.Source != c.home+"/.config/herdr" {
			t.Errorf("it needs %s", volume.Source)
		}
	}
	if *service.Environment["PANESENSE_TOKEN"] != "sesame" || *service.Environment["PANESENSE_ALLOW_INPUT"] != "" {
		t.Errorf("got %+v", service)
	}
}
