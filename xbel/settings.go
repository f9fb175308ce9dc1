package xbel

import (
	"regexp"
	"time"
)

// Content says how much of an entry is published. A greater value is stricter.
type Content int

// The values of the content setting.
const (
	Full Content = iota
	Summary
	Title
)

var contentNames = []string{"full", "summary", "title"}

// String returns the value as the setting spells it.
func (c Content) String() string { return contentNames[c] }

// Keep says how much of a bookmark's history is shown. At most one field is
// set, and the zero value means all of it.
type Keep struct {
	Count int
	Age   time.Duration
}

// Settings are a node's effective settings, with defaults and inheritance
// applied. Nodes share the slices and the map, so treat those as read-only.
type Settings struct {
	// Set on the root, and copied to every node.
	BaseURL  string // empty, or ending in "/"
	Language string
	Timezone *time.Location

	// Inherited.
	Limit     int
	PerSource int      // 0: no cap
	Views     []string // nil: all
	ViewsLine int      // where Views was set
	Content   Content
	Interval  time.Duration
	Keep      Keep
	Paused    bool
	Params    map[string]string

	// The node's own.
	Include, Exclude *regexp.Regexp
	Rollup           bool
	Slug             string

	// A bookmark's own.
	Encoding       string
	AssumeTimezone *time.Location
	Identity       string // "", "id", "link", "title" or "text"
	Was            []string
	Private        bool
}

// Defaults returns the settings of a root that sets none.
func Defaults() Settings {
	return Settings{Timezone: time.UTC, Limit: 50, Interval: time.Hour, Rollup: true}
}

// inherited returns the settings of a child that sets none.
func (s *Settings) inherited() Settings {
	return Settings{
		BaseURL: s.BaseURL, Language: s.Language, Timezone: s.Timezone,
		Limit: s.Limit, PerSource: s.PerSource, Views: s.Views, ViewsLine: s.ViewsLine, Content: s.Content,
		Interval: s.Interval, Keep: s.Keep, Paused: s.Paused, Params: s.Params,
		Rollup: true,
	}
}
