package normalize

import (
	"math/rand/v2"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestDateSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2029-07-04T12:00:00Z": {
			"Wed, 04 Jul 2029 12:00:00 GMT", "WED, 4 JULY 29 12:00 UT", "Mon,04 Jul 2029 08:00:00 EDT", "04 Jul 2029 21:00:00 JST",
			"04 Jul 2029 22:00:00 AEST", "04 Jul 2029 14:00:00 GMT+2", "04 Jul 2029 17:30:00 UTC+05:30", "04 Jul 2029 07:00:00 -500",
			"2029-07-04T12:00:00.999Z", "2029-07-04 12:00:00", "2029-07-04t13:00+01", "20290704T120000Z", "20290704120000", "2029/7/4 12:00",
			"2029-07-04 14:00:00 +0200 CEST", "Wed Jul 04 2029 14:00:00 GMT+0200 (Central European Summer Time)", "Wed Jul  4 05:00:00 PDT 2029",
			"Wed Jul 04 05:00:00 -0700 2029", "July 4th, 2029 at 12:00 p.m.", "Jul 4, 2029 5:00am PDT", "Wednesday, 04-Jul-29 12:00:00 GMT",
			"12:00 4 July 2029", "Wednesday, July 4, 2029 - 12:00", "04.07.2029 12:00", "4 Jul 2029 14:00 Europe/Oslo", "2029-07-04T08:00:00-04:00[America/New_York]", "1877860800", "1877860800000", "04/Jul/2029:12:00:00 +0000",
			"Mi, 04 Juli 2029 14:00:00 MESZ", "4. Juli 2029 um 12.00 Uhr", "mar., 4 juil. 2029 à 12h00", "miércoles, 4 de julio de 2029 12:00",
			"mer, 04 lug 2029 12:00:00 +0000", "Ср, 04 июля 2029 15:00:00 MSK", "4 lipca 2029 12:00", "2029年7月4日 12時00分", "2029년 7월 4일 오후 12:00",
		},
		"2029-12-13T00:00:00Z": {"2029-12-13", "13/12/2029", "12/13/2029", "13 DÉC 2029", "13 Dez 2029", "13 ARALIK 2029", "Dec 13 2029 12:00 AM", "2029-12-12T24:00:00Z"},
		"2029-12-01T00:00:00Z": {"2029-12"},
		"1999-03-01T00:00:00Z": {"1 Mär 99", "Mar 1 1999", "mar, 1 mar 1999"},
	} {
		for _, spelling := range spellings {
			if got, trouble := parseDate(spelling, nil, ""); stamp(got) != want || trouble != "" {
				t.Errorf("%q: got %q %s, want %s", spelling, stamp(got), trouble, want)
			}
		}
	}
}

func TestNoDateIsBetterThanAWrongOne(t *testing.T) {
	for spelling, want := range map[string]string{
		"01/02/2029": dateAmbiguous, "04 Jul 2029 12:00 XYZT": dateUnknownZone, "04 Jul 2029 12:00 Sea/Atlantis": dateUnknownZone, "29/07/04": dateAmbiguous,
		"31 Feb 2029": dateUnreadable, "4 Jul 2029 25:00": dateUnreadable, "4 Jul": dateUnreadable, "3 days ago": dateUnreadable,
		"4 Foo 2029": dateUnreadable, "4 jui 2029": dateUnreadable, "2029-13-01": dateUnreadable, "4 Jul 2029 12:00 +9900": dateUnreadable,
		"Jul 2029 12:00": dateUnreadable, "Spring 2029": dateUnreadable, "4 Jul 12:00": dateUnreadable,
		"Mon, 01 Jan 0001 00:00:00 +0000": datePlaceholder, "Thu, 01 Jan 1970 00:00:00 GMT": datePlaceholder, "0000-00-00 00:00:00": datePlaceholder,
	} {
		if got, trouble := parseDate(spelling, nil, ""); !got.IsZero() || trouble != want {
			t.Errorf("%q: got %q, %q; want %q", spelling, stamp(got), trouble, want)
		}
	}
}

func TestAssumedZoneAndLanguage(t *testing.T) {
	for _, c := range []struct{ spelling, zone, lang, want, trouble string }{
		{"4 Jul 2029 12:00", "Europe/Oslo", "", "2029-07-04T10:00:00Z", ""},
		{"4 Jul 2029 12:00 GMT", "Europe/Oslo", "", "2029-07-04T12:00:00Z", ""},
		{"4 Jul 2029 12:00 XYZT", "Europe/Oslo", "", "2029-07-04T10:00:00Z", ""},
		{"4 Jul 2029 12:00 CST", "Asia/Shanghai", "", "2029-07-04T04:00:00Z", ""},
		{"4 Jul 2029 12:00 IST", "Europe/Dublin", "", "2029-07-04T11:00:00Z", ""},
		{"4 Jul 2029 12:00 IST", "UTC", "", "2029-07-04T06:30:00Z", dateDoubtfulZone},
		{"4 listopada 2029", "UTC", "pl", "2029-11-04T00:00:00Z", ""},
		{"4 listopada 2029", "UTC", "hr", "2029-10-04T00:00:00Z", ""},
	} {
		zone, err := time.LoadLocation(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		if got, trouble := parseDate(c.spelling, zone, c.lang); stamp(got) != c.want || trouble != c.trouble {
			t.Errorf("%v: got %s %q", c, stamp(got), trouble)
		}
	}
}

func TestWrittenDatesAreReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		want := time.Unix(1+random.Int64N(2_400_000_000), 0).In(time.FixedZone("", (random.IntN(100)-48)*900))
		for _, layout := range []string{time.RFC1123Z, time.RFC3339, time.RubyDate, "January 2, 2006 3:04:05 PM -07:00"} {
			if got, _ := parseDate(want.Format(layout), nil, ""); !got.Equal(want) {
				t.Fatalf("%q: got %v", want.Format(layout), got)
			}
		}
	}
}

func FuzzDate(f *testing.F) {
	f.Add("Wed, 04 Jul 2029 12:00:00 GMT+2")
	f.Add("2029-07-04T12:00:00.5-05:00")
	f.Fuzz(func(t *testing.T, spelling string) {
		date, trouble := parseDate(spelling, nil, "")
		if date.IsZero() {
			if trouble == "" {
				t.Fatal("neither a date nor a warning")
			}
		} else if again, _ := parseDate(stamp(date), nil, ""); !again.Equal(date) {
			t.Fatalf("%v reads back as %v", date, again)
		}
	})
}

func TestDatesAsSitesLocalizeThem(t *testing.T) {
	for _, c := range []struct{ lang, value, want string }{
		{"", "Wed, 07/04/2029 - 12:00", "2029-07-04T12:00:00Z"},
		{"", "Wednesday 04/07/2029", "2029-07-04T00:00:00Z"},
		{"", "Mon, 04/07/2029", ""}, // neither reading is a Monday
		{"", "Tue, 01/05/2029", "2029-05-01T00:00:00Z"},
		{"", "Sat, 05/12/2029", "2029-05-12T00:00:00Z"},
		{"", "Mon, 01/07/2030", ""}, // both are
		{"", "July 4, 2029 1:00 p.m. ET", "2029-07-04T17:00:00Z"},
		{"", "4 Jan 2029 13:00 PT", "2029-01-04T21:00:00Z"},
		{"", "4 Jul 2029 13:00 Eastern Daylight Time", "2029-07-04T17:00:00Z"},
		{"", "4 Jul 2029 13:00 Australian Eastern Standard Time", ""},
		{"", "4 Jul 2029 13:00:00 0000", "2029-07-04T13:00:00Z"},
		{"", "4 Jul 2029 13:00:00:250 GMT", "2029-07-04T13:00:00Z"},
		{"", "Ср, 04 июл 2029 13:00:00 МСК", "2029-07-04T10:00:00Z"},
		{"", "水, 04 7月 2029 13:00:00 +0900", "2029-07-04T04:00:00Z"},
		{"", "수, 04 7월 2029 13:00:00 +0900", "2029-07-04T04:00:00Z"},
		{"", "星期三, 04 七月 2029 13:00:00 +0800", "2029-07-04T05:00:00Z"},
		{"", "الأربعاء, 04 يوليو 2029 13:00:00 +0300", "2029-07-04T10:00:00Z"},
		{"zh-CN", "Wed, 04 Jul 2029 13:00:00 CST", "2029-07-04T05:00:00Z"},
		{"th", "04 Jul 2572 13:00:00 +0700", "2029-07-04T06:00:00Z"},
		{"fa", "1408/04/13", ""},
	} {
		if got, _ := parseDate(c.value, nil, c.lang); stamp(got) != c.want {
			t.Errorf("%q: got %q, want %q", c.value, stamp(got), c.want)
		}
	}
}
