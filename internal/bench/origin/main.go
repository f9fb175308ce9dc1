// Origin serves a repeatable population of synthetic feeds on loopback, as the
// yardstick on which schwag and its peers are timed.
//
//	go run ./internal/bench/origin -feeds 1000 -lists lists -latency 100ms
//
// The lists folder gets feeds.xbel, feeds.opml, urls.txt and, last, control,
// which holds the base URL of these calls:
//
//	POST /advance?percent=5   that share of the feeds publishes one new entry
//	POST /turn                every feed replaces all its entries with new ones
//	GET  /large?entries=3000  the first feed, with that many entries
//	GET  /stats               requests, 304s and bytes since the last such call
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"
)

func main() {
	count := flag.Int("feeds", 200, "number of feeds")
	seed := flag.Uint64("seed", 1, "picks the population")
	lists := flag.String("lists", "lists", "folder that gets feeds.xbel, feeds.opml, urls.txt and control")
	latency := flag.Duration("latency", 0, "delay before each response")
	lifetime := flag.Duration("lifetime", 20*time.Minute, "exit after this long")
	flag.Parse()

	if *count < 1 {
		log.Fatal("-feeds must be at least 1")
	}
	site := &server{latency: *latency}
	hosts, err := listen(site, min(*count, 250))
	if err != nil {
		log.Fatal(err)
	}
	epoch := time.Now().UTC().Truncate(24 * time.Hour).Add(-24 * time.Hour)
	feeds := make([]*feed, *count)
	for i := range feeds {
		host := hosts[i%len(hosts)]
		if i%20 == 0 { // one feed in twenty lives on a single big platform
			host = hosts[0]
		}
		feeds[i] = newFeed(*seed, i, host, epoch)
	}
	size := site.publish(feeds)
	if err := writeLists(*lists, hosts[0], feeds); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d feeds, %.1f MB, control at %s\n", *count, float64(size)/1e6, hosts[0])
	time.Sleep(*lifetime)
}

// listen serves h on n loopback addresses and returns their base URLs.
func listen(h http.Handler, n int) ([]string, error) {
	var hosts []string
	for i := range n {
		l, err := net.Listen("tcp", fmt.Sprintf("127.0.0.%d:0", i+1))
		if err != nil {
			return nil, errors.Join(err, errors.New("the origin needs all of 127.0.0.0/24 on the loopback interface, as Linux has it"))
		}
		go func() { log.Fatal(http.Serve(l, h)) }()
		hosts = append(hosts, "http://"+l.Addr().String())
	}
	return hosts, nil
}
