package xmltree

import "strings"

// DecodeReferences decodes, once, the character references that end in ";".
func DecodeReferences(s string) string {
	const longest = len("&CounterClockwiseContourIntegral;")
	if strings.IndexByte(s, '&') < 0 {
		return s
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, "&")
		if out.WriteString(before); !found {
			return Clean(out.String())
		}
		decoded := "&"
		s = after
		if end := strings.IndexAny(after[:min(len(after), longest)], "; &"); end > 0 && after[end] == ';' {
			if text, ok := HTMLEntity("&" + after[:end+1]); ok {
				decoded, s = text, after[end+1:]
			}
		}
		out.WriteString(decoded)
	}
}
