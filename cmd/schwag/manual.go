package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// newManualCommand serves the packaging. Cobra's own generator would link a
// Markdown renderer into every run of the program.
func newManualCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "manual",
		Short:   "Print the manual page, in roff",
		Example: "  schwag manual | man -l -",
		Args:    cobra.NoArgs,
		Hidden:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), manual(cmd.Root()))
			return err
		},
	}
}

const manualEnding = `.SH ENVIRONMENT
.TP
.BR HTTP_PROXY ", " HTTPS_PROXY ", " NO_PROXY
The proxies to fetch through, and the hosts to reach without them.
.TP
.I NAME
The value of ${NAME} in the href of a private feed.
.SH SEE ALSO
The reference pages in
.IR /usr/share/doc/schwag/docs .
`

func manual(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH SCHWAG 1 \"\" \"schwag %s\" \"User Commands\"\n.nh\n.ad l\n", root.Version)
	fmt.Fprintf(&page, ".SH NAME\nschwag \\- %s\n", roff(strings.ToLower(root.Short)))
	page.WriteString(".SH SYNOPSIS\n.B schwag\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH DESCRIPTION\n")
	writeParagraphs(&page, root.Long)
	page.WriteString(".SH COMMANDS\n")
	for _, command := range root.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		fmt.Fprintf(&page, ".SS %s\n", roff(command.UseLine()))
		if command.Long == "" {
			writeParagraphs(&page, command.Short+".")
		}
		writeParagraphs(&page, command.Long)
		command.Flags().VisitAll(func(flag *pflag.Flag) { writeFlag(&page, flag) })
		writeParagraphs(&page, command.Example)
	}
	return page.String() + manualEnding
}

// writeParagraphs fills prose, and keeps the layout of a paragraph with indented lines.
func writeParagraphs(page *strings.Builder, text string) {
	for paragraph := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n\n") {
		switch {
		case paragraph == "":
		case strings.Contains("\n"+paragraph, "\n "):
			fmt.Fprintf(page, ".PP\n.nf\n%s\n.fi\n", roff(paragraph))
		default:
			fmt.Fprintf(page, ".PP\n%s\n", roff(paragraph))
		}
	}
}

func writeFlag(page *strings.Builder, flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	names := "--" + flag.Name
	if flag.Shorthand != "" {
		names = "-" + flag.Shorthand + ", " + names
	}
	argument, usage := pflag.UnquoteUsage(flag)
	if argument != "" && flag.DefValue != "" {
		usage += " (default: " + flag.DefValue + ")"
	}
	fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(names), roff(argument), roff(usage))
}

// roff escapes text, so that no line is taken for a request and examples can be pasted.
func roff(text string) string {
	escaped := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "\n.", "\n\\&.").Replace("\n" + text)
	return escaped[1:]
}
