package normalize_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"schwag/normalize"
)

func ExampleParse() {
	const feed = `<rss version="2.0"><channel><title>Tides</title><item>
		<title>Wind & waves</title>
		<link>/2029/wind</link>
		<pubDate>Wed, 04 Jul 2029 12:00:00 JST</pubDate>
		<description><![CDATA[<p onclick="track()">Gusts of <b>40 knots]]></description>
	</item></channel></rss>`

	result, err := normalize.Parse([]byte(feed), normalize.Options{Base: "https://tides.example/feed"})
	if err != nil {
		log.Fatal(err)
	}
	item := result.Items[0]
	fmt.Println(item.Title, item.Links.Href("alternate"), item.Published)
	fmt.Println(item.Body())
	fmt.Println(result.Warnings)
	// Output:
	// Wind & waves https://tides.example/2029/wind 2029-07-04 03:00:00 +0000 UTC
	// <p>Gusts of <b>40 knots</b></p>
	// [line 2: read a bare "&" as text]
}

func ExampleParse_notAFeed() {
	_, err := normalize.Parse([]byte("<!DOCTYPE html><title>Tides</title>"), normalize.Options{})
	fmt.Println(errors.Is(err, normalize.ErrHTML), err)
	// Output: true not a feed: this is an HTML page
}

func ExampleResult_Feed() {
	const feed = `{"version": "https://jsonfeed.org/version/1.1", "title": "Tides",
		"items": [{"id": "urn:example:1", "content_text": "Low water at noon"}]}`

	result, err := normalize.Parse([]byte(feed), normalize.Options{})
	if err != nil {
		log.Fatal(err)
	}
	now := time.Date(2029, 12, 1, 9, 0, 0, 0, time.UTC)
	fmt.Printf("%s", result.Feed(now).Append(nil))
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <feed xmlns="http://www.w3.org/2005/Atom" xmlns:sw="urn:schwag:v1"><id>urn:uuid:cf61a258-cf79-8a7c-937a-ef4a00f18b30</id><title>Tides</title><updated>2029-12-01T09:00:00Z</updated>
	// <entry><id>urn:example:1</id><title>Low water at noon</title><published>2029-12-01T09:00:00Z</published><updated>2029-12-01T09:00:00Z</updated><author><name>Tides</name></author><content type="html"><![CDATA[Low water at noon]]></content></entry>
	// </feed>
}

func ExampleLinkKey() {
	fmt.Println(normalize.LinkKey("https://Tides.example/wind?page=2&utm_source=feed"))
	// Output: tides.example/wind?page=2
}
