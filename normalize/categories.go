package normalize

import (
	"cmp"
	"slices"

	"schwag/internal/markup"
	"schwag/normalize/atom"
)

func appendCategory(categories []atom.Category, c atom.Category) []atom.Category {
	c.Label = collapse(c.Label)
	if c.Term = cmp.Or(collapse(c.Term), c.Label); c.Term == "" {
		return categories
	}
	if !markup.IsIRI(c.Scheme) {
		c.Scheme = ""
	}
	return append(categories, c)
}

func uniqueCategories(categories []atom.Category) []atom.Category {
	if len(categories) < 2 {
		return categories
	}
	seen := map[atom.Category]bool{}
	return slices.DeleteFunc(categories, func(c atom.Category) bool {
		c.Foreign = ""
		was := seen[c]
		seen[c] = true
		return was
	})
}
