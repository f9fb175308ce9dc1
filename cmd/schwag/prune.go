package main

import (
	"bufio"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"schwag/internal/project"
	"schwag/internal/prune"
)

func newPruneCommand() *cobra.Command {
	var paths project.Paths
	var yes bool
	now := time.Now()
	cmd := &cobra.Command{
		Use:   "prune [FILE]",
		Short: "Delete history that is no longer wanted",
		Long: `Delete the history of sources that no list of this store has any more, and the
entries past their keep setting that have left their feed. It shows what would
go, and deletes it only if you then agree, or have passed --yes.`,
		Example:           "  schwag prune --yes",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeList,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if paths.List, err = findList(args); err != nil {
				return err
			}
			plan, err := prune.Prepare(paths, now)
			if err != nil {
				return err
			}
			return errors.Join(carryOut(cmd, plan, yes), plan.Close())
		},
	}
	placeFlags(cmd, &paths, "store")
	nowFlag(cmd, &now)
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "delete without asking")
	return cmd
}

func carryOut(cmd *cobra.Command, plan *prune.Plan, yes bool) error {
	out := cmd.OutOrStdout()
	for _, address := range plan.Doubtful {
		printLine(out, "%s: stays, since the list that had it was lost to damage", address)
	}
	if len(plan.Cuts) == 0 {
		printLine(out, "There is nothing to prune.")
		return nil
	}
	for _, list := range plan.MissingLists {
		printLine(out, "%s once used this store, but no longer exists.", list)
	}
	total := 0
	for _, cut := range plan.Cuts {
		if total += cut.Entries; cut.Whole {
			printLine(out, "%s: no longer listed; all of its history would go (%s)", cut.Address, count(cut.Entries, "entry"))
		} else {
			printLine(out, "%s: %s past keep would go", cut.Address, count(cut.Entries, "entry"))
		}
	}
	if !yes && !agreed(cmd) {
		printLine(out, "Nothing was deleted. To delete the above for good, run again with --yes.")
		return nil
	}
	if err := plan.Apply(); err != nil {
		return err
	}
	printLine(out, "Deleted %s from %s.", count(total, "entry"), count(len(plan.Cuts), "source"))
	return nil
}

func agreed(cmd *cobra.Command) bool {
	if !isTerminal(cmd.InOrStdin()) || !isTerminal(cmd.OutOrStdout()) {
		return false
	}
	cmd.Print("Delete this for good? [y/N] ")
	answer, err := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return err == nil && (answer == "y" || answer == "yes")
}
