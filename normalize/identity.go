package normalize

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"schwag/internal/digest"
	"schwag/internal/markup"
)

// MintID returns a urn:uuid that depends on its parts and on nothing else.
func MintID(parts ...string) string {
	var name []byte
	for _, part := range parts {
		part = norm.NFC.String(part)
		name = append(append(strconv.AppendInt(name, int64(len(part)), 10), ':'), part...)
	}
	sum := sha256.Sum256(name)
	sum[6], sum[8] = sum[6]&0x0F|0x80, sum[8]&0x3F|0x80 // RFC 9562, version 8
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// identify gives each draft its key and its id, and drops repeats.
func (r *reader) identify() {
	groups := make(map[string][]*draft, len(r.drafts))
	for _, d := range r.drafts {
		if d.dropped = d.dropped || r.isFragment(d); !d.dropped {
			if d.Key, d.KeyedBy = r.key(d); d.KeyedBy != ByID {
				d.UnusedID = d.id
			}
			groups[d.Key] = append(groups[d.Key], d)
		}
	}
	for _, d := range r.drafts {
		group := groups[d.Key]
		if d.dropped || group[0] != d {
			continue
		}
		if group = withoutRepeats(group); len(group) > 1 {
			if d.KeyedBy == ByID {
				r.warn("different items share this id", quote("id", d.Key))
			}
			tellApart(group, []string{r.Scope, d.Key}, 0)
			continue
		}
		switch d, link := group[0], group[0].Links.Href("alternate"); {
		case d.KeyedBy == ByID && markup.IsIRI(d.Key):
			d.ID = d.Key
		case d.KeyedBy == ByLink && (groups[link] == nil || link == d.Key):
			d.ID = link
		case !d.Known:
			d.ID = MintID(r.Scope, d.Key)
		}
	}
}

// isFragment reports whether an item was cut before anything by which the whole
// of it could be recognized later.
func (r *reader) isFragment(d *draft) bool {
	return d.Cut && d.id == "" && d.Links.Href("alternate") == "" && (len(r.drafts) > 1 || d.Title == "")
}

func (r *reader) usesID() bool { return r.Identity == "" || r.Identity == "id" }

func (r *reader) key(d *draft) (string, KeyKind) {
	switch link := d.Links.Href("alternate"); {
	case d.id != "" && r.usesID():
		return d.id, ByID
	case link != "" && (r.usesID() || r.Identity == "link"):
		return LinkKey(link), ByLink
	case d.Title != "" && r.Identity == "title":
		return "title " + wordsDigest(d.Title), ByText
	}
	return "text " + wordsDigest(d.Title, d.summary.value, d.content.value, d.Links.Href("enclosure")), ByText
}

// wordsDigest hashes texts, whatever their spacing and however their accents are encoded.
func wordsDigest(texts ...string) string {
	var sum digest.Sum
	for _, text := range texts {
		sum = sum.Text(norm.NFC.String(collapse(text)))
	}
	return sum.String()
}

// traits tell apart the items that share a key, in this order.
var traits = [...]func(*draft) string{
	func(d *draft) string { return LinkKey(d.Links.Href("alternate")) },
	func(d *draft) string { return norm.NFC.String(d.Title) },
	func(d *draft) string { return strconv.FormatInt(d.Published.Unix(), 10) },
	func(d *draft) string {
		if d.KeyedBy == ByID && d.Title != "" {
			return "" // RFC 4287, 4.1.1: these are versions of one entry
		}
		return wordsDigest(d.summary.value, d.content.value, d.Links.Href("enclosure"))
	},
}

// withoutRepeats keeps, of the items that agree in every trait, the latest whole one.
func withoutRepeats(group []*draft) []*draft {
	if len(group) == 1 {
		return group
	}
	best := map[[len(traits)]string]*draft{}
	for _, d := range group {
		var all [len(traits)]string
		for i, trait := range traits {
			all[i] = trait(d)
		}
		switch other := best[all]; {
		case other == nil:
			best[all] = d
		case other.Cut || !d.Cut && cmp.Or(d.Updated.Compare(other.Updated), cmp.Compare(d.Fingerprint, other.Fingerprint)) > 0:
			best[all], other.dropped = d, true
		default:
			d.dropped = true
		}
	}
	return slices.DeleteFunc(slices.Clone(group), func(d *draft) bool { return d.dropped })
}

// tellApart mints each item's id from as few traits as set it apart.
func tellApart(group []*draft, parts []string, level int) {
	if len(group) == 1 {
		group[0].ID = MintID(parts...)
		return
	}
	alike := map[string][]*draft{}
	for _, d := range group {
		value := traits[level](d)
		alike[value] = append(alike[value], d)
	}
	for value, subgroup := range alike {
		tellApart(subgroup, append(parts, value), level+1)
	}
}

// LinkKey returns a link in a form for comparing: without its scheme, its
// tracking parameters and the case of its host.
func LinkKey(href string) string {
	scheme, rest, found := strings.Cut(href, "://")
	if !found || !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return href
	}
	end := strings.IndexAny(rest, "/?#")
	if end < 0 {
		end = len(rest)
	}
	host := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(rest[:end]), ":80"), ":443")
	if host == rest[:end] && end < len(rest) && !strings.ContainsAny(rest, "?#") {
		return rest
	}
	rest, fragment, _ := strings.Cut(rest[end:], "#")
	path, query, _ := strings.Cut(rest, "?")
	key := host + cmp.Or(path, "/")
	if kept := slices.DeleteFunc(strings.Split(query, "&"), isTracking); len(kept) > 0 {
		key += "?" + strings.Join(kept, "&")
	}
	if !isTracking(fragment) {
		key += "#" + fragment
	}
	return key
}

func isTracking(parameter string) bool {
	name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
	switch name {
	case "", "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "mc_cid", "mc_eid", "_hsenc", "_hsmi",
		"mkt_tok", "xtor", "wt_mc", "wt.mc_id", "at_medium", "at_campaign", "ns_campaign", "ns_mchannel", "ns_source":
		return true
	case "source", "ref", "from", "src":
		return strings.HasPrefix(value, "rss") || value == "feed" || value == "atom"
	}
	return strings.HasPrefix(name, "utm_") || strings.HasPrefix(name, "mtm_") || strings.HasPrefix(name, "pk_campaign")
}
