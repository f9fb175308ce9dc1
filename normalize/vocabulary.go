package normalize

import (
	"cmp"
	"strings"
	"sync"

	"schwag/internal/markup"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

// vocabulary is a namespace, under the prefix by which everybody knows it.
type vocabulary struct{ prefix, uri string }

// Prefixes of the vocabularies that have a meaning here.
const (
	rss       = "rss"
	atomXML   = "atom"
	rdf       = "rdf"
	dc        = "dc"
	dcterms   = "dcterms"
	content   = "content"
	media     = "media"
	itunes    = "itunes"
	xhtml     = "xhtml"
	schwagXML = "sw"
	// foreign stands for every other namespace, and "" for the document's own.
	foreign = "foreign"
)

const (
	mediaNamespace  = "http://search.yahoo.com/mrss/"
	itunesNamespace = "http://www.itunes.com/dtds/podcast-1.0.dtd"
	rss090Namespace = "http://my.netscape.com/rdf/simple/0.9/"
	atom03Namespace = "http://purl.org/atom/ns#"
)

// knownNamespaces has a prefix, its namespace, and the misspellings in use.
var knownNamespaces = [][]string{
	{rss, "http://purl.org/rss/1.0/", rss090Namespace, "http://channel.netscape.com/rdf/simple/0.9/",
		"http://backend.userland.com/rss2", "http://backend.userland.com/rss", "http://blogs.law.harvard.edu/tech/rss"},
	{atomXML, atom.Namespace, atom03Namespace},
	{rdf, "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
	{dc, "http://purl.org/dc/elements/1.1/", "http://purl.org/dc/elements/1.0/"},
	{dcterms, "http://purl.org/dc/terms/"},
	{content, "http://purl.org/rss/1.0/modules/content/"},
	{media, mediaNamespace, "http://www.rssboard.org/media-rss", "http://video.search.yahoo.com/mrss"},
	{itunes, itunesNamespace},
	{xhtml, markup.XHTMLNamespace},
	{schwagXML, atom.SchwagNamespace},
	{"math", markup.MathMLNamespace},
	{"svg", markup.SVGNamespace},
	{"admin", "http://webns.net/mvcb/"},
	{"at", "http://purl.org/atompub/tombstones/1.0"},
	{"ds", "http://www.w3.org/2000/09/xmldsig#"},
	{"enc", "http://purl.oclc.org/net/rss_2.0/enc#"},
	{"feedburner", "http://rssnamespace.org/feedburner/ext/1.0"},
	{"fh", "http://purl.org/syndication/history/1.0"},
	{"geo", "http://www.w3.org/2003/01/geo/wgs84_pos#"},
	{"georss", "http://www.georss.org/georss"},
	{"googleplay", "http://www.google.com/schemas/play-podcasts/1.0"},
	{"podcast", "https://podcastindex.org/namespace/1.0", "https://github.com/Podcastindex-org/podcast-namespace/blob/main/docs/1.0.md"},
	{"psc", "http://podlove.org/simple-chapters"},
	{"slash", "http://purl.org/rss/1.0/modules/slash/"},
	{"sy", "http://purl.org/rss/1.0/modules/syndication/"},
	{"thr", "http://purl.org/syndication/thread/1.0"},
	{"wfw", "http://wellformedweb.org/CommentAPI/"},
	{"xi", "http://www.w3.org/2001/XInclude"},
	{"xlink", "http://www.w3.org/1999/xlink"},
	{"xsl", "http://www.w3.org/1999/XSL/Transform"},
	{"xul", "http://www.mozilla.org/keymaster/gatekeeper/there.is.only.xul"},
	{"yt", "http://www.youtube.com/xml/schemas/2015"},
}

// vocabularies is keyed by each URI as written, by its loose spelling, and by
// each prefix followed by a space.
var vocabularies = sync.OnceValue(func() map[string]vocabulary {
	index := map[string]vocabulary{}
	for _, row := range knownNamespaces {
		known := vocabulary{row[0], row[1]}
		index[known.prefix+" "] = known
		for _, uri := range row[1:] {
			index[uri], index[looseSpelling(uri)] = known, known
		}
	}
	return index
})

func looseSpelling(uri string) string {
	uri = strings.TrimRight(strings.ToLower(uri), "/#")
	return strings.TrimPrefix(strings.TrimPrefix(uri, "https:"), "http:")
}

// vocabularyOf returns the known vocabulary of a name, or the zero value. A prefix
// that was never declared is taken to have its usual meaning.
func vocabularyOf(space, prefix string) vocabulary {
	switch {
	case space == "" && prefix == "", len(space) > maxNameSize:
		return vocabulary{}
	case space == "":
		return vocabularies()[strings.ToLower(prefix)+" "]
	}
	if known, ok := vocabularies()[space]; ok {
		return known
	}
	return vocabularies()[looseSpelling(space)]
}

// name is an element's name, whatever prefix and letter case the publisher chose.
type name struct{ prefix, local string }

// nameOf names a child of a channel or item. Publishers mix the elements of RSS
// and Atom, so those of the document's own namespace go by their name and shape.
func (x *xmlReader) nameOf(n *xmltree.Node) name {
	local := strings.ToLower(n.Local)
	prefix := vocabularyOf(n.Space, n.Prefix).prefix
	isNative := n.Prefix == "" && (n.Space == "" || n.Space == x.space)
	if !isNative && prefix != rss && prefix != x.dialect {
		return name{cmp.Or(prefix, foreign), local}
	}
	isAtom := x.dialect == atomXML
	switch local {
	case "link":
		isAtom = isAtom || n.Attr("href") != "" && isBlank(n)
	case "author", "contributor":
		isAtom = n.Child("name") != nil || n.Child("email") != nil || isAtom && firstElement(n) != nil
	case "category":
		isAtom = n.Attr("term") != "" || n.Attr("label") != "" && isBlank(n)
	case "source":
		isAtom = n.Attr("url") == "" && firstElement(n) != nil
	case "title":
	case "content", "created", "entry", "icon", "id", "info", "issued", "logo", "modified", "published", "rights",
		"subtitle", "summary", "tagline", "updated":
		isAtom = true
	case "channel", "cloud", "comments", "copyright", "description", "docs", "enclosure", "generator", "guid", "image",
		"item", "items", "language", "lastbuilddate", "managingeditor", "pubdate", "rating", "skipdays", "skiphours",
		"textinput", "ttl", "webmaster":
		isAtom = isAtom && local == "copyright"
	default:
		if isAtom = prefix == atomXML; !isAtom {
			return name{"", local}
		}
	}
	if isAtom {
		return name{atomXML, local}
	}
	return name{rss, local}
}

func firstElement(n *xmltree.Node) *xmltree.Node {
	for _, child := range n.Children {
		if child.Local != "" {
			return child
		}
	}
	return nil
}

func isBlank(n *xmltree.Node) bool {
	for _, child := range n.Children {
		if !child.IsBlank() {
			return false
		}
	}
	return true
}

// attr returns an attribute's trimmed value, whatever its prefix and letter case.
func attr(n *xmltree.Node, local string) string {
	value := ""
	for _, a := range n.Attrs {
		if strings.EqualFold(a.Local, local) && (value == "" || a.Prefix == "") {
			value = a.Value
		}
	}
	return strings.TrimSpace(value)
}
