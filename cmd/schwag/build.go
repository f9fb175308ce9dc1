package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"schwag/internal/build"
	"schwag/internal/fetch"
	"schwag/xbel"
)

func newBuildCommand() *cobra.Command {
	var options build.Options
	var strict, quiet, asJSON bool
	cmd := &cobra.Command{
		Use:   "build [FILE]",
		Short: "Fetch what is due and bring the site up to date",
		Long: `Fetch the feeds that are due and bring the site up to date. It is safe to run as
often as you like: each feed is polled at most once an interval.

FILE is an XBEL or OPML list. The default is feeds.xbel, else the only XBEL file
in the working directory.

Exit status: 0 built, even if some sources failed; 1 not built, or no source has
ever been read; 2 wrong usage; 3 a source failed and --strict was given.`,
		Example:           "  schwag build --base-url https://planet.example/",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeList,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if options.List, err = findList(args); err != nil {
				return err
			}
			if options.Refresh && options.Offline {
				return usageError{errors.New("--refresh and --offline exclude each other")}
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			report, err := runBuild(ctx, cmd, options, !quiet && !asJSON)
			switch {
			case report == nil:
				return err
			case asJSON:
				err = errors.Join(err, printJSON(cmd.OutOrStdout(), report))
			case quiet:
				printTrouble(cmd.ErrOrStderr(), report)
			default:
				printSummary(cmd, report)
				if err == nil {
					printAdvice(cmd, report, args)
				}
			}
			if err == nil && strict && report.Failed > 0 {
				return exitStatus(exitSourcesFailed)
			}
			return err
		},
	}
	buildFlags(cmd, &options)
	cmd.Flags().BoolVar(&options.Refresh, "refresh", false, "also poll the sources that are not yet due")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit with status 3 if a source failed")
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "print only trouble")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	return cmd
}

// buildFlags adds the flags that build and serve share.
func buildFlags(cmd *cobra.Command, options *build.Options) {
	options.Version = programVersion()
	cmd.Flags().SortFlags = false
	placeFlags(cmd, &options.Paths, "out", "store", "templates")
	cmd.Flags().Func("base-url", "the site is served at `URL` (default: the list's base-url)", func(value string) (err error) {
		options.BaseURL, err = xbel.ParseBaseURL(value)
		return err
	})
	cmd.Flags().BoolVar(&options.Offline, "offline", false, "use only the store and local files")
	nowFlag(cmd, &options.Now)
	cmd.Flags().DurationVar(&options.Timeout, "timeout", fetch.DefaultTimeout, "give a source this long to answer")
}

func runBuild(ctx context.Context, cmd *cobra.Command, options build.Options, showProgress bool) (*build.Report, error) {
	if options.Timeout <= 0 {
		return nil, usageError{fmt.Errorf("--timeout must be more than zero, not %s", options.Timeout)}
	}
	options.Sized = budgetMemory
	if showProgress {
		progress := newProgress(cmd)
		defer progress.finish()
		options.Progress = progress.show
	}
	return build.Run(ctx, options)
}
