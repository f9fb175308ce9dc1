package store

import (
	"schwag/internal/digest"
	"schwag/internal/fetch"
)

const (
	plainResponseFile = "response"
	gzipResponseFile  = "response.gz"
)

// Response describes the last response that a source could be read from.
type Response struct {
	URL         string `json:"url,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Gzip        bool   `json:"gzip,omitempty"`
	// Delta marks one that holds only what had changed (RFC 3229).
	Delta bool `json:"delta,omitempty"`
	// Sum is a hash of the file, and empty if there is none.
	Sum string `json:"sum"`
	// Credentials is the checksum of those with which it was fetched.
	Credentials uint16 `json:"credentials,omitempty"`
	// Overrides are those under which it was read.
	Overrides Overrides `json:"overrides,omitzero"`
	// Earlier are those that still hold for the entries that a delta leaves out.
	Earlier *Overrides `json:"earlier_overrides,omitempty"`
}

// Outdated returns the overrides under which the feed's current entries were
// stored, or nil if those are the given ones.
func (r Response) Outdated(current Overrides) *Overrides {
	if r.Earlier == nil && r.Sum != "" && r.Overrides != current {
		return &r.Overrides
	}
	return r.Earlier
}

// Overrides are the settings that change how a response is read.
type Overrides struct {
	Encoding string `json:"encoding,omitempty"`
	Timezone string `json:"timezone,omitempty"`
	Identity string `json:"identity,omitempty"`
}

func (r Response) file() string {
	if r.Gzip {
		return gzipResponseFile
	}
	return plainResponseFile
}

// SetResponse keeps a response as it was sent.
func (s *Source) SetResponse(response *fetch.Response, credentials uint16, overrides Overrides) error {
	old := s.Response
	s.Response = Response{response.URL, response.ContentType, response.Gzip, response.Delta, digest.Sum(0).Bytes(response.Wire).String(), credentials, overrides, nil}
	if old.Sum == s.Response.Sum {
		return nil
	}
	if err := s.remove(Response{Gzip: !response.Gzip}.file()); err != nil {
		return err
	}
	return s.write(s.Response.file(), response.Wire)
}

// LastResponse returns the response that SetResponse kept, or nil.
func (s *Source) LastResponse() (*fetch.Response, error) {
	if s.Response.Sum == "" {
		return nil, nil
	}
	wire, _, err := s.store.staging.read(s.path(s.Response.file()))
	if err != nil {
		return nil, err
	}
	return &fetch.Response{URL: s.Response.URL, ContentType: s.Response.ContentType, Gzip: s.Response.Gzip, Wire: wire}, nil
}
