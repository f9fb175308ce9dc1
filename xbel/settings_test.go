package xbel

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"schwag/internal/fault"
)

func info(attrs string) string { return `<info><metadata owner="schwag" ` + attrs + `/></info>` }

// withSetting puts a setting on a bookmark, or on the root if it belongs there.
func withSetting(attr string) string {
	name, _, _ := strings.Cut(attr, "=")
	if s, _ := settingNamed(name); s.place == onRoot {
		return info(attr) + `<bookmark href="a"/>`
	}
	return `<bookmark href="a">` + info(attr) + `</bookmark>`
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ attr, field, want string }{
		{`base-url="HTTPS://example.com/planet"`, "BaseURL", "https://example.com/planet/"},
		{`base-url="https://example.com/index.html"`, "BaseURL", "https://example.com/"},
		{`language="pt_br"`, "Language", "pt-BR"},
		{`timezone="america/new york"`, "Timezone", "America/New_York"},
		{`timezone="utc"`, "Timezone", "UTC"},
		{`assume-timezone="GMT+2"`, "AssumeTimezone", "UTC+02:00"},
		{`assume-timezone="-0330"`, "AssumeTimezone", "UTC-03:30"},
		{`Limit=" 20 "`, "Limit", "20"},
		{`per-source="all"`, "PerSource", "0"},
		{`views="rss20.xml, feed.json"`, "Views", "[rss20.xml feed.json]"},
		{`content="Summary"`, "Content", "summary"},
		{`interval="1h30m"`, "Interval", "1h30m0s"},
		{`interval="1.5 Days"`, "Interval", "36h0m0s"},
		{`interval="weekly"`, "Interval", "168h0m0s"},
		{`interval="0"`, "Interval", "0s"},
		{`keep="500"`, "Keep", "{500 0s}"},
		{`keep="90d"`, "Keep", "{0 2160h0m0s}"},
		{`keep="6 months"`, "Keep", "{0 4320h0m0s}"},
		{`keep="1y"`, "Keep", "{0 8760h0m0s}"},
		{`keep="All"`, "Keep", "{0 0s}"},
		{`paused="True"`, "Paused", "true"},
		{`rollup="No"`, "Rollup", "false"},
		{`private="1"`, "Private", "true"},
		{`include=" go "`, "Include", "(?i) go "},
		{"exclude=\"cafe\u0301\"", "Exclude", "(?i)café"},
		{`slug="go_1-海"`, "Slug", "go_1-海"},
		{`encoding="Shift_JIS"`, "Encoding", "shift_jis"},
		{`identity="GUID"`, "Identity", "id"},
		{`was="HTTP://a.example/1 feed://a.example/2"`, "Was", "[http://a.example/1 http://a.example/2]"},
		{`param-siteName="Ours"`, "Params", "map[siteName:Ours]"},
	} {
		settings := mustParse(t, withSetting(c.attr)).Root.Children[0].Settings
		if got := fmt.Sprint(reflect.ValueOf(settings).FieldByName(c.field)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.attr, got, c.want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for body, want := range map[string]string{
		withSetting(`limt="5"`):                                             `unknown setting "limt" [did you mean "limit"?]`,
		withSetting(`colour="red"`):                                         `the settings are base-url, language`,
		withSetting(`limit="0"`):                                            `limit="0" is not a number of entries`,
		withSetting(`limit="99999999999"`):                                  `is not a number of entries`,
		withSetting(`limit=""`):                                             `limit is empty`,
		withSetting(`interval="60"`):                                        `is not a length of time [write a number and a unit`,
		withSetting(`interval="999y"`):                                      `is not a length of time`,
		withSetting(`keep="6m"`):                                            `counts in minutes or seconds [for months, write "mo"`,
		withSetting(`keep="0"`):                                             `is neither a number of entries nor an age`,
		withSetting(`content="sumary"`):                                     `[did you mean "summary"?]`,
		withSetting(`paused="maybe"`):                                       `is neither yes nor no`,
		withSetting(`include="c++"`):                                        `is not a regular expression: invalid nested repetition operator [to match this very text, write "c\+\+"]`,
		withSetting(`include="go(?!lang)"`):                                 `look-ahead`,
		withSetting(`exclude="ads|"`):                                       `matches every entry`,
		withSetting(`slug="../Up Here"`):                                    `as in "up-here"`,
		withSetting(`views="../x"`):                                         `is not a list of file names`,
		withSetting(`encoding="klingon"`):                                   `is not a known encoding`,
		withSetting(`timezone="Local"`):                                     `is not a time zone`,
		withSetting(`timezone="+25:00"`):                                    `is not a time zone`,
		withSetting(`language="English"`):                                   `is not a language tag`,
		withSetting(`base-url="example.com"`):                               `is not an http(s) address`,
		withSetting(`param-1="x"`):                                          `does not name a template parameter`,
		info(`rollup="no"`):                                                 `does not apply to the root`,
		info(`private="yes"`):                                               `is a setting of one bookmark`,
		info(`limit="1"`) + info(`limit="2"`):                               `limit is set twice`,
		`<folder>` + info(`language="en"`) + `</folder>`:                    `is a setting of the whole site`,
		`<folder limit="5"/>`:                                               `limit has no effect on <folder>`,
		`<info><metadata owner="shwag" limit="5"/></info>`:                  `[write owner="schwag"]`,
		`<info><metadata limit="5"/></info>`:                                `[write owner="schwag"]`,
		`<info><metadata owner="schwag"><limit>5</limit></metadata></info>`: `settings are attributes`,
		`<folder id="f"/><alias ref="f">` + info(`limit="5"`) + `</alias>`:  `<alias> takes no settings`,
		withSetting(`identity="link"`) + withSetting(`identity="title"`):    `has identity="title", but line 1 lists the same feed with identity="link"`,
	} {
		_, err := Parse("feeds.xbel", []byte("<xbel>"+body+"</xbel>"))
		if got := report(fault.List(err)); !strings.Contains(got, want) || !strings.HasPrefix(got, "feeds.xbel:1: ") {
			t.Errorf("%s\ngot  %swant %s", body, got, want)
		}
	}
}

func TestInheritance(t *testing.T) {
	root := mustParse(t, `<folder><bookmark href="a"/>`+ // the settings may follow the children
		info(`keep="5" include="x" rollup="no" slug="f" param-b="inner"`)+`</folder><bookmark href="b"/>
		<metadata owner="Schwag" language="de" limit="9" interval="2h" views="none" param-a="outer" param-b="outer"/>`).Root
	want := Settings{
		Language: "de", Timezone: time.UTC, Limit: 9, Interval: 2 * time.Hour, Views: []string{}, ViewsLine: 2,
		Keep: Keep{Count: 5}, Rollup: true, Params: map[string]string{"a": "outer", "b": "inner"},
	}
	if got := root.Children[0].Children[0].Settings; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if sibling := root.Children[1].Settings; sibling.Keep.Count != 0 || sibling.Params["b"] != "outer" {
		t.Errorf("a folder's settings reached its sibling: %+v", sibling)
	}
}

func TestListingsOfOneFeedShareOverrides(t *testing.T) {
	root := mustParse(t, `<bookmark href="./a">`+info(`assume-timezone="Asia/Tokyo"`)+`</bookmark>`+
		withSetting(`private="yes" assume-timezone="Asia/Tokyo"`)+withSetting(`identity="link"`)).Root
	for _, n := range root.Children {
		if s := n.Settings; !s.Private || s.Identity != "link" || s.AssumeTimezone.String() != "Asia/Tokyo" {
			t.Errorf("got %+v", s)
		}
	}
}
