package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"schwag/internal/convert"
	"schwag/internal/fault"
	"schwag/internal/secret"
	"schwag/xbel"
)

func newConvertCommand() *cobra.Command {
	var input convert.Input
	var to, base, templates string
	cmd := &cobra.Command{
		Use:   "convert FILE|URL|-",
		Short: "Print one feed in another format",
		Long: `Read one feed in any format, from a file, an address or standard input, and print
it repaired and sanitized. Repairs are listed on standard error. Nothing is stored.

  atom     Atom 1.0 (the default)     rss20    RSS 2.0
  atom03   Atom 0.3                   rss10    RSS 1.0
  json     JSON Feed 1.1              rss090   RSS 0.90
  rss091   RSS 0.91 (UserLand)        rss091n  RSS 0.91 (Netscape)
  rss092, rss093, rss094`,
		Example: "  schwag convert https://go.dev/blog/feed.atom --to rss20",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := os.Stat(templates); templates != "" && err != nil {
				return fmt.Errorf("--templates: %w", err)
			}
			write, err := convert.NewWriter(strings.ToLower(to), templates, func(message *fault.Fault) {
				printFaults(cmd.ErrOrStderr(), "message", message)
			})
			if errors.Is(err, convert.ErrUnknownFormat) {
				return usageError{err}
			} else if err != nil {
				return err
			}
			if input.Base, err = resolveBase(base); err != nil {
				return err
			}
			input.Name, input.Stdin, input.Version = args[0], cmd.InOrStdin(), programVersion()
			feed, warnings, err := convert.Read(cmd.Context(), input)
			if err != nil {
				return err
			}
			printAll(cmd.ErrOrStderr(), "warning", warnings)
			document, err := write(feed)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(document)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&to, "to", "atom", "write `FORMAT`")
	flags.StringVar(&base, "base", "", "resolve relative links against `URL` (default: the feed's own address)")
	flags.StringVar(&input.Encoding, "encoding", "", "read the feed as `CHARSET`, whatever it says")
	flags.StringVar(&templates, "templates", "", "use your templates in `DIR` (default: only the built-ins)")
	input.Now = time.Now()
	nowFlag(cmd, &input.Now)
	cobra.CheckErr(cmd.MarkFlagDirname("templates"))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(convert.Formats(), cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

// resolveBase checks --base. It is not a flag's own check, whose error would quote any credentials.
func resolveBase(base string) (secret.Address, error) {
	if base == "" {
		return secret.Address{}, nil
	}
	href, err := xbel.LiteralURL(base, "")
	if err != nil {
		return secret.Address{}, usageError{&fault.Fault{Message: "--base is not an http(s) address", Hint: "write it as in https://example.com/blog/feed.xml"}}
	}
	return secret.Resolve(href, nil)
}
