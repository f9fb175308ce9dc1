package normalize

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// splitJSON returns a feed's items, each by itself so that a fault in one costs
// no other, and its other members. A cut feed gives all that is whole.
func (r *reader) splitJSON(source string) (members map[string]json.RawMessage, items []json.RawMessage, err error) {
	members, items, err = splitObject(source)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		if mended := mendSyntax(source); mended != source {
			r.warn("mended commas, quotes or line breaks that JSON forbids", "")
			members, items, err = splitObject(mended)
		}
	}
	isCut := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case err == nil:
	case len(items) == 0 && isCut:
		return nil, nil, fmt.Errorf("%w: the JSON ends before its first item does", ErrNotFeed)
	case len(items) == 0:
		return nil, nil, fmt.Errorf("%w: invalid JSON: %w", ErrNotFeed, err)
	case isCut:
		r.warn("the document ends inside its JSON", "")
	default:
		r.warn("left out what follows invalid JSON: "+err.Error(), fmt.Sprintf("after item %d", len(items)))
	}
	return members, items, nil
}

func splitObject(source string) (members map[string]json.RawMessage, items []json.RawMessage, err error) {
	members = map[string]json.RawMessage{}
	decoder := json.NewDecoder(strings.NewReader(source))
	if _, err := decoder.Token(); err != nil {
		return members, items, err
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return members, items, err
		}
		isList := strings.HasPrefix(strings.TrimLeft(source[decoder.InputOffset():], ": \t\r\n"), "[")
		if key == "items" && isList {
			items, err = appendElements([]json.RawMessage{}, decoder)
		} else {
			var value json.RawMessage
			if err = decoder.Decode(&value); err == nil && key != "items" {
				members[fmt.Sprint(key)] = value
			}
		}
		if err != nil {
			return members, items, err
		}
	}
	_, err = decoder.Token()
	return members, items, err
}

func appendElements(elements []json.RawMessage, decoder *json.Decoder) ([]json.RawMessage, error) {
	if _, err := decoder.Token(); err != nil {
		return elements, err
	}
	for decoder.More() {
		var element json.RawMessage
		if err := decoder.Decode(&element); err != nil {
			return elements, err
		}
		elements = append(elements, element)
	}
	_, err := decoder.Token()
	return elements, err
}

// mendSyntax repairs what templates that write JSON by hand get wrong: a comma
// after the last element, and raw line breaks, quotes and backslashes in strings.
func mendSyntax(s string) string {
	out := make([]byte, 0, len(s))
	nextIsOneOf := func(i int, set string) bool {
		rest := strings.TrimLeft(s[i+1:], " \t\r\n")
		return rest == "" || strings.IndexByte(set, rest[0]) >= 0
	}
	for i, inString := 0, false; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"' && inString && !nextIsOneOf(i, ",:]}"):
			out = append(out, `\"`...)
		case c == '"':
			out, inString = append(out, c), !inString
		case !inString && c == ',' && nextIsOneOf(i, "]}"):
		case inString && c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		case inString && strings.HasPrefix(s[i:], `\'`):
		case inString && c == '\\' && i+1 < len(s):
			if strings.IndexByte(`"\/bfnrtu`, s[i+1]) >= 0 {
				i++
			}
			out = append(out, c, s[i])
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// decodeJSON has gofeed read a feed's head or an item. A value of the wrong type
// would fail the whole, so on failure the types are put right and it tries again.
func (r *reader) decodeJSON(raw []byte, into json.Unmarshaler) error {
	err := into.UnmarshalJSON(raw)
	wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if err := decoder.Decode(&object); err != nil {
		return err
	}
	r.warn("mended a value of the wrong type", shorten(strings.TrimPrefix(wrongType.Field, "alias."), 40))
	if raw, err = json.Marshal(mendObject(object)); err != nil {
		return err
	}
	return into.UnmarshalJSON(raw)
}

// mendObject gives each member the type that JSON Feed prescribes, or drops it.
func mendObject(value any) map[string]any {
	object, isObject := value.(map[string]any)
	if !isObject {
		return map[string]any{"name": mendString(value)} // an author given by name alone
	}
	mended := map[string]any{}
	for key, member := range object {
		switch key = strings.ToLower(key); key {
		case "items":
		case "author":
			mended[key] = mendObject(member)
		case "authors", "attachments", "tags":
			list, isList := member.([]any)
			if words, isText := member.(string); isText && key == "tags" {
				for word := range strings.SplitSeq(words, ",") {
					list = append(list, word)
				}
			} else if !isList {
				list = []any{member}
			}
			for i := range list {
				if key == "tags" {
					list[i] = mendString(list[i])
				} else {
					list[i] = mendObject(list[i])
				}
			}
			mended[key] = list
		default:
			mended[key] = mendString(member)
		}
	}
	return mended
}

func mendString(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return value.String()
	}
	return ""
}
