//go:build !linux && !darwin

package proc

func read(int) (_ Process, found bool) { return Process{}, false }

func argsOf(int) []string { return nil }

func deviceOf(string) uint64 { return 0 }

func newChildFinder() func(pid int) []int { return nil }
