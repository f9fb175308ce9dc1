package main

import (
	"fmt"
	"html"
	"strings"

	"schwag/internal/xslt"
)

const xpathPrefixes = `xmlns:a="http://www.w3.org/2005/Atom" xmlns:h="http://www.w3.org/1999/xhtml"
	xmlns:r="http://purl.org/rss/1.0/" xmlns:sw="urn:schwag:v1" xmlns:media="http://search.yahoo.com/mrss/"
	xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:fh="http://purl.org/syndication/history/1.0"
	xmlns:x="http://example.org/x" xmlns:y="http://example.org/y"`

// xpathValue returns the string value of an expression. Within it, html(NODE)
// stands for the markup that NODE holds as text. Paths start at the root element.
func xpathValue(document []byte, expression string) (string, error) {
	if before, rest, found := strings.Cut(expression, "html("); found {
		node, after, _ := strings.Cut(rest, ")")
		markup, err := xpathValue(document, node)
		if err != nil {
			return "", err
		}
		return xpathValue([]byte("<div>"+markup+"</div>"), before+"/div"+after)
	}
	return transform(document, `<xsl:value-of select="`+html.EscapeString(expression)+`"/>`)
}

// xpathJoin returns the values of the nodes that an expression selects, joined by "|".
func xpathJoin(document []byte, expression string) (string, error) {
	text, err := transform(document, `<xsl:for-each select="`+html.EscapeString(expression)+`">|<xsl:value-of select="."/></xsl:for-each>`)
	return strings.TrimPrefix(text, "|"), err
}

func transform(document []byte, instructions string) (string, error) {
	stylesheet, err := xslt.Compile("test.xsl", func(url string) (xslt.Source, error) {
		return xslt.Source{URL: url, Data: fmt.Appendf(nil,
			`<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" %s>
			<xsl:output method="text"/><xsl:template match="/*">%s</xsl:template></xsl:stylesheet>`, xpathPrefixes, instructions)}, nil
	})
	if err != nil {
		return "", err
	}
	defer stylesheet.Close()
	parsed, err := xslt.Parse(document)
	if err != nil {
		return "", err
	}
	defer parsed.Close()
	result, err := stylesheet.Apply(nil, parsed, xslt.Run{})
	return string(result), err
}
