package markup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// Scripts that load images lazily keep the real address in these attributes,
// and a placeholder in the standard one, which therefore comes last.
var (
	sourceAttrs = []string{"data-src", "data-lazy-src", "data-original", "data-lazy", "data-actualsrc", "data-cfsrc", "data-orig-src", "src"}
	srcsetAttrs = []string{"data-srcset", "data-lazy-srcset", "srcset"}
)

// trackers are parts of the addresses of images that exist to count readers.
var trackers = []string{
	"//feeds.feedburner.com/~r/", "//feeds.feedburner.com/~ff/", "//feedproxy.google.com/~r/",
	"//pixel.wp.com/", "//stats.wordpress.com/", "//feeds.wordpress.com/1.0/", "//medium.com/_/stat?",
	".feedsportal.com/", ".doubleclick.net/", ".google-analytics.com/", "//pixel.quantserve.com/",
	"//www.facebook.com/tr?", "//blogger.googleusercontent.com/tracker/", ".feedblitz.com/~/i/",
}

func (s *sanitizer) image(n *html.Node, at place) {
	src, srcset := s.source(n), s.srcset(n)
	if src == "" {
		src, _, _ = strings.Cut(srcset, " ")
		src = strings.TrimSuffix(src, ",")
	}
	if src == "" && isInlineImage(attr(n, "src")) {
		src = attr(n, "src")
	}
	switch {
	case isTracker(n, src), at.inNoscript && src == s.lastImage:
	case src == "" || hasClass(n, "wp-smiley") && attr(n, "alt") != "":
		// WordPress's emoji are large pictures that its style sheet shrinks.
		s.text(attr(n, "alt"))
	default:
		s.lastImage = src
		s.out = append(s.out, "<img"...)
		s.write("src", src)
		if srcset != "" {
			s.write("srcset", srcset)
			s.copy(n, "sizes")
		}
		s.out = append(xmlout.AttrValue(append(s.out, ` alt="`...), xmltree.Clean(attr(n, "alt"))), '"')
		s.dimensions(n)
		s.commonAttributes(n)
		s.out = append(s.out, ` loading="lazy" referrerpolicy="no-referrer"/>`...)
	}
}

func (s *sanitizer) source(n *html.Node) string {
	for _, name := range sourceAttrs {
		if src := s.Base.Resource(attr(n, name)); src != "" {
			return src
		}
	}
	return ""
}

// srcset resolves each candidate. As in HTML, a URL ends at white space, so it
// may hold commas.
func (s *sanitizer) srcset(n *html.Node) string {
	var rest string
	for _, name := range srcsetAttrs {
		rest = cmp.Or(rest, attr(n, name))
	}
	var candidates []string
	for rest = strings.Join(strings.Fields(rest), " "); rest != ""; {
		var address, size string
		if address, rest, _ = strings.Cut(strings.TrimLeft(rest, ", "), " "); !strings.HasSuffix(address, ",") {
			size, rest, _ = strings.Cut(rest, ",")
		}
		address = strings.TrimRight(s.Base.Resource(strings.TrimRight(address, ",")), ",")
		if size = strings.TrimSpace(size); address != "" && strings.Trim(size, digits+".wx") == "" {
			candidates = append(candidates, strings.TrimSpace(address+" "+size))
		}
	}
	return strings.Join(candidates, ", ")
}

// isInlineImage accepts a raster image in a data URL, unless it is so small that
// it can only be a placeholder.
func isInlineImage(src string) bool {
	header, data, _ := strings.Cut(src, ";base64,")
	format, isImage := strings.CutPrefix(header, "data:image/")
	return isImage && len(data) > 160 && slices.Contains([]string{"png", "jpeg", "gif", "webp", "avif"}, format)
}

func isTracker(n *html.Node, src string) bool {
	width, height := pixels(attr(n, "width")), pixels(attr(n, "height"))
	// Lazy loaders give their placeholders a size of 1 too, and Next.js gives 0 to a fluid image.
	if max(width, height) >= 0 && max(width, height) <= 1 && attr(n, "data-src") == "" && attr(n, "srcset") == "" {
		return true
	}
	style := ";" + strings.ToLower(strings.ReplaceAll(attr(n, "style"), " ", ""))
	return strings.Contains(style, ";display:none") || strings.Contains(style, ";width:1px") && strings.Contains(style, ";height:1px") ||
		slices.ContainsFunc(trackers, func(part string) bool { return strings.Contains(src, part) })
}

// pixels reads a length, or returns -1.
func pixels(length string) int {
	if length == "" {
		return -1
	}
	n, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimSpace(length), "px"), 10, 16)
	if err != nil {
		return -1
	}
	return int(n)
}

func (s *sanitizer) dimensions(n *html.Node) {
	for _, name := range []string{"width", "height"} {
		if size := pixels(attr(n, name)); size > 1 {
			s.write(name, strconv.Itoa(size))
		}
	}
}

// mediaAttributes makes a player that waits for the reader. It reports false if
// there is nothing to play.
func (s *sanitizer) mediaAttributes(n *html.Node) bool {
	playable := s.source(n) != ""
	for child := range n.ChildNodes() {
		playable = playable || child.DataAtom == atom.Source && s.source(child) != ""
	}
	if !playable {
		return false
	}
	s.write("src", s.source(n))
	if n.DataAtom == atom.Video {
		s.write("poster", s.Base.Resource(attr(n, "poster")))
		s.dimensions(n)
	}
	s.out = append(s.out, ` controls="controls" preload="none"`...)
	return true
}
