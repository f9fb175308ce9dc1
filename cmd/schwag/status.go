package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"schwag/internal/health"
	"schwag/internal/project"
)

func newStatusCommand() *cobra.Command {
	var paths project.Paths
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status [FILE]",
		Short: "Show how each source is doing",
		Long: `Show how each source is doing, folder by folder, as of the last build. It uses no
network and changes nothing, so it also works while a build is running.`,
		Example:           "  schwag status | grep -A3 failing",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeList,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if paths.List, err = findList(args); err != nil {
				return err
			}
			view, err := project.Look(paths)
			if err != nil {
				return err
			}
			printAll(cmd.ErrOrStderr(), "warning", view.Store.Damage())
			report := health.Survey(view.Roster, false)
			if asJSON {
				return printJSON(cmd.OutOrStdout(), report)
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			printFolderHealth(out, report, "")
			return out.Flush()
		},
	}
	placeFlags(cmd, &paths, "store")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print it as JSON")
	return cmd
}

func printFolderHealth(w io.Writer, folder *health.Folder, indent string) {
	totals := []string{count(folder.Total, "source")}
	for _, state := range []struct {
		name  health.State
		count int
	}{
		{health.OK, folder.OK}, {health.Moved, folder.Moved}, {health.Failing, folder.Failing},
		{health.Gone, folder.Gone}, {health.Paused, folder.Paused}, {health.Waiting, folder.Waiting},
	} {
		if state.count > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", state.count, state.name))
		}
	}
	printLine(w, "%s%s: %s", indent, folder.Title, strings.Join(totals, ", "))
	for _, source := range folder.Sources {
		printSourceHealth(w, source, indent+"  ")
	}
	for _, below := range folder.Folders {
		printFolderHealth(w, below, indent+"  ")
	}
}

func printSourceHealth(w io.Writer, source health.Source, indent string) {
	when := func(t time.Time) string {
		if t.IsZero() {
			return "never"
		}
		return t.In(source.Node.Settings.Timezone).Format("2006-01-02 15:04")
	}
	detail := func(format string, args ...any) { printLine(w, "%s         %s", indent, fmt.Sprintf(format, args...)) }
	printLine(w, "%s%-8s %s (%s)", indent, source.State, source.Title, source.Address)
	if source.Reason != "" {
		detail("since %s: %s", when(source.FailingSince), source.Reason)
	}
	if source.MovedTo != "" {
		detail("new address: %s", source.MovedTo)
	}
	switch entries := count(source.Entries, "entry"); {
	case !source.Published:
		detail("not published: it has never served a feed")
	case source.LastPost.IsZero():
		detail("%s, last success %s", entries, when(source.LastSuccess))
	default:
		detail("%s, last post %s, last success %s", entries, when(source.LastPost), when(source.LastSuccess))
	}
	for _, repair := range source.Repairs {
		detail("repaired: %s", repair)
	}
}
