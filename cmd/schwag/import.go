package main

import (
	"github.com/spf13/cobra"

	"schwag/internal/sublist"
)

func newImportCommand() *cobra.Command {
	var site sublist.Site
	cmd := &cobra.Command{
		Use:   "import FILE|-",
		Short: "Print another program's subscriptions as XBEL",
		Long: `Print an OPML list, a browser's bookmark export or a Planet Venus config.ini as
XBEL. Folders are kept, and a feed that is listed twice becomes an alias.
Whatever could not be carried over is named on standard error.`,
		Example: `  schwag import subscriptions.opml --title "My reading" > feeds.xbel`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkSite(&site); err != nil {
				return err
			}
			file, data, err := readImport(cmd, args[0])
			if err != nil {
				return err
			}
			imported, err := sublist.Import(file, data, site)
			if err != nil {
				return err
			}
			if _, err := cmd.OutOrStdout().Write(imported.XBEL); err != nil {
				return err
			}
			log := cmd.ErrOrStderr()
			printAll(log, "note", imported.Notes)
			summary := "Imported " + count(imported.Feeds, "feed")
			if imported.Folders > 0 {
				summary += " and " + count(imported.Folders, "folder")
			}
			if imported.Aliases > 0 {
				summary += ", with an alias for " + count(imported.Aliases, "repeated listing")
			}
			printLine(log, "%s.", summary)
			return nil
		},
	}
	siteFlags(cmd, &site)
	return cmd
}

func readImport(cmd *cobra.Command, arg string) (file string, data []byte, err error) {
	if arg == "-" {
		file = "standard input"
		data, err = sublist.ReadAll(file, cmd.InOrStdin())
		return file, data, err
	}
	data, err = sublist.ReadFile(arg)
	return arg, data, err
}
