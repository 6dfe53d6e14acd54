package tidy

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/throng/throng/internal/design/svg/markup"
)

// selector is what an element and its ancestors must be, the element last.
type selector []compound

// rule is a selector with what it sets.
type rule struct {
	selector     selector
	weight       int
	declarations []declaration
}

type compound struct {
	keys  []string // each is *, a type, .class or #id
	child bool     // directly inside the one before
}

// keysOf returns every key that an element answers to, sorted.
func keysOf(n *markup.Node) []string {
	keys := []string{"*", n.Name, "#" + n.Attr["id"]}
	for class := range strings.FieldsSeq(n.Attr["class"]) {
		keys = append(keys, "."+class)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// selectorsOf reads a list, and reports whether it understood every one.
func selectorsOf(tokens []css.Token) (list []selector, all bool) {
	s, prefix, understood := selector{{}}, "", true
	all = true
	for _, token := range append(slices.Clone(tokens), css.Token{TokenType: css.CommaToken}) {
		last := &s[len(s)-1]
		switch text := string(token.Data); {
		case token.TokenType == css.CommaToken:
			if understood = understood && len(last.keys) > 0 && len(s) <= MaxDepth; understood {
				list = append(list, s)
			}
			s, prefix, understood, all = selector{{}}, "", true, all && understood
		case token.TokenType == css.IdentToken || token.TokenType == css.HashToken || text == "*":
			last.keys, prefix = append(last.keys, prefix+text), ""
		case text == ".":
			prefix = text
		case token.TokenType == css.WhitespaceToken || text == ">":
			if len(last.keys) > 0 {
				s = append(s, compound{child: text == ">"})
			}
		default:
			understood = false
		}
	}
	return list, all
}

func (s selector) key() string { return s[len(s)-1].keys[len(s[len(s)-1].keys)-1] }

// weight is CSS's specificity.
func (s selector) weight() (weight int) {
	for _, c := range s {
		for _, key := range c.keys {
			switch key[0] {
			case '#':
				weight += 1 << 20
			case '.':
				weight += 1 << 10
			case '*':
			default:
				weight++
			}
		}
	}
	return weight
}

func (r *reader) matches(s selector, n *markup.Node, keys map[*markup.Node][]string) bool {
	last, before := s[len(s)-1], s[:len(s)-1]
	for _, key := range last.keys {
		if _, has := slices.BinarySearch(keys[n], key); !r.step(1+len(key)/32) || !has {
			return false
		}
	}
	if len(before) == 0 {
		return true
	}
	for above := n.Parent; above != nil && r.err == nil; above = above.Parent {
		if matched := r.matches(before, above, keys); matched || last.child {
			return matched
		}
	}
	return false
}
