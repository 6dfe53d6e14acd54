//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

// lines asks for at least one line.
//
//go:noescape
func lines(from unsafe.Pointer, count uintptr)
