// Command schwag turns an XBEL tree of feeds into a static site.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
)

// version is set by the linker in packaged builds.
var version string

const (
	exitFailed        = 1
	exitUsage         = 2
	exitSourcesFailed = 3
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// exitStatus ends a command that has already said why.
type exitStatus int

func (exitStatus) Error() string { return "failed" }

func main() { os.Exit(run()) }

func run() int {
	root := newRootCommand()
	command, err := root.ExecuteContextC(context.Background())
	if status, said := errors.AsType[exitStatus](err); said || err == nil {
		return int(status)
	}
	printFaults(root.ErrOrStderr(), "error", err)
	if _, misused := errors.AsType[usageError](err); misused {
		printLine(root.ErrOrStderr(), "schwag: hint: see %s --help", command.CommandPath())
		return exitUsage
	}
	return exitFailed
}

// interruptible returns a context that ends at the first Ctrl-C, so that a
// command can stop in good order. A second one kills the process.
func interruptible(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// programVersion is fit for a User-Agent: it has no spaces or parentheses.
func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && len(info.Main.Version) > 1 && info.Main.Version[0] == 'v' {
		return info.Main.Version[1:]
	}
	return "0.1.0-dev"
}
