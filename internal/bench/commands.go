package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const editedPage = `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="builtin:feed/index.html.xsl"/>
  <xsl:template match="/"><xsl:apply-imports/><xsl:comment>edit %d</xsl:comment></xsl:template>
</xsl:stylesheet>
`

// commands times everything else that a user waits for.
func (b *bench) commands() error {
	return b.withSite(b.feeds, 0, func(s *site) error {
		heading("Other commands on %s", s.size)
		if _, err := s.build(); err != nil {
			return err
		}
		addresses, err := s.addresses()
		if err != nil {
			return err
		}
		list, err := os.ReadFile(filepath.Join(s.dir, "feeds.xbel"))
		if err != nil {
			return err
		}
		schwag := func(args ...string) job {
			return func() (cost, error) { return s.timed(s.dir, s.schwag, args...) }
		}
		rebuild := schwag("build", "--offline", "--base-url", "https://planet.example/")
		limitBelow := func(title string) func() error {
			return s.edit("feeds.xbel", func(n int) string {
				setting := fmt.Sprintf(`<info><metadata owner="schwag" limit="%d"/></info>`, 15+n%2)
				return strings.Replace(string(list), title+"</title>", title+"</title>"+setting, 1)
			})
		}
		newPage := s.edit("templates/xslt/feed/index.html.xsl", func(n int) string { return fmt.Sprintf(editedPage, n) })
		for _, command := range []struct {
			label string
			job   job
		}{
			{"import feeds.opml", schwag("import", "feeds.opml")},
			{"check", schwag("check")},
			{"status", schwag("status")},
			{"explain a source", schwag("explain", addresses[0])},
			{"explain a post", schwag("explain", strings.Replace(addresses[0], "feed.xml", "posts/1000/", 1))},
			{"build, nothing due", schwag("build", "--base-url", "https://planet.example/")},
			{"build, page template changed", after(newPage, rebuild)},
			{"build, one folder's limit", after(limitBelow("Topic 1"), rebuild)},
			{"build, the root's limit", after(limitBelow("Yardstick"), rebuild)},
		} {
			costs, err := medians(b.repeats, command.job)
			if err != nil {
				return err
			}
			costs[0].print(command.label, "")
		}
		return s.serving(s.edit("feeds.xbel", func(n int) string {
			return strings.Replace(string(list), "</title></bookmark>", fmt.Sprintf(" %d</title></bookmark>", n), 1)
		}))
	})
}

// edit returns a step that writes the next version of a file.
func (s *site) edit(name string, version func(n int) string) func() error {
	path, n := filepath.Join(s.dir, name), 0
	return func() error {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		n++
		return os.WriteFile(path, []byte(version(n)), 0o644)
	}
}
