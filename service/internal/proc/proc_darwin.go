package proc

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// From sys/proc.h.
const (
	stateStopped = 4
	stateZombie  = 5
)

// read leaves out the arguments. A process that has ended is not found, even if its parent has not reaped it.
func read(pid int) (_ Process, found bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || int(info.Proc.P_pid) != pid || info.Proc.P_stat == stateZombie {
		return Process{}, false
	}
	started := info.Proc.P_starttime
	p := Process{
		ID: ID{pid, uint64(started.Sec)*1e6 + uint64(started.Usec)}, Parent: int(info.Eproc.Ppid),
		Name: unix.ByteSliceToString(info.Proc.P_comm[:]), Stopped: info.Proc.P_stat == stateStopped,
	}
	if info.Eproc.Tdev != -1 {
		p.Terminal, p.InFront = uint64(info.Eproc.Tdev), info.Eproc.Pgid == info.Eproc.Tpgid
	}
	return p, true
}

func argsOf(pid int) []string {
	args, _ := argsAndEnvironment(pid)
	return args
}

// argsAndEnvironment reads a count, the program's path, some padding, and then those two.
func argsAndEnvironment(pid int) (args, environment []string) {
	raw, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(raw) < 4 {
		return nil, nil
	}
	_, rest, _ := strings.Cut(string(raw[4:]), "\x00")
	words := strings.Split(strings.Trim(rest, "\x00"), "\x00")
	count := min(len(words), int(binary.NativeEndian.Uint32(raw)))
	return words[:count], words[count:]
}

func deviceOf(tty string) uint64 {
	var stat unix.Stat_t
	if unix.Stat(tty, &stat) != nil {
		return 0
	}
	return uint64(stat.Rdev)
}

func newChildFinder() func(pid int) []int {
	children := map[int][]int{}
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // if it is refused, there are none
	for i := range all {
		parent := int(all[i].Eproc.Ppid)
		children[parent] = append(children[parent], int(all[i].Proc.P_pid))
	}
	return func(pid int) []int { return children[pid] }
}
