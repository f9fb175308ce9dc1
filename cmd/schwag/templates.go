package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"schwag/internal/theme"
)

func newTemplatesCommand() *cobra.Command {
	var dir string
	var list bool
	cmd := &cobra.Command{
		Use:   "templates [NAME...]",
		Short: "Copy the built-in templates out, to edit them",
		Long: `Copy the built-in templates out: the files and directories that you name, or all.
A file that exists is never overwritten. Your copy wins over the built-in, after
an upgrade too, so keep only those that you change.`,
		Example: "  schwag templates lib/custom.xsl assets/custom.css",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			names, err := theme.Select(nil)
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			out := cmd.OutOrStdout()
			names, err := theme.Select(args)
			if err != nil {
				return err
			}
			if list {
				for _, name := range names {
					printLine(out, "%s", name)
				}
				return nil
			}
			written, kept, err := theme.CopyOut(dir, names)
			for _, path := range kept {
				printLine(out, "Kept %s, which exists.", path)
			}
			if err == nil || len(written) > 0 {
				printLine(out, "Copied %s to %s.", count(len(written), "file"), dir)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&dir, "templates", filepath.Join("templates", "xslt"), "copy them to `DIR`")
	cmd.Flags().BoolVar(&list, "list", false, "print their names and copy nothing")
	cobra.CheckErr(cmd.MarkFlagDirname("templates"))
	return cmd
}
