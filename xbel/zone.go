package xbel

import (
	"strings"
	"time"
	_ "time/tzdata" // containers and CI images often have no zoneinfo
	"unicode"
)

// ParseZone reads a name from the IANA database or a fixed offset such as
// "+09:00" or "UTC-5". The error is as for ParseBaseURL.
func ParseZone(value string) (*time.Location, error) {
	if zone, ok := fixedZone(value); ok {
		return zone, nil
	}
	name := strings.ReplaceAll(value, " ", "_")
	// The host's own zone would make the site depend on where it is built.
	if name != "" && !strings.HasPrefix(strings.ToLower(name), "local") {
		for _, spelling := range []string{name, capitalized(name), strings.ToUpper(name)} {
			if zone, err := time.LoadLocation(spelling); err == nil {
				return zone, nil
			}
		}
	}
	return nil, badValue("is not a time zone", `write a name such as "Europe/Lisbon" or "America/New_York", or an offset such as "+09:00"`)
}

func fixedZone(value string) (*time.Location, bool) {
	offset := strings.ToUpper(strings.ReplaceAll(value, " ", ""))
	offset = strings.TrimPrefix(strings.TrimPrefix(offset, "UTC"), "GMT")
	if hours, _, _ := strings.Cut(offset, ":"); len(hours) == len("+9") {
		offset = offset[:1] + "0" + offset[1:]
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, offset); err == nil {
			_, seconds := t.Zone()
			return time.FixedZone(t.Format("UTC-07:00"), seconds), max(seconds, -seconds) <= 14*60*60
		}
	}
	return nil, false
}

// capitalized turns "america/new_york" into "America/New_York".
func capitalized(name string) string {
	wordStart := true
	return strings.Map(func(r rune) rune {
		cased := unicode.ToLower(r)
		if wordStart {
			cased = unicode.ToUpper(r)
		}
		wordStart = !unicode.IsLetter(r)
		return cased
	}, name)
}
