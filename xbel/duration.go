package xbel

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	day  = 24 * time.Hour
	year = 365 * day
	// longest keeps sums of durations from overflowing.
	longest = 200 * year
)

var units = []struct {
	length time.Duration
	names  []string
}{
	{time.Second, []string{"s", "sec", "secs", "second", "seconds"}},
	{time.Minute, []string{"m", "min", "mins", "minute", "minutes"}},
	{time.Hour, []string{"h", "hr", "hrs", "hour", "hours", "hourly"}},
	{day, []string{"d", "day", "days", "daily"}},
	{7 * day, []string{"w", "wk", "week", "weeks", "weekly"}},
	{30 * day, []string{"mo", "month", "months", "monthly"}},
	{year, []string{"y", "yr", "year", "years", "yearly"}},
}

func parseInterval(value string) (time.Duration, error) {
	if value == "0" {
		return 0, nil
	}
	interval, _, ok := parseDuration(value)
	if !ok {
		return 0, badValue("is not a length of time", `write a number and a unit, such as "30m", "6h" or "2d"`)
	}
	return interval, nil
}

func parseKeep(value string) (Keep, error) {
	if isAll(value) {
		return Keep{}, nil
	}
	if count, err := parseCount(value); err == nil {
		return Keep{Count: count}, nil
	}
	age, finest, ok := parseDuration(value)
	switch {
	case !ok || age == 0:
		return Keep{}, badValue("is neither a number of entries nor an age", `write a number such as "500", an age such as "90d" or "1y", or "all"`)
	case finest < time.Hour:
		// Whoever writes "6m" here means months, and prune would take them at their word.
		return Keep{}, badValue("counts in minutes or seconds", `for months, write "mo", as in "6mo"`)
	}
	return Keep{Age: age}, nil
}

// parseDuration reads "90d", "1h30m", "1.5 hours" or "daily", and also returns the finest unit used.
func parseDuration(value string) (total, finest time.Duration, ok bool) {
	rest := strings.ToLower(value)
	if strings.HasSuffix(rest, "ly") {
		rest = "1" + rest
	}
	finest = year
	for rest != "" {
		var digits, name string
		digits, rest = cutRun(rest, func(r rune) bool { return r == '.' || unicode.IsDigit(r) })
		name, rest = cutRun(rest, unicode.IsLetter)
		number, err := strconv.ParseFloat(digits, 64)
		unit := unitNamed(name)
		if err != nil || unit == 0 || number*float64(unit) > float64(longest-total) {
			return 0, 0, false
		}
		total += time.Duration(number * float64(unit))
		finest = min(finest, unit)
	}
	return total, finest, true
}

func unitNamed(name string) time.Duration {
	for _, unit := range units {
		if slices.Contains(unit.names, name) {
			return unit.length
		}
	}
	return 0
}

// cutRun splits s after its leading run of matching characters, and drops the spaces between.
func cutRun(s string, matches func(rune) bool) (run, rest string) {
	rest = strings.TrimLeftFunc(s, matches)
	return s[:len(s)-len(rest)], strings.TrimSpace(rest)
}
