package tidy

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	tdparse "github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/throng/throng/internal/design/svg/markup"
)

// styled are the properties that bear on the look, beside those that are inherited.
var styled = strings.Fields(`opacity display overflow transform transform-origin transform-box vector-effect stop-color
	stop-opacity clip-path mask mask-type filter mix-blend-mode animation animation-name background background-color
	r rx ry cx cy`)

type declaration struct {
	name, value string
	important   bool
}

// cascade turns every style sheet and style attribute into attributes.
func (r *reader) cascade(root *markup.Node) {
	var rules []rule
	root.Walk(func(n *markup.Node) {
		if n.Name == "style" {
			rules = append(rules, r.sheet(n.Text)...)
		}
	})
	slices.SortStableFunc(rules, func(a, b rule) int { return cmp.Compare(a.weight, b.weight) })
	// A rule is tried only on elements that have the last thing it asks for.
	byKey := map[string][]int{}
	for i, each := range rules {
		byKey[each.selector.key()] = append(byKey[each.selector.key()], i)
	}
	keys := map[*markup.Node][]string{}
	root.Walk(func(n *markup.Node) {
		keys[n] = keysOf(n)
		maps.DeleteFunc(n.Attr, func(name, value string) bool {
			unreadable := unreadablePaint(name, value)
			if unreadable {
				r.drop(lostPaint)
			}
			return unreadable
		})
		var candidates []int
		for _, key := range keys[n] {
			if r.step(len(byKey[key])) {
				candidates = append(candidates, byKey[key]...)
			}
		}
		slices.Sort(candidates)
		var found []declaration
		for _, i := range candidates {
			if r.matches(rules[i].selector, n, keys) && r.step(len(rules[i].declarations)) {
				found = append(found, rules[i].declarations...)
			}
		}
		if text := n.Attr["style"]; text != "" {
			found = append(found, r.declarations(css.NewParser(tdparse.NewInputString(text), true))...)
			delete(n.Attr, "style")
		}
		for _, important := range []bool{false, true} {
			for _, d := range found {
				if d.important == important {
					n.Attr[d.name] = d.value
				}
			}
		}
	})
}

func (r *reader) step(count int) bool {
	if r.styleSteps += count; r.err == nil && r.styleSteps > MaxStyleSteps {
		r.err = errStyles
	}
	return r.err == nil
}

func (r *reader) sheet(text []byte) (rules []rule) {
	p := css.NewParser(tdparse.NewInputBytes(text), false)
	for within := 0; r.step(1); { // how many at-rules are open
		switch kind, _, name := p.Next(); kind {
		case css.ErrorGrammar:
			if !p.HasParseError() {
				return rules
			}
		case css.AtRuleGrammar, css.BeginAtRuleGrammar:
			if at := string(name); at == "@import" || at == "@media" || at == "@supports" || at == "@layer" {
				r.drop(lostStyle)
			}
			if kind == css.BeginAtRuleGrammar {
				within++
			}
		case css.EndAtRuleGrammar:
			within--
		case css.BeginRulesetGrammar:
			if within > 0 {
				continue
			}
			selectors, all := selectorsOf(p.Values())
			declarations := r.declarations(p)
			if len(declarations) == 0 {
				continue
			} else if !all {
				r.drop(lostStyle)
			}
			for _, s := range selectors {
				rules = append(rules, rule{s, s.weight(), declarations})
			}
		default:
		}
	}
	return nil
}

// declarations reads to the end of a rule or an attribute, and keeps what bears on the look.
func (r *reader) declarations(p *css.Parser) (found []declaration) {
	for r.step(1) {
		kind, _, name := p.Next()
		if kind == css.EndRulesetGrammar || kind == css.ErrorGrammar && !p.HasParseError() {
			break
		}
		d := declaration{name: string(name)}
		if _, inherited := initial[d.name]; kind != css.DeclarationGrammar || !inherited && !slices.Contains(styled, d.name) {
			continue
		}
		var value []byte
		for _, token := range p.Values() {
			value = append(value, token.Data...)
		}
		value, d.important = bytes.CutSuffix(value, []byte("!important"))
		if d.value = strings.TrimSpace(string(value)); strings.Contains(d.value, "var(") ||
			strings.Contains(d.value, "calc(") {
			r.drop(lostStyle)
			continue
		}
		if !unreadablePaint(d.name, d.value) {
			found = append(found, d)
		} else if !slices.ContainsFunc(found[max(len(found)-1, 0):], func(e declaration) bool { return e.name == d.name }) {
			r.drop(lostPaint) // unless it follows its own stand-in, as a colour of a wide gamut does
		}
	}
	return found
}
