package server_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

// bindings is the value that each $WORD has been found to stand for.
type bindings map[string]string

// match reports whether got has all that want shows. A list may hold more than is shown.
func (b bindings) match(want, got any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		for name, value := range want {
			ok = ok && b.match(value, fields[name])
		}
		return ok
	case []any:
		list, ok := got.([]any)
		for _, value := range want {
			ok = ok && slices.ContainsFunc(list, func(item any) bool { return b.match(value, item) })
		}
		return ok
	case string:
		if text, ok := got.(string); ok && strings.HasPrefix(want, "$") {
			if b[want] == "" {
				b[want] = text
			}
			return b[want] == text
		}
	}
	return want == got
}

func TestTheManualsWorkedExchange(t *testing.T) {
	manual, err := os.ReadFile("../../docs/protocol.md")
	check(t, err)
	p, known := serve(t).dial(nil), bindings{}
	lines := regexp.MustCompile(`(?m)^([<>]) (\{.*)$`).FindAllStringSubmatch(string(manual), -1)
	if len(lines) < 10 {
		t.Fatalf("the exchange has only %d lines", len(lines))
	}
	for _, line := range lines {
		if t.Log(line[0]); line[1] == ">" {
			p.say(os.Expand(line[2], func(word string) string { return known["$"+word] }))
			continue
		}
		var want any
		check(t, json.Unmarshal([]byte(line[2]), &want))
		for found := false; !found; {
			message, err := p.Next()
			check(t, err)
			text, err := p.Text(message)
			check(t, err)
			var got any
			check(t, json.Unmarshal(text, &got))
			if tried := maps.Clone(known); tried.match(want, got) {
				known, found = tried, true
			}
		}
	}
}
