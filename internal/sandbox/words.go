package sandbox

import (
	"fmt"
	"strings"
)

// Text is an id as a script sees it.
func Text(id fmt.Stringer) String { return String(id.String()) }

// Word is a member of a closed set as a script sees it: its name in lower case.
func Word(member fmt.Stringer) String { return String(strings.ToLower(member.String())) }

// Counts is a table of whole numbers, such as items.
func Counts(counts map[string]int) Map {
	table := make(Map, len(counts))
	for name, count := range counts {
		table[name] = Number(count)
	}
	return table
}
