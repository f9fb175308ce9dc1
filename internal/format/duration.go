package format

import (
	"strconv"
	"strings"

	"schwag/normalize/atom"
)

const itunesNamespace = "http://www.itunes.com/dtds/podcast-1.0.dtd"

// playingTime returns an episode's itunes:duration in seconds, or 0.
func playingTime(extensions []atom.Extension) int64 {
	for _, extension := range extensions {
		tag, rest, _ := strings.Cut(string(extension), ">")
		name, _, _ := strings.Cut(tag, " ")
		if (name == "<duration" || strings.HasSuffix(name, ":duration")) && strings.Contains(tag, itunesNamespace) {
			text, _, _ := strings.Cut(rest, "<")
			return seconds(text)
		}
	}
	return 0
}

// seconds reads S, M:S or H:M:S, and drops any fraction.
func seconds(clock string) int64 {
	clock, _, _ = strings.Cut(strings.TrimSpace(clock), ".")
	parts := strings.Split(clock, ":")
	var total int64
	for _, part := range parts {
		n, err := strconv.ParseUint(part, 10, 32)
		if err != nil || len(parts) > 3 {
			return 0
		}
		total = total*60 + int64(n)
	}
	return total
}
