package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A cost is what one run of a command took, its children included.
type cost struct {
	wall, cpu time.Duration
	peak      int64 // resident bytes of the largest process
}

// A job does its own preparation, then times one command.
type job func() (cost, error)

// timed runs a command in dir and throws away its output.
func (b *bench) timed(dir, program string, args ...string) (cost, error) {
	command := exec.CommandContext(b.ctx, program, args...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = dir, &complaints
	started := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", command, err, complaints.Bytes()[max(0, complaints.Len()-2000):])
	}
	state := command.ProcessState
	c := cost{wall: time.Since(started), cpu: state.UserTime() + state.SystemTime()}
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		c.peak = usage.Maxrss
		if runtime.GOOS != "darwin" {
			c.peak *= 1024
		}
	}
	return c, nil
}

// start runs a server in dir until stop is called, and returns what it prints.
func (b *bench) start(dir, program string, args ...string) (lines *bufio.Scanner, stop func(), err error) {
	server := exec.CommandContext(b.ctx, program, args...)
	server.Dir, server.Stderr = dir, os.Stderr
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	return bufio.NewScanner(output), func() { _, _ = server.Process.Kill(), server.Wait() }, err // Wait reports the kill
}

// medians runs the jobs in turn, so that a busy spell slows them all alike. It
// returns each one's median run, with the highest peak of any.
func medians(repeats int, jobs ...job) ([]cost, error) {
	runs := make([][]cost, len(jobs))
	for range repeats {
		for i, job := range jobs {
			c, err := job()
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], c)
		}
	}
	costs := make([]cost, len(jobs))
	for i, each := range runs {
		slices.SortFunc(each, func(x, y cost) int { return cmp.Compare(x.wall, y.wall) })
		costs[i] = each[len(each)/2]
		costs[i].peak = slices.MaxFunc(each, func(x, y cost) int { return cmp.Compare(x.peak, y.peak) }).peak
	}
	return costs, nil
}

func heading(format string, args ...any) {
	fmt.Printf("\n"+format+"\n  %-30s %9s %9s %8s\n", append(args, "", "wall", "CPU", "peak")...)
}

func (c cost) print(label, remark string) {
	line := fmt.Sprintf("  %-30s %7.3f s %7.3f s %5.0f MB   %s", label, c.wall.Seconds(), c.cpu.Seconds(), float64(c.peak)/1e6, remark)
	fmt.Println(strings.TrimRight(line, " "))
}

func (c cost) over(other cost) float64 { return c.wall.Seconds() / other.wall.Seconds() }

func hardware() string {
	model := runtime.GOARCH
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		for line := range strings.Lines(string(info)) {
			if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == "model name" {
				model = strings.TrimSpace(value)
			}
		}
	}
	return fmt.Sprintf("%d cores of %s, %s, %s", runtime.NumCPU(), model, runtime.GOOS, runtime.Version())
}
