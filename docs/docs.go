// Package docs is the manual, built into the binary for /docs and for world_guide.
package docs

import "embed"

// Pages holds the Markdown pages, and under examples/ the files that they link to.
//
//go:embed *.md examples
var Pages embed.FS
