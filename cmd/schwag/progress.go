package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"schwag/internal/build"
)

// progress shows a bar on a terminal, and elsewhere a line for each source that
// has news.
type progress struct {
	lines io.Writer
	bar   *progressbar.ProgressBar
}

func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func newProgress(cmd *cobra.Command) *progress {
	if !isTerminal(cmd.OutOrStdout()) {
		return &progress{lines: cmd.OutOrStdout()}
	}
	return &progress{bar: progressbar.NewOptions(1,
		progressbar.OptionSetWriter(cmd.OutOrStdout()),
		progressbar.OptionSetDescription("Reading feeds"),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionUseANSICodes(true),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionThrottle(50*time.Millisecond),
	)}
}

func (p *progress) show(step build.Progress) {
	switch {
	case p.bar != nil:
		if p.bar.GetMax() != step.Total {
			p.bar.ChangeMax(step.Total)
		}
		if step.Done == step.Total {
			p.bar.Describe("Writing the site")
		}
		_ = p.bar.Set(step.Done) // a bar that cannot be drawn is no reason to stop
	case step.Result == build.New || step.Result == build.Changed:
		printLine(p.lines, "[%d/%d] %s: %s, %s", step.Done, step.Total, step.Title, step.Result, count(step.NewEntries, "new entry"))
	case step.Result == build.Failed && step.Polled:
		printLine(p.lines, "[%d/%d] %s: failed", step.Done, step.Total, step.Title)
	}
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Clear() // as in show
	}
}
