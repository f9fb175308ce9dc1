package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"schwag/internal/build"
)

func printSummary(cmd *cobra.Command, report *build.Report) {
	printAll(cmd.ErrOrStderr(), "note", report.Notes)
	printAll(cmd.ErrOrStderr(), "warning", report.Warnings)
	out := cmd.OutOrStdout()
	sources := fmt.Sprintf("%s: %d new, %d changed, %d unchanged, %d failed",
		count(report.Sources, "source"), report.New, report.Changed, report.Unchanged, report.Failed)
	if report.Skipped > 0 {
		sources += fmt.Sprintf(", %d not polled", report.Skipped)
	}
	if report.NotDue > 0 {
		sources += fmt.Sprintf(", %d not due (--refresh polls them)", report.NotDue)
	}
	printLine(out, "%s", sources)
	for _, source := range report.Failures {
		printLine(out, "  failed: %s", describeFailure(report, source))
	}
	for _, source := range report.Moves {
		printLine(out, "  moved: %s", describeMove(report, source))
	}
	files := count(report.FilesWritten, "file") + " written"
	if report.FilesRemoved > 0 {
		files += fmt.Sprintf(" and %d removed", report.FilesRemoved)
	}
	printLine(out, "%s, %s in %.2f s", count(report.NewEntries, "new entry"), files, report.Seconds)
}

// printAdvice says how to view the site. args are those of the command.
func printAdvice(cmd *cobra.Command, report *build.Report, args []string) {
	serve := append([]string{"schwag serve"}, args...)
	for _, name := range []string{"out", "store", "templates"} {
		if flag := cmd.Flag(name); flag.Changed {
			serve = append(serve, "--"+name, flag.Value.String())
		}
	}
	out := cmd.OutOrStdout()
	printLine(out, "Open %s, or preview it with: %s", filepath.Join(report.Out, "index.html"), strings.Join(serve, " "))
	if report.BaseURL == "" {
		printLine(out, "Links are relative. RSS readers want the site's address: set base-url or pass --base-url.")
	}
}

// printTrouble prints what went wrong in this very build, so that cron sends mail
// only when there is news.
func printTrouble(w io.Writer, report *build.Report) {
	printAll(w, "warning", report.Warnings)
	for _, source := range report.Failures {
		if source.Polled {
			printLine(w, "schwag: failed: %s", describeFailure(report, source))
		}
	}
	for _, source := range report.Moves {
		printLine(w, "schwag: moved: %s", describeMove(report, source))
	}
}

func describeSource(report *build.Report, source build.Source) string {
	return fmt.Sprintf("%s:%d: %s (%s)", report.List, source.Line, source.Title, source.Address)
}

func describeFailure(report *build.Report, source build.Source) string {
	text := describeSource(report, source) + ": " + source.Reason
	if !source.Polled {
		text += " (not tried again yet)"
	}
	return text
}

func describeMove(report *build.Report, source build.Source) string {
	return describeSource(report, source) + " is now at " + source.NewAddress + "; schwag will use that, and you can put it in the href"
}
