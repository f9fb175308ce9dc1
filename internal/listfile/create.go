package listfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"schwag/internal/fault"
	"schwag/internal/sublist"
	"schwag/internal/xmlout"
	"schwag/xbel"
)

const guide = `

  <!-- Add a feed with "schwag add URL", or write it here. Folders nest, and each
       gets a page and a feed of everything in it:

       <folder>
         <title>Programming</title>
         <info><metadata owner="schwag" limit="100" exclude="sponsored"/></info>
         <bookmark href="https://go.dev/blog/feed.atom"><title>The Go Blog</title></bookmark>
       </folder>
  -->
</xbel>
`

// Create starts a list without feeds, and its directory if need be. It never overwrites.
func Create(file string, site sublist.Site) error {
	out := xmlout.Start([]byte(xmlout.Declaration), "xbel", "version", "1.0")
	out = xmlout.Element(append(out, "\n  "...), "title", xbel.CleanText(site.Title))
	out = append(out, "\n  <info>"...)
	out = xmlout.Empty(out, "metadata", "owner", xbel.Owner, "base-url", site.BaseURL, "timezone", "UTC")
	out = append(out, "</info>"+guide...)

	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return unwritable(file, err)
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return &fault.Fault{File: file, Message: "already exists, and is left as it is", Hint: "edit it, or start the new site in another directory: schwag init DIR"}
	} else if err != nil {
		return unwritable(file, err)
	}
	_, err = f.Write(out)
	if err = errors.Join(err, f.Close()); err != nil {
		return unwritable(file, errors.Join(err, os.Remove(file)))
	}
	return nil
}
