package main

import (
	"errors"

	"github.com/spf13/cobra"

	"schwag/internal/project"
	"schwag/xbel"
)

func newCheckCommand() *cobra.Command {
	var paths project.Paths
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Report every fault in the list and the templates",
		Long: `Report every fault in the list and the templates at once. It uses no network and
changes nothing. The exit status is 1 if a fault would stop a build.`,
		Example:           "  schwag check feeds.xbel",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeList,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if paths.List, err = findList(args); err != nil {
				return err
			}
			tree, _, err := project.Read(paths)
			if tree == nil {
				return err
			}
			printAll(cmd.ErrOrStderr(), "note", tree.Notes)
			printFaults(cmd.ErrOrStderr(), "warning", errors.Join(project.Unreachable(tree)...))
			if err != nil {
				return err
			}
			kinds := map[xbel.Kind]int{xbel.Folder: -1}
			for node := range tree.Root.All() {
				kinds[node.Kind]++
			}
			printLine(cmd.OutOrStdout(), "%s is sound: %s in %s. The templates compile.",
				paths.List, count(kinds[xbel.Bookmark], "bookmark"), count(kinds[xbel.Folder], "folder"))
			return nil
		},
	}
	placeFlags(cmd, &paths, "templates")
	return cmd
}
