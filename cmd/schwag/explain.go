package main

import (
	"time"

	"github.com/spf13/cobra"

	"schwag/internal/explain"
	"schwag/internal/project"
)

func newExplainCommand() *cobra.Command {
	var paths project.Paths
	now := time.Now()
	cmd := &cobra.Command{
		Use:   "explain URL [FILE]",
		Short: "Say why an entry is shown, hidden, merged or dated as it is",
		Long: `Say where an entry is shown, or which filter, cap, duplicate or failed fetch kept
it out, and where its date came from. URL is the entry's link or id, or the
address of a feed or of its site. It uses no network and changes nothing.`,
		Example: "  schwag explain https://go.dev/blog/go1.22",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if paths.List, err = findList(args[1:]); err != nil {
				return err
			}
			sections, err := explain.URL(paths, args[0], now)
			for i, section := range sections {
				if i > 0 {
					printLine(cmd.OutOrStdout(), "")
				}
				printLine(cmd.OutOrStdout(), "%s", section.Heading)
				for _, fact := range section.Facts {
					printLine(cmd.OutOrStdout(), "  %-11s %s", fact.Label, fact.Text)
				}
			}
			return err
		},
	}
	placeFlags(cmd, &paths, "store")
	nowFlag(cmd, &now)
	return cmd
}
