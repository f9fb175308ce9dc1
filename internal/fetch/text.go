package fetch

import (
	"strconv"

	"golang.org/x/text/encoding/charmap"

	"schwag/internal/digest"
)

// Validator is an ETag or a Last-Modified header, byte for byte. It is stored
// as Latin-1, since RFC 9110 allows bytes in it that JSON would replace.
type Validator string

// MarshalText implements encoding.TextMarshaler.
func (v Validator) MarshalText() ([]byte, error) {
	return charmap.ISO8859_1.NewDecoder().Bytes([]byte(v))
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Validator) UnmarshalText(text []byte) error {
	header, err := charmap.ISO8859_1.NewEncoder().Bytes(text)
	*v = Validator(header)
	return err
}

// Digest is a 64-bit hash. It is stored in hexadecimal, since tools such as jq
// round large numbers.
type Digest digest.Sum

// MarshalText implements encoding.TextMarshaler.
func (d Digest) MarshalText() ([]byte, error) {
	return []byte(digest.Sum(d).String()), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Digest) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*d = Digest(n)
	return err
}
