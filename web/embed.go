// Package web holds the browser client's files. They include its bundle only if that was built before the binary.
package web

import (
	"embed"
	"io/fs"
)

//go:embed static
var embedded embed.FS

// Files is the page, its icon and, under bundle/, its scripts and style.
var Files, _ = fs.Sub(embedded, "static") // it fails only for a malformed name

// Built reports whether the bundle is among a client's files.
func Built(files fs.FS) bool {
	_, err := fs.Stat(files, "bundle/main.js")
	return err == nil
}
