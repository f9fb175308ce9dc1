package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"schwag/internal/project"
)

// placeFlags adds those of --out, --store and --templates that are named.
func placeFlags(cmd *cobra.Command, paths *project.Paths, names ...string) {
	flags := map[string]struct {
		value *string
		usage string
	}{
		"out":       {&paths.Out, "write the site to `DIR` (default: out, beside the list)"},
		"store":     {&paths.Store, "the history is in `DIR` (default: .schwag, beside the list)"},
		"templates": {&paths.Templates, "your templates are in `DIR` (default: templates/xslt, beside the list)"},
	}
	for _, name := range names {
		cmd.Flags().StringVar(flags[name].value, name, "", flags[name].usage)
		cobra.CheckErr(cmd.MarkFlagDirname(name))
	}
}

// nowFlag adds --now, which sets *now. Without it *now stays as it is.
func nowFlag(cmd *cobra.Command, now *time.Time) {
	cmd.Flags().Func("now", "take `TIME` for the clock, as in 2030-01-31T09:00:00Z", func(value string) (err error) {
		if *now, err = time.Parse(time.RFC3339, value); err != nil {
			return errors.New("write it as in 2030-01-31T09:00:00Z")
		}
		return nil
	})
}

// completeList offers the files that can be a list.
func completeList(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return []cobra.Completion{"xbel", "opml"}, cobra.ShellCompDirectiveFilterFileExt
}
