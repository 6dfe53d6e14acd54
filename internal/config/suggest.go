package config

import (
	"slices"
	"strings"
)

// suggest says what to write in place of an unknown key: the nearest setting if
// one is near, or else what there is to choose from.
func suggest(unknown string) string {
	section, key, dotted := strings.Cut(strings.ToLower(unknown), ".")
	if !dotted {
		section, key = "", section
	}
	if strings.HasPrefix(section, "model") && strings.HasSuffix(key, "key") {
		return "put the model's key in the environment variable " + ModelsKeyVariable
	}
	var nearest string
	var sections, siblings []string
	best := 2 * (min(len(key)/3, 5) + 1)
	for _, f := range fields {
		sections = append(sections, f.section)
		// A slip counts two and another section one, so the section only breaks ties.
		cost := 1
		if strings.EqualFold(f.section, section) {
			cost = 0
			siblings = append(siblings, f.key)
		}
		if len(key) > 2*len(f.key) {
			continue
		}
		if cost += 2 * slips(key, strings.ToLower(f.key)); cost < best {
			best, nearest = cost, f.name()
		}
	}
	switch {
	case nearest != "":
		return "did you mean " + nearest + "?"
	case siblings != nil:
		return "that section has " + strings.Join(siblings, ", ")
	}
	return "the sections are " + strings.Join(slices.Compact(sections), ", ")
}

// slips counts the letters added, dropped, changed or swapped between two words.
func slips(a, b string) int {
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := range table[i] {
			switch {
			case i == 0 || j == 0:
				table[i][j] = i + j
			case a[i-1] == b[j-1]:
				table[i][j] = table[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				table[i][j] = 1 + min(table[i-2][j-2], table[i-1][j], table[i][j-1])
			default:
				table[i][j] = 1 + min(table[i-1][j-1], table[i-1][j], table[i][j-1])
			}
		}
	}
	return table[len(a)][len(b)]
}
