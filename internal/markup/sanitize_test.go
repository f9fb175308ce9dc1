package markup

import (
	"fmt"
	"strings"
	"testing"
)

const lazy = ` loading="lazy" referrerpolicy="no-referrer"/>`

func TestSanitize(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"tag soup", `<ul><li>a<li>b&nbsp;&mdash; 1 < 2<br></ul>`, "<ul><li>a</li><li>b\u00a0— 1 &lt; 2<br/></li></ul>"},
		{"one paragraph", `<p>It&#8217;s &amp; so</p>`, `<p>It’s &amp; so</p>`},
		{"empty paragraph", `<p> </p>`, ``},
		{"script and style", `<p onclick="marker()" style="x" class="y" id="z">a<script>marker()</script><style>p{}</style></p>`, `<p>a</p>`},
		{"script link", "<a href=\" Java\nScript:marker()\">a</a>", `a`},
		{"form", `<form action="/x">Name <input name="n"><select><option>o</select><button>Go</button></form>`, `Name`},
		{"task list", `<li><input type="checkbox" disabled checked> done</li>`, `<li>☑ done</li>`},
		{"relative link", `<a href="../a b?x=1&y=2" target="_blank">a</a>`, `<a href="https://tides.example/a%20b?x=1&amp;y=2">a</a>`},
		{"link into the post", `<a href="#top">a</a>`, `<a href="https://tides.example/post#top">a</a>`},
		{"srcset", `<img src="a.png" srcset="/w_1,h_2/b.png 1x,c.png 2x" width="100%" height=90>`,
			`<img src="https://tides.example/blog/a.png" srcset="https://tides.example/w_1,h_2/b.png 1x, https://tides.example/blog/c.png 2x" alt="" height="90"` + lazy},
		{"lazy image, once", `<img src="data:image/gif;base64,R0lG" data-src="/a.png" alt="A"><noscript><img src="/a.png"></noscript>`,
			`<img src="https://tides.example/a.png" alt="A"` + lazy},
		{"image only in noscript", `<img class="lazy"><noscript><img src="/a.png"></noscript>`, `<img src="https://tides.example/a.png" alt=""` + lazy},
		{"tracking pixels", `a<p><a href="/t"><img src="/t.gif" width="1" height="1"></a></p><img src="https://pixel.wp.com/b.gif">`, `a`},
		{"emoji picture", `<img src="/1f30a.png" class="wp-smiley" alt="🌊">`, `🌊`},
		{"video", `<video autoplay poster="/p.jpg"><source src="/v.mp4" type="video/mp4"></video>`,
			`<video poster="https://tides.example/p.jpg" controls="controls" preload="none"><source src="https://tides.example/v.mp4" type="video/mp4"/></video>`},
		{"player", `<iframe src="//www.youtube-nocookie.com/embed/abc?rel=0" title="Waves"></iframe>`, `<a href="https://www.youtube.com/watch?v=abc">Waves</a>`},
		{"self-closed player", `<iframe src="https://maps.example/m"/><p>after</p>`, `<a href="https://maps.example/m">Embedded content from maps.example</a><p>after</p>`},
		{"table", `<table border=1><tr><td colspan=2>a</table>`, `<table><tbody><tr><td colspan="2">a</td></tr></tbody></table>`},
		{"code", "<pre>\n\n<code class=\"x language-go\"><span class=k>if</span>\n\tx</code></pre>", "<pre><code class=\"language-go\">if\n\tx</code></pre>"},
		{"footnote", `<sup id="r"><a href="#fn:1">1</a></sup><p id="fn:1">n <a href="/post#r">↩</a></p>`,
			`<sup id="fn-00000001-r"><a href="#fn-00000001-fn:1">1</a></sup><p id="fn-00000001-fn:1">n <a href="#fn-00000001-r">↩</a></p>`},
		{"permalink that was only an icon", `<h2 id="h"><a href="#h"><svg width="16"></svg></a>T</h2>`, `<h2>T</h2>`},
		{"MathML", `<math display="block" href="/x"><msup><mi>x</mi><mn>2</mn></msup></math><span class="katex-html">x2</span>`,
			`<math xmlns="http://www.w3.org/1998/Math/MathML" display="block"><msup><mi>x</mi><mn>2</mn></msup></math>`},
		{"SVG", `<svg viewBox="0 0 90 9" onload="marker()"><script>marker()</script><circle r="4" fill="url(#g)" stroke="red"/></svg>`,
			`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 9"><circle r="4" stroke="red"></circle></svg>`},
		{"SVG with nothing left to draw", `a<svg viewBox="0 0 572 453"><g><use href="#x"/></g></svg>`, `a`},
		{"whole page", `<html><head><title>T</title></head><body><main><o:p>a</o:p></main></body></html>`, `<div>a</div>`},
		{"links that show nothing", `a<a href="/e"><i class="icon"></i></a>b<a href="/f"><br></a><a href="/g">&nbsp;</a>c`, `a b<br/> c`},
		{"link that is only a picture", `<a href="//www.photos.example/big"><img src="/a.png"></a>`,
			`<a href="https://www.photos.example/big" aria-label="photos.example"><img src="https://tides.example/a.png" alt=""` + lazy + `</a>`},
		{"picture link with its own label", `<a href="/big" aria-label="Enlarge"><img src="/a.png"></a>`,
			`<a href="https://tides.example/big" aria-label="Enlarge"><img src="https://tides.example/a.png" alt=""` + lazy + `</a>`},
		{"picture link that alt names", `<a href="/big"><img src="/a.png" alt="Chart"></a>`,
			`<a href="https://tides.example/big"><img src="https://tides.example/a.png" alt="Chart"` + lazy + `</a>`},
		{"hidden permalink", `<h2 id="h">T<a hidden href="#h">#</a></h2>`, `<h2>T</h2>`},
		{"frame that holds its link", `<iframe src="" width="0" height="0"><a href="https://posts.example/media/1">x</a></iframe>`,
			`<a href="https://posts.example/media/1">Embedded content from posts.example</a>`},
		{"frame that holds a script link", `<iframe><a href="javascript:marker()">x</a></iframe>`, ``},
		{"Embedly", `<iframe src="https://cdn.embedly.com/widgets/media.html?url=https%3A%2F%2Ffilms.example%2F1"></iframe>`,
			`<a href="https://films.example/1">Embedded content from films.example</a>`},
		{"gist", `<script src="https://gist.github.com/desk/1.js?file=a.go"></script>`,
			`<a href="https://gist.github.com/desk/1">Embedded content from gist.github.com</a>`},
		{"light player", `<lite-youtube videoid="abc" title="Waves"></lite-youtube>`, `<a href="https://www.youtube.com/watch?v=abc">Waves</a>`},
		{"formulas for MathJax", "<script type=\"math/tex\">a<b</script><script type=\"math/tex; mode=display\">% <![CDATA[\nx^2 %]]></script>", `\(a&lt;b\) \[x^2\]`},
		{"Substack's formula", `<div class="latex-rendered" data-attrs='{"persistentExpression":"x^2"}'></div>`, `\[x^2\]`},
		{"MediaWiki's formula, once", `<span><span><math><mi>x</mi></math></span><img src="/x.svg" class="mwe-math-fallback-image-inline"></span>`,
			`<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi></math>`},
		{"picture in a zoom button", `<button><img src="/a.png"></button><button><img src="/icon.png"> Share</button>`, `<img src="https://tides.example/a.png" alt=""` + lazy},
		{"AMP image, once", `<amp-img src="/a.png"><noscript><img src="/a.png"></noscript></amp-img>`, `<img src="https://tides.example/a.png" alt=""` + lazy},
		{"fluid image of no size", `<img src="/a.png" srcset="/a.png 640w" width="0" height="0">`,
			`<img src="https://tides.example/a.png" srcset="https://tides.example/a.png 640w" alt=""` + lazy},
		{"boxed note", `<fieldset><legend>Note</legend>Wade in</fieldset>`, `<div><div>Note</div>Wade in</div>`},
		{"language", `<span lang="he_il" dir="RTL">a</span>`, `<span lang="he-IL" dir="rtl">a</span>`},
	} {
		got := Sanitize(c.in, post())
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
		checkPromises(t, c.in, got)
	}
}

func TestWithoutBaseRelativeURLsAreDropped(t *testing.T) {
	if got := Sanitize(`<a href="a">link</a> <img src="i.png" alt="chart">`, Context{}); got != "link chart" {
		t.Errorf("got %q", got)
	}
}

func TestFootnotesOfTwoPostsDiffer(t *testing.T) {
	const fragment = `<a href="#n">1</a><p id="n">note</p>`
	if one, two := Sanitize(fragment, Context{Owner: 1}), Sanitize(fragment, Context{Owner: 2}); one == two {
		t.Errorf("both are %s", one)
	}
}

func numbered(format string, count int) string {
	var s strings.Builder
	for i := range count {
		fmt.Fprintf(&s, format, i)
	}
	return s.String()
}

func TestPathologicalMarkupKeepsItsTextAndStaysSmall(t *testing.T) {
	paragraphs := strings.Repeat("<p>x", 2000)
	for name, fragment := range map[string]string{
		"deep divisions":  strings.Repeat("<div>x", 2000),
		"deep tables":     strings.Repeat("<table><tr><td>x", 2000),
		"unclosed fonts":  numbered(`<p><font size="%d">x`, 2000),
		"long link":       `<p><a href="/` + strings.Repeat("y", 20000) + `">` + paragraphs,
		"many attributes": `<p><a href="/y"` + numbered(" a%d", 2000) + `>` + paragraphs,
	} {
		got := Sanitize(fragment+"<script>marker()</script>", post())
		checkPromises(t, name, got)
		if text := string(AppendText(nil, got)); strings.ReplaceAll(text, " ", "") != strings.Repeat("x", 2000) {
			t.Errorf("%s: the text is %.40q, %d bytes", name, text, len(text))
		}
		if len(got) > 40*len(fragment) {
			t.Errorf("%s: %d bytes became %d", name, len(fragment), len(got))
		}
	}
}

func TestFromText(t *testing.T) {
	full := strings.Repeat("word ", 11) + "and"
	for in, want := range map[string]string{
		"a <b> & c":                       "a &lt;b&gt; &amp; c",
		"one\r\ntwo\r\n\r\nthree":         "<p>one<br/>two</p><p>three</p>",
		full + "\nmore\n    Indented":     full + " more Indented",
		"(see https://x.example/?a=1&b).": `(see <a href="https://x.example/?a=1&amp;b">https://x.example/?a=1&amp;b</a>).`,
		" \n ":                            "",
	} {
		if got := FromText(in); got != want {
			t.Errorf("%q:\n got %s\nwant %s", in, got, want)
		}
	}
}

func TestAppendText(t *testing.T) {
	const sanitized = `<h2>Ti<em>des</em></h2> <p>1  &lt;
		2 &amp;amp;<br/><math><mi>x</mi><annotation>\x</annotation></math></p>`
	if got := string(AppendText([]byte("> "), sanitized)); got != "> Tides 1 < 2 &amp; x" {
		t.Errorf("got %q", got)
	}
}

func TestExcerpt(t *testing.T) {
	for _, c := range []struct{ in, want string }{
		{"<p>high water</p><p>at</p>", "high water at"},
		{"<p>high water, at noon</p>", "high water…"},
		{strings.Repeat("潮", 13), strings.Repeat("潮", 13)},
		{strings.Repeat("潮", 500), strings.Repeat("潮", 12) + "…"},
	} {
		if got, cut := Excerpt(c.in, 13); got != c.want || cut != strings.HasSuffix(c.want, "…") {
			t.Errorf("%.40q: got %q, %v; want %q", c.in, got, cut, c.want)
		}
	}
}
