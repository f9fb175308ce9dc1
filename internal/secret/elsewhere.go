package secret

import (
	"maps"
	"slices"
	"strings"
)

// Conceal returns the public form of another address that this one led to.
func (a Address) Conceal(other string) string {
	if other == a.URL {
		return a.Public
	}
	for _, name := range slices.Sorted(maps.Keys(a.variables)) {
		if value := a.variables[name]; isDistinctive(value) {
			other = strings.ReplaceAll(other, value, "${"+name+"}")
		} else if value != "" {
			other = strings.ReplaceAll(other, "/"+value+"/", "/${"+name+"}/")
		}
	}
	return a.Scrub(Redact(other))
}

// Reveal puts this address's variables and secret parameters back into what
// Conceal returned. It cannot restore a secret that this address lacks, and it
// would fill in a placeholder that a publisher wrote, so trust the result only
// for an address that was seen to survive the round trip.
func (a Address) Reveal(concealed string) string {
	if !a.HasSecrets {
		return concealed
	}
	own := maps.Collect(parameters(split(a.URL).query))
	p := split(replaceVariables(concealed, func(name, _, _ string) string {
		if value, ok := a.variables[name]; ok {
			return value
		}
		return "${" + name + "}"
	}))
	p.query = mapParameters(p.query, func(name, value string) string {
		if secret, ok := own[name]; ok && value == Mask {
			return secret
		}
		return value
	})
	return p.String()
}

// Withhold returns another address without the query parameters that repeat
// this one's secrets. It reports false if a secret is in any other part.
func (a Address) Withhold(other string) (string, bool) {
	if a.Scrub(other) == other {
		return other, true
	}
	p := split(other)
	pairs := slices.DeleteFunc(strings.Split(strings.TrimPrefix(p.query, "?"), "&"), func(pair string) bool {
		return a.Scrub("?"+pair) != "?"+pair
	})
	p.userinfo, p.query, p.fragment = "", strings.TrimSuffix("?"+strings.Join(pairs, "&"), "?"), ""
	return p.String(), a.Scrub(p.String()) == p.String()
}
