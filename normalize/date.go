package normalize

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// Why a date could not be read, or may be wrong.
const (
	dateUnreadable   = "this date cannot be read"
	dateAmbiguous    = "this date cannot be read: either number could be the month"
	dateUnknownZone  = `this date cannot be read: its zone is unknown; set "assume-timezone"`
	dateDoubtfulZone = `IST was read as India's time; if it is Ireland's or Israel's, set "assume-timezone"`
	datePlaceholder  = "this date only stands for a missing one"
)

// earliestYear keeps out the years of the Persian and Islamic calendars.
const earliestYear = 1500

// date reads the date in the named place, with a warning if there is trouble.
func (r *reader) date(place, value string) time.Time {
	if value == "" {
		return time.Time{}
	}
	date, trouble := parseDate(value, r.Zone, r.result.Head.Lang)
	if trouble != "" {
		r.warn(trouble, quote(place, value))
	}
	return date
}

// dateParts are the pieces of a date, in whatever order they were written.
type dateParts struct {
	numbers   []string // those of the day, month and year
	separator byte     // what follows the first number
	month     time.Month
	// monthLeads says that month came from the first word, which may be a weekday.
	monthLeads bool
	hasWords   bool
	firstWord  string

	hasClock             bool
	hour, minute, second int
	meridiem             string

	zoneName  string
	hasOffset bool
	offset    int
	invalid   bool
}

// parseDate reads a date in any common spelling, and returns it in UTC and whole
// seconds. It returns the zero time rather than guess.
func parseDate(value string, assumed *time.Location, lang string) (date time.Time, trouble string) {
	const longest = 100
	if len(value) > longest {
		return time.Time{}, dateUnreadable
	}
	if rest, zone := cutLocation(value); zone != nil {
		value, assumed = rest, zone
	}
	value = strings.ToLower(value)
	if seconds, err := strconv.ParseUint(value[:min(len(value), 10)], 10, 31); err == nil &&
		(len(value) == 10 || len(value) == 13) && value[0] == '1' && strings.Trim(value, "0123456789") == "" {
		return time.Unix(int64(seconds), 0).UTC(), ""
	}
	parts := dateParts{numbers: make([]string, 0, 4)}
	parts.scan(value, lang)
	year, month, day, trouble := parts.calendar()
	if year > 2400 && strings.HasPrefix(lang, "th") {
		year -= 543 // the Buddhist era
	}
	switch {
	case trouble != "":
		return time.Time{}, trouble
	case year <= 1:
		return time.Time{}, datePlaceholder
	case year < earliestYear || month < 1 || month > 12 || time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Day() != day || !parts.settleClock():
		return time.Time{}, dateUnreadable
	}
	in := func(zone *time.Location) time.Time {
		return time.Date(year, month, day, parts.hour, parts.minute, parts.second, 0, zone)
	}

	offset, isKnown := zoneOffset(parts.zoneName)
	date = in(cmp.Or(assumed, time.UTC))
	switch name, _ := date.Zone(); {
	case parts.hasOffset:
		date = in(time.UTC).Add(-time.Duration(parts.offset) * time.Second)
	case parts.zoneName == "" || strings.EqualFold(name, parts.zoneName):
	case parts.zoneName == "cst" && strings.HasPrefix(lang, "zh"):
		date = in(time.UTC).Add(-8 * time.Hour)
	case isKnown:
		date = in(time.UTC).Add(-offset)
		if parts.zoneName == "ist" {
			trouble = dateDoubtfulZone
		}
	case assumed == nil:
		return time.Time{}, dateUnknownZone
	}
	if date = date.UTC(); date.Unix() == 0 || date.Year() > 9999 || date.Year() < earliestYear {
		return time.Time{}, datePlaceholder
	}
	return date, trouble
}

// calendar orders the numbers by their sizes and by the separators between them.
func (p *dateParts) calendar() (year int, month time.Month, day int, trouble string) {
	n := p.numbers
	switch {
	case p.invalid:
	case p.month != 0 && len(n) == 2:
		if len(n[0]) == 4 {
			return number(n[0]), p.month, number(n[1]), ""
		}
		if len(n[1]) == 4 || len(n[1]) == 2 {
			return fullYear(n[1]), p.month, number(n[0]), ""
		}
	case p.month != 0 && !p.monthLeads:
	case len(n) == 1 && len(n[0]) == 8:
		return number(n[0][:4]), time.Month(number(n[0][4:6])), number(n[0][6:]), ""
	case len(n) > 0 && len(n) <= 3 && len(n[0]) == 4:
		// W3CDTF allows a year, or a year and month, alone.
		if len(n) == 3 || !p.hasClock && !p.hasWords && (len(n) == 1 && p.separator == 0 || len(n) == 2 && p.separator == '-') {
			n = append(n, "1", "1")
			return number(n[0]), time.Month(number(n[1])), number(n[2]), ""
		}
	case len(n) == 3 && (len(n[2]) == 4 || len(n[2]) == 2 && p.separator != '-'):
		first, second := number(n[0]), number(n[1])
		switch {
		case len(n[2]) == 2 && p.separator != '.' && second <= 12: // the year could be first, too
		case p.separator == '.' && second <= 12 || first > 12 || first == second:
			return fullYear(n[2]), time.Month(second), first, ""
		case second > 12:
			return fullYear(n[2]), time.Month(first), second, ""
		case p.fallsOnWeekday(fullYear(n[2]), first, second) && !p.fallsOnWeekday(fullYear(n[2]), second, first):
			return fullYear(n[2]), time.Month(first), second, ""
		case p.fallsOnWeekday(fullYear(n[2]), second, first) && !p.fallsOnWeekday(fullYear(n[2]), first, second):
			return fullYear(n[2]), time.Month(second), first, ""
		}
		return 0, 0, 0, dateAmbiguous
	}
	return 0, 0, 0, dateUnreadable
}

// fallsOnWeekday reports whether the date starts with the English name of that day.
func (p *dateParts) fallsOnWeekday(year, month, day int) bool {
	weekday := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Weekday()
	return len(p.firstWord) >= 3 && strings.HasPrefix(strings.ToLower(weekday.String()), p.firstWord)
}

// fullYear follows RFC 2822, 4.3 for a year of two digits.
func fullYear(digits string) int {
	switch year := number(digits); {
	case len(digits) > 2:
		return year
	case year < 50:
		return 2000 + year
	default:
		return 1900 + year
	}
}

// settleClock turns the time of day to 24 hours, and reports whether it is valid.
func (p *dateParts) settleClock() bool {
	switch {
	case p.meridiem == "pm" && p.hour < 12:
		p.hour += 12
	case p.meridiem == "am" && p.hour == 12:
		p.hour = 0
	}
	return p.minute < 60 && p.second <= 60 && (p.hour < 24 || p.hour == 24 && p.minute+p.second == 0)
}

// number converts a run of digits. One too long for any part of a date is out of range for all.
func number(digits string) int {
	n := 0
	for _, c := range []byte(digits) {
		n = min(n*10+int(c-'0'), 1<<20)
	}
	return n
}
