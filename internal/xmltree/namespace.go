package xmltree

import (
	"slices"
	"strings"
)

// namespaces holds the bindings in force, and those that they hide.
type namespaces struct {
	unprefixed string
	byPrefix   map[string]string
	shadowed   []binding
}

type binding struct{ prefix, space string }

func (ns *namespaces) lookup(prefix string) string {
	switch prefix {
	case "":
		return ns.unprefixed
	case "xml":
		return XMLNamespace
	}
	return ns.byPrefix[prefix]
}

func (ns *namespaces) set(prefix, space string) {
	if prefix == "" {
		ns.unprefixed = space
		return
	}
	if ns.byPrefix == nil {
		ns.byPrefix = map[string]string{}
	}
	ns.byPrefix[prefix] = space
}

func (ns *namespaces) bind(prefix, space string) {
	ns.shadowed = append(ns.shadowed, binding{prefix, ns.lookup(prefix)})
	ns.set(prefix, strings.TrimSpace(space))
}

// unbind undoes all but the first count bindings.
func (ns *namespaces) unbind(count int) {
	for _, b := range slices.Backward(ns.shadowed[count:]) {
		ns.set(b.prefix, b.space)
	}
	ns.shadowed = ns.shadowed[:count]
}

// bindAttrs applies the declarations among a tag's attributes, and returns the
// other attributes with their namespaces.
func (p *parser) bindAttrs(written []Attr, offset int) []Attr {
	plain := written[:0]
	for _, a := range written {
		switch {
		case a.Prefix == "xmlns":
			p.bind(a.Local, a.Value)
		case a.Prefix == "" && a.Local == "xmlns":
			p.bind("", a.Value)
		default:
			plain = append(plain, a)
		}
	}
	if len(plain) == 0 {
		return nil
	}
	attrs := p.attrs.take(len(plain))[:0]
	for _, a := range plain {
		if a.Prefix != "" {
			a.Space = p.lookup(a.Prefix)
		}
		if slices.ContainsFunc(attrs, func(b Attr) bool {
			return a.Local == b.Local && (a.Prefix == b.Prefix || a.Space != "" && a.Space == b.Space)
		}) {
			p.repair(offset, "dropped a repeated attribute")
			continue
		}
		attrs = append(attrs, a)
	}
	return attrs
}
