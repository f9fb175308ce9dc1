package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"schwag/internal/disk"
	"schwag/internal/fault"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "schwag",
		Short: "Turn a tree of feeds into a static site",
		Long: `schwag reads the feeds in an XBEL bookmark tree and writes a static site, with
pages, feeds and an archive for every feed and every folder.

  schwag init --title "My reading"
  schwag add https://go.dev/blog/ --folder Go
  schwag build
  schwag serve`,
		Version:                    programVersion(),
		SilenceUsage:               true,
		SilenceErrors:              true,
		SuggestionsMinimumDistance: 2,
		Args:                       cobra.ArbitraryArgs,
		RunE:                       rejectUnknownCommand,
	}
	root.SetVersionTemplate("schwag {{.Version}}\n")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	cobra.EnableCommandSorting = false
	root.AddCommand(
		newBuildCommand(),
		newServeCommand(),
		newInitCommand(),
		newImportCommand(),
		newAddCommand(),
		newCheckCommand(),
		newStatusCommand(),
		newExplainCommand(),
		newPruneCommand(),
		newManualCommand(),
		newConvertCommand(),
		newTemplatesCommand(),
	)
	for _, command := range root.Commands() {
		if check := command.Args; check != nil {
			command.Args = func(cmd *cobra.Command, args []string) error {
				if err := check(cmd, args); err != nil {
					return usageError{fmt.Errorf("%s: %w", cmd.Name(), err)}
				}
				return nil
			}
		}
	}
	return root
}

func rejectUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return root.Help()
	}
	unknown := &fault.Fault{Message: fmt.Sprintf("unknown command %q", args[0])}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		unknown.Hint = fmt.Sprintf("did you mean %q?", near[0])
	}
	return usageError{unknown}
}

const defaultList = "feeds.xbel"

// findList returns the list that args name: by default feeds.xbel, else the only
// XBEL file in the working directory.
func findList(args []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	if _, err := disk.Stat(defaultList); !disk.Missing(err) {
		return defaultList, nil
	}
	lists, err := filepath.Glob("[^.]*.[xX][bB][eE][lL]")
	switch {
	case err != nil:
		return "", err
	case len(lists) == 0:
		return "", &fault.Fault{
			File: defaultList, Message: "no such file, and no other XBEL file is here",
			Hint: "start one with: schwag init, or from another reader's export with: schwag import FILE > " + defaultList,
		}
	case len(lists) > 1:
		return "", &fault.Fault{Message: "there are several lists here: " + strings.Join(lists, ", "), Hint: "name the one that you mean"}
	}
	return lists[0], nil
}
