package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"schwag/internal/build"
	"schwag/internal/disk"
	"schwag/internal/fault"
	"schwag/internal/preview"
)

func newServeCommand() *cobra.Command {
	var options build.Options
	var port uint16
	cmd := &cobra.Command{
		Use:   "serve [FILE]",
		Short: "Preview the site, and rebuild it as you edit",
		Long: `Build the site and serve it on 127.0.0.1. It is built again whenever the list or
a template changes. If that fails, the pages show why until it is mended.`,
		Example:           "  schwag serve --port 8000",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeList,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if options.List, err = findList(args); err != nil {
				return err
			}
			listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
			if err != nil {
				return &fault.Fault{Message: err.Error(), Hint: "choose another port with --port, or any free one with --port 0"}
			}
			return serve(cmd, options, listener)
		},
	}
	buildFlags(cmd, &options)
	cmd.Flags().Uint16Var(&port, "port", 8080, "listen on this port; 0 takes any free one")
	return cmd
}

func serve(cmd *cobra.Command, options build.Options, listener net.Listener) error {
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	paths := options.Complete()
	site := preview.NewServer(paths.Out)
	server := &http.Server{Handler: site, ReadHeaderTimeout: time.Minute}
	stopped := make(chan error, 1)
	go func() {
		stopped <- server.Serve(listener)
		stop()
	}()
	preview.Watch(ctx, []string{paths.List, paths.Templates}, func() (retry bool) {
		report, err := runBuild(ctx, cmd, options, true)
		if ctx.Err() != nil {
			return false
		}
		site.SetFailure(err)
		if report != nil {
			printSummary(cmd, report)
		}
		printFaults(cmd.ErrOrStderr(), "error", err)
		printLine(cmd.OutOrStdout(), "Serving %s at http://%s/ (Ctrl-C stops)", paths.Out, listener.Addr())
		return errors.Is(err, disk.ErrLocked)
	})
	closeErr := server.Close()
	if err := <-stopped; !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serving: %w", err)
	}
	return closeErr
}
