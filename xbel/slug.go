package xbel

import (
	"net"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"schwag/internal/secret"
)

const maxSlugBytes = 80

// Slug returns the name that the node wants for its directory: its slug
// setting, else a slug of its title, else of its host or file name. The name is
// never empty and is safe as one element of a path. Siblings may want the same.
func (n *Node) Slug() string {
	if n.Settings.Slug != "" {
		return n.Settings.Slug
	}
	if slug := Slugify(n.Title); slug != "" {
		return slug
	}
	if slug := Slugify(n.origin()); slug != "" {
		return slug
	}
	if n.Kind == Folder && n.Href == "" {
		return "folder"
	}
	return "feed"
}

// FolderPast returns the first folder below n whose path from n, made of
// slugs, is longer than so many bytes, or nil.
func (n *Node) FolderPast(bytes int) *Node {
	for _, child := range n.Children {
		if child.Kind != Folder {
			continue
		}
		left := bytes - len(child.Slug()) - len("/")
		if left < 0 {
			return child
		}
		if past := child.FolderPast(left); past != nil {
			return past
		}
	}
	return nil
}

// origin returns the host of the href, or the file's name without its extension.
func (n *Node) origin() string {
	if n.IsLocal() {
		return strings.TrimSuffix(path.Base(n.Href), path.Ext(n.Href))
	}
	host := hostOf(secret.Redact(n.Href))
	if name, _, err := net.SplitHostPort(host); err == nil {
		return name
	}
	return host
}

// Slugify puts text in lower case and NFC, keeps the letters, marks and digits
// of any script, and turns each other run into a hyphen. The result is at most
// 80 bytes, and empty if nothing was kept.
func Slugify(text string) string {
	var slug []byte
	inWord := false
	letterStart := 0 // a letter and its marks are cut off together
	for _, r := range norm.NFC.String(strings.ToLower(norm.NFC.String(text))) {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			letterStart = len(slug)
			if !inWord && len(slug) > 0 {
				slug = append(slug, '-')
			}
			inWord = true
		case !inWord || !unicode.IsMark(r) || unicode.Is(unicode.Variation_Selector, r):
			// The marks of an emoji go with it.
			inWord = false
			continue
		}
		if slug = utf8.AppendRune(slug, r); len(slug) > maxSlugBytes {
			return string(slug[:letterStart])
		}
	}
	return string(slug)
}
