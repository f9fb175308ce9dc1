package xbel

import (
	"fmt"
	"strings"

	"schwag/internal/secret"
)

// CleanText returns a title or description on one line, with the credentials
// taken out of any address in it: browsers title a bookmark with its address.
func CleanText(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if strings.ContainsAny(word, ":?") {
			words[i] = redactWord(word)
		}
	}
	return strings.Join(words, " ")
}

func redactWord(word string) string {
	const scheme = "http://"
	if at := strings.Index(word, "://"); at >= 0 {
		return word[:at] + secret.Redact(scheme + word[at+len("://"):])[len("http"):]
	}
	if user, host, _ := strings.Cut(word, "@"); strings.Contains(user, ":") && strings.Contains(host, "/") {
		return secret.Redact(scheme + word)[len(scheme):]
	}
	return secret.Redact(word)
}

// Label names the node in a message.
func (n *Node) Label() string {
	switch {
	case n.Title != "":
		return n.Kind.String() + " " + Quote(n.Title)
	case n.Href != "":
		return n.Kind.String() + " " + Quote(n.Href)
	}
	return n.Kind.String()
}

// Quote makes what someone typed fit for a message: short, on one line and without credentials.
func Quote(typed string) string {
	const most = 80
	shown := []rune(CleanText(typed))
	if len(shown) > most {
		shown = append(shown[:most], '…')
	}
	return strings.ReplaceAll(fmt.Sprintf("%q", string(shown)), `\\`, `\`)
}
