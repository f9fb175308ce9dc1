package normalize

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

const maxAvatarWidth = 48

// mediaElements yields the Media RSS elements of this name, which may stand in
// the item, in a group or in a content element.
func (rec *record) mediaElements(local string) iter.Seq[*xmltree.Node] {
	return func(yield func(*xmltree.Node) bool) {
		for _, f := range rec.fields {
			if f.prefix == media && !walkMedia(f.Node, local, yield) {
				return
			}
		}
	}
}

func walkMedia(n *xmltree.Node, local string, yield func(*xmltree.Node) bool) bool {
	if isNamed(n, local) {
		return yield(n)
	}
	if isNamed(n, "group") || isNamed(n, "content") {
		for _, child := range n.Children {
			if child.Space == n.Space && !walkMedia(child, local, yield) {
				return false
			}
		}
	}
	return true
}

func (rec *record) mediaField(local string) *field {
	for n := range rec.mediaElements(local) {
		if !isBlank(n) {
			return &field{Node: n, name: name{media, local}}
		}
	}
	return nil
}

// medium returns the first part of a file's type, such as "image" or "audio".
func medium(mediaType, address string) string {
	kind, _, _ := strings.Cut(cmp.Or(mediaType, typeByName(address)), "/")
	return strings.ToLower(kind)
}

func isPlayable(medium string) bool { return medium == "audio" || medium == "video" }

// typeByName knows the files that feeds enclose. mime.TypeByExtension would
// depend on the host.
func typeByName(address string) string {
	address, _, _ = strings.Cut(address, "?")
	switch extension := strings.ToLower(path.Ext(address)); extension {
	case ".jpg", ".jpeg":
		return "image/jpeg"
	case ".png", ".gif", ".webp", ".avif":
		return "image/" + extension[1:]
	case ".mp3":
		return "audio/mpeg"
	case ".m4a", ".m4b":
		return "audio/mp4"
	case ".aac", ".flac", ".wav":
		return "audio/" + extension[1:]
	case ".ogg", ".oga", ".opus":
		return "audio/ogg"
	case ".mp4", ".m4v":
		return "video/mp4"
	case ".webm":
		return "video/webm"
	case ".mov":
		return "video/quicktime"
	case ".pdf":
		return "application/pdf"
	}
	return ""
}

// attachments returns the files that Media RSS attaches to a post: sounds, films,
// PDFs, and images whose size in bytes is given, as on Mastodon. Other images are
// mostly renditions of one illustration, and a group holds one work.
func (rec *record) attachments() (links atom.Links) {
	for _, f := range rec.fields {
		if f.prefix != media {
			continue
		}
		walkMedia(f.Node, "content", func(n *xmltree.Node) bool {
			file := atom.Link{Rel: "enclosure", Href: rec.base.Resource(attr(n, "url")), Type: attr(n, "type"), Length: byteCount(attr(n, "fileSize"))}
			kind := cmp.Or(medium(file.Type, file.Href), attr(n, "medium"))
			if !isPlayable(kind) && cmp.Or(file.Type, typeByName(file.Href)) != "application/pdf" && (kind != "image" || file.Length == 0) {
				return true
			}
			if words := cmp.Or(n.Child("description"), n.Child("title")); words != nil {
				file.Title = looseText(words.InnerText()) // on Mastodon, a picture's alternative text
			}
			links = appendLink(links, file)
			return false
		})
	}
	return links
}

// moduleImage returns the thumbnail or cover that Media RSS or iTunes gives.
func (rec *record) moduleImage() string {
	best, widest := "", int64(-1)
	consider := func(n *xmltree.Node) {
		address, width := rec.base.Resource(attr(n, "url")), byteCount(attr(n, "width"))
		// GitHub and WordPress list the author's avatar as the post's media.
		isAvatar := 0 < width && width <= maxAvatarWidth || strings.Contains(address, "gravatar.com/avatar/")
		if address != "" && width > widest && !isAvatar {
			best, widest = address, width
		}
	}
	for n := range rec.mediaElements("thumbnail") {
		consider(n)
	}
	for _, f := range rec.fields {
		if best == "" && f.local == "image" && (f.prefix == itunes || f.prefix == "googleplay") {
			best = rec.base.Resource(cmp.Or(attr(f.Node, "href"), attr(f.Node, "url"), f.value()))
		}
	}
	if best != "" {
		return best
	}
	for n := range rec.mediaElements("content") {
		// Newspapers' image servers give no type and no file name, only a width.
		kind := medium(cmp.Or(attr(n, "medium"), attr(n, "type")), attr(n, "url"))
		if kind == "image" || kind == "" && attr(n, "width") != "" && attr(n, "duration") == "" {
			consider(n)
		}
	}
	return best
}

// ownImage returns the address in RSS's image element, which publishers also put in items.
func (rec *record) ownImage() string {
	for _, f := range rec.fields {
		if f.name != (name{rss, "image"}) {
			continue
		}
		address := cmp.Or(f.Child("url").InnerText(), attr(f.Node, "url"), attr(f.Node, "href"), attr(f.Node, "resource"))
		if address == "" && firstElement(f.Node) == nil && strings.Contains(f.value(), "/") && !strings.Contains(f.value(), "<") {
			address = f.value()
		}
		if address = rec.within(f.Node).base.Resource(address); address != "" {
			return address
		}
	}
	return ""
}

func enclosedImage(links atom.Links) string {
	for _, link := range links {
		if link.Rel == "enclosure" && medium(link.Type, link.Href) == "image" {
			return link.Href
		}
	}
	return ""
}

// resource returns the http or https URL in the text of a field, which may be nil.
func (rec *record) resource(f *field) string {
	if f == nil {
		return ""
	}
	return rec.within(f.Node).base.Resource(f.value())
}

// thumbnail carries an image for which Atom has no element.
func thumbnail(address string) atom.Extension {
	return atom.Extension(xmlout.Empty(nil, "media:thumbnail", "xmlns:media", mediaNamespace, "url", address))
}
