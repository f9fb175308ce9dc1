package xbel_test

import (
	"fmt"

	"schwag/xbel"
)

func ExampleParse() {
	tree, err := xbel.Parse("feeds.xbel", []byte(`<xbel version="1.0">
	  <folder>
	    <title>Deep Sea</title>
	    <info><metadata owner="schwag" interval="6h"/></info>
	    <bookmark href="https://tides.example/feed"/>
	  </folder>
	</xbel>`))
	if err != nil {
		fmt.Println(err)
		return
	}
	for n := range tree.Root.Children[0].All() {
		fmt.Println(n.Kind, n.Slug(), n.Settings.Interval)
	}
	// Output:
	// folder deep-sea 6h0m0s
	// bookmark tides-example 6h0m0s
}
