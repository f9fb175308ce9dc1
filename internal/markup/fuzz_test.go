package markup

import (
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
)

// oracle allows every element, attribute and URL that cannot run script, so
// whatever it removes is a fault.
var oracle = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	names := strings.Fields(`a abbr address audio b bdi bdo blockquote br caption cite code col colgroup dd del details
		dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p picture pre q rp rt ruby s
		samp small source span strong sub summary sup table tbody td tfoot th thead time tr track u ul var video wbr`)
	names = slices.Concat(names, mathML.containers, mathML.leaves, svg.containers, svg.leaves)
	p.AllowNoAttrs().OnElements(names...)
	p.AllowAttrs(slices.Concat(mathML.attributes, svg.attributes, strings.Fields(`align alt aria-label class colspan controls
		datetime dir id kind label lang loading media preload referrerpolicy reversed scope sizes span srclang start
		title type value xmlns`))...).Globally()
	p.AllowAttrs("href", "src", "srcset", "cite", "poster").Matching(regexp.MustCompile(
		`^(#fn-|https?://|data:image/(png|jpeg|gif|webp|avif);|(mailto|tel|sms|s?ftps?|news|nntp|ircs?|xmpp|matrix|magnet|gemini|gopher|geo|webcal|git|ssh|rtsp|rtmp|mms|ip[fn]s|doi):)`)).Globally()
	return p
}()

func tagsAndAttributes(markup string) (names []string) {
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type != html.TextToken {
			names = append(names, token.Data)
			for _, a := range token.Attr {
				names = append(names, "@"+a.Key)
			}
		}
	}
	return names
}

func outlineAsXML(t *testing.T, markup string) string {
	var outline strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader("<div>" + markup + "</div>")); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return outline.String()
		} else if err != nil {
			t.Fatalf("ill-formed: %v\n%s", err, markup)
		}
		switch token := token.(type) {
		case xml.StartElement:
			outline.WriteString("<" + token.Name.Local + ">")
		case xml.EndElement:
			outline.WriteString("</>")
		case xml.CharData:
			outline.Write(token)
		}
	}
}

func outlineAsHTML(nodes []*html.Node) (outline string) {
	for _, n := range nodes {
		if n.Type == html.TextNode {
			outline += n.Data
		} else {
			outline += "<" + n.Data + ">" + outlineAsHTML(slices.Collect(n.ChildNodes())) + "</>"
		}
	}
	return outline
}

func checkPromises(t *testing.T, fragment, sanitized string) {
	nodes, err := html.ParseFragment(strings.NewReader(sanitized), division)
	if err != nil {
		t.Fatal(err)
	}
	if asXML, asHTML := outlineAsXML(t, sanitized), "<div>"+outlineAsHTML(nodes)+"</>"; asXML != asHTML {
		t.Fatalf("%q\n as XML: %q\nas HTML: %q", fragment, asXML, asHTML)
	}
	if left := oracle.Sanitize(sanitized); !slices.Equal(tagsAndAttributes(left), tagsAndAttributes(sanitized)) {
		t.Fatalf("%q\n      gives %q\nbluemonday: %q", fragment, sanitized, left)
	}
	if again := Sanitize(sanitized, post()); again != sanitized {
		t.Fatalf("%q\n once: %q\ntwice: %q", fragment, sanitized, again)
	}
	if excerpt, _ := Excerpt(sanitized, 10); len([]rune(excerpt)) > 10 {
		t.Fatalf("%q: the excerpt %q is too long", sanitized, excerpt)
	}
}

func post() Context {
	return Context{Base: (*Base)(nil).Within("https://tides.example/blog/feed"), Page: "https://tides.example/post", Owner: 1}
}

var soup = strings.Split(`x| |
|&amp;|&#11;|<|<p>|</p>|<div>|</div>|<b>|</b>|<a href="#n">|<a href=/x>|<a id=n>|</a>|<li id=n>|<ul>|</ul>|<dd>|<dt>|<h1>|<h2>|</h2>|`+
	`<table>|<tr>|<td>|</td>|<caption>|<col>|</table>|<pre>|</pre>|<hr>|<br>|<span>|<span id=n>|<font>|<section>|<form>|<fieldset>|<button>|`+
	`<object>|</object>|<marquee>|<ruby>|<rt>|<rb>|<math>|<mi>|</math>|<annotation-xml encoding=text/html>|<svg width=99>|<text>|<foreignObject>|</svg>|`+
	`<noscript>|</noscript>|<template>|<select>|<script>marker()</script>|<style>|</style>|<xmp>|<img src=i onerror=marker()>|<img src=i width=1>|`+
	`<video>|<source src=v>|</video>|<picture>|<iframe src=f></iframe>|<a href="javascript:marker()">|<!--|-->|<input type=checkbox disabled>|`+
	`<script type=math/tex>x<y</script>|<amp-img src=i>|<legend>|<iframe><a href="/m">m</a></iframe>|<lite-youtube videoid=v>`, "|")

func TestPromisesHoldForTagSoup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		var fragment string
		for range random.IntN(16) {
			fragment += soup[random.IntN(len(soup))]
		}
		checkPromises(t, fragment, Sanitize(fragment, post()))
	}
}

func FuzzSanitize(f *testing.F) {
	for chunk := range slices.Chunk(soup, 8) {
		f.Add(strings.Join(chunk, "x"))
	}
	f.Add(`<img data-src="a b.png" srcset="a,b.png 1x, ../c.png 2x" lang=en_us><a href=" HTTP://x.example/%zz#a#b">see https://x.example/.</a>`)
	f.Fuzz(func(t *testing.T, fragment string) {
		checkPromises(t, fragment, Sanitize(fragment, post()))
		checkPromises(t, fragment, FromText(fragment))
	})
}
