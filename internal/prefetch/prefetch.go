// Package prefetch asks the processor for memory that is about to be used. A miss takes as long as hundreds of
// instructions, so code that touches scattered rows asks for all of them first, and they come together.
// It changes no result, and does nothing where there is no such instruction or under the purego build tag.
package prefetch

import "unsafe"

const lineBytes = 64

// Of asks for the cache line in which a value starts.
func Of[T any](value *T) { lines(unsafe.Pointer(value), 1) }

// All asks for the whole of a value.
func All[T any](value *T) { span(unsafe.Pointer(value), unsafe.Sizeof(*value)) }

// Slice asks for a slice's elements.
func Slice[T any](values []T) {
	if len(values) > 0 {
		span(unsafe.Pointer(&values[0]), uintptr(len(values))*unsafe.Sizeof(values[0]))
	}
}

func span(from unsafe.Pointer, bytes uintptr) {
	lines(from, (uintptr(from)%lineBytes+bytes+lineBytes-1)/lineBytes)
}
