package main

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"schwag/internal/fault"
	"schwag/internal/listfile"
	"schwag/internal/sublist"
	"schwag/xbel"
)

func newInitCommand() *cobra.Command {
	var site sublist.Site
	cmd := &cobra.Command{
		Use:   "init [DIR|FILE.xbel]",
		Short: "Start a site",
		Long: `Start a site: write a feeds.xbel with a title and no feeds, here or in DIR.
A file that exists is never overwritten. To start from another reader's
subscriptions, use import instead.`,
		Example: `  schwag init --title "Harbour Light" --base-url https://example.com/planet/`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkSite(&site); err != nil {
				return err
			}
			site.Title = cmp.Or(strings.TrimSpace(site.Title), "My feeds")
			file, named := defaultList, ""
			if len(args) > 0 {
				if file = args[0]; !strings.EqualFold(filepath.Ext(file), ".xbel") {
					file = filepath.Join(file, defaultList)
				}
				named = " " + file
			}
			if err := listfile.Create(file, site); err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			printLine(out, "Started %s in %s. Next:", xbel.Quote(site.Title), file)
			printLine(out, "  schwag add https://go.dev/blog/%s", named)
			printLine(out, "  schwag build%s", named)
			return nil
		},
	}
	siteFlags(cmd, &site)
	return cmd
}

// siteFlags adds the flags that init and import share.
func siteFlags(cmd *cobra.Command, site *sublist.Site) {
	cmd.Flags().StringVar(&site.Title, "title", "", "call the site `TITLE`")
	cmd.Flags().StringVar(&site.BaseURL, "base-url", "", "the site will be served at `URL`")
}

func checkSite(site *sublist.Site) (err error) {
	if site.BaseURL == "" {
		return nil
	}
	if site.BaseURL, err = xbel.ParseBaseURL(site.BaseURL); err != nil {
		return usageError{&fault.Fault{Message: "--base-url " + err.Error(), Hint: fault.List(err)[0].Hint}}
	}
	return nil
}
