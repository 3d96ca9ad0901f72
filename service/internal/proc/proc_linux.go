package proc

import (
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

var mounted = sync.OnceValues(procfs.NewDefaultFS)

func open(pid int) (procfs.Proc, error) {
	fs, err := mounted()
	if err != nil {
		return procfs.Proc{}, err
	}
	return fs.Proc(pid)
}

// read leaves out the arguments. A process that has ended is not found, even if its parent has not reaped it.
func read(pid int) (_ Process, found bool) {
	p, err := open(pid)
	if err != nil {
		return Process{}, false
	}
	stat, err := p.Stat()
	if err != nil || stat.State == "Z" || stat.State == "X" {
		return Process{}, false
	}
	return Process{
		ID: ID{pid, stat.Starttime}, Parent: stat.PPID, Name: stat.Comm, Stopped: stat.State == "T" || stat.State == "t",
		InFront: stat.TTY != 0 && stat.PGRP == stat.TPGID, Terminal: uint64(uint32(stat.TTY)), //nolint:gosec // A device number, printed with a sign.
	}, true
}

func argsOf(pid int) []string {
	p, err := open(pid)
	if err != nil {
		return nil
	}
	args, _ := p.CmdLine() // it may have ended
	return args
}

// deviceOf goes by the name, as a container that sees the host's processes still has its own /dev/pts.
func deviceOf(tty string) uint64 {
	const ptsMajor = 136
	number, err := strconv.ParseUint(strings.TrimPrefix(tty, "/dev/pts/"), 10, 32)
	if err != nil {
		return 0
	}
	return unix.Mkdev(ptsMajor, uint32(number))
}

func newChildFinder() func(pid int) []int {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil { // a kernel can be built without these lists
		return childrenAmongAll()
	}
	return listedChildren
}

// listedChildren reads a list for each thread, as a child belongs to the one that started it.
func listedChildren(pid int) (children []int) {
	tasks := "/proc/" + strconv.Itoa(pid) + "/task/"
	threads, _ := os.ReadDir(tasks) // it may have ended
	for _, thread := range threads {
		list, _ := os.ReadFile(tasks + thread.Name() + "/children") //nolint:gosec // The path is made of numbers.
		for word := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(word); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

func childrenAmongAll() func(pid int) []int {
	children := map[int][]int{}
	all, _ := procfs.AllProcs() // with no /proc, there are none
	for _, each := range all {
		if p, found := read(each.PID); found {
			children[p.Parent] = append(children[p.Parent], p.PID)
		}
	}
	return func(pid int) []int { return children[pid] }
}
