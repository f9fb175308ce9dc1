package main

import (
	"io"

	"github.com/spf13/cobra"

	"schwag/internal/subscribe"
	"schwag/xbel"
)

func newAddCommand() *cobra.Command {
	var request subscribe.Request
	cmd := &cobra.Command{
		Use:   "add URL [FILE]",
		Short: "Subscribe to a feed",
		Long: `Find the feed at URL, or the one that the page there names, and insert a bookmark
with its title. Every other byte of the list stays as it is. URL may also be a
local file, or an OPML or XBEL list to mount.`,
		Example: `  schwag add https://go.dev/blog/ --folder "Programming/Go"`,
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if request.File, err = findList(args[1:]); err != nil {
				return err
			}
			request.Address, request.Version = args[0], programVersion()
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			result, err := subscribe.Add(ctx, request)
			if err != nil {
				return err
			}
			printAddition(cmd.OutOrStdout(), request.File, result)
			return nil
		},
	}
	cmd.Flags().StringVar(&request.Folder, "folder", "", "put it in the folder `A/B`, which is made if need be")
	cmd.Flags().StringVar(&request.Title, "title", "", "call it `TITLE` (default: the feed's own title)")
	cmd.Flags().BoolVar(&request.Offline, "offline", false, "add the address as it is, without reading it")
	return cmd
}

func printAddition(w io.Writer, file string, result *subscribe.Result) {
	feed, place := xbel.CleanText(result.Feed.Href), file
	if result.Feed.Title != "" {
		feed = xbel.Quote(result.Feed.Title) + " (" + feed + ")"
	}
	if result.IsList {
		feed = "the list " + feed
	}
	switch {
	case len(result.NewFolders) > 0:
		place = "the new folder " + result.Folder + " of " + file
	case result.Folder != "":
		place = "the folder " + result.Folder + " of " + file
	}
	switch {
	case !result.Added:
		printLine(w, "%s is already listed in %s (line %d). Nothing was changed.", feed, place, result.Feed.Line)
	case result.Listed:
		printLine(w, "Added %s to %s. It is also on line %d, and will be fetched once.", feed, place, result.Feed.Line)
	default:
		printLine(w, "Added %s to %s.", feed, place)
	}
}
