// Package templates holds the built-in stylesheets and assets.
package templates

import "embed"

// Files has them all, below the directory Dir.
//
//go:embed xslt
var Files embed.FS

// Dir is the root of the template set in Files.
const Dir = "xslt"
