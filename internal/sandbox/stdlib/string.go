package stdlib

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/sandbox/vm"
)

func stringTable() *vm.Table {
	return tableOf(map[string]vm.Builtin{
		"byte": bytesOf, "char": char, "sub": sub, "rep": repeat, "format": format,
		"find": find, "match": match, "gmatch": matchAll, "gfind": matchAll, "gsub": substitute,
		"lower": rewrite(shiftLetters('A', 'a')), "upper": rewrite(shiftLetters('a', 'A')),
		"reverse": rewrite(slices.Reverse[[]byte]),
		"len":     func(t *vm.Thread) int { return t.Return(vm.Int(len(t.TextArg(1)))) },
	})
}

// fromStart turns a position that counts from the end into one that counts from the start.
func fromStart(position, length int) int {
	if position < 0 {
		return max(position+length+1, 0)
	}
	return position
}

func between(text string, first, last int) string {
	first, last = max(fromStart(first, len(text)), 1), min(fromStart(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func sub(t *vm.Thread) int {
	return t.Return(t.NewString(between(t.TextArg(1), t.IntArg(2), t.IntArgOr(3, -1))))
}

func bytesOf(t *vm.Thread) int {
	text, first := t.TextArg(1), t.IntArgOr(2, 1)
	if text = between(text, first, t.IntArgOr(3, first)); len(text) > MaxResults {
		t.Errorf("string slice too long: over MaxLuaResults (%d)", MaxResults)
	}
	t.Spend(len(text) / 4)
	for i := range len(text) {
		t.Return(vm.Int(int(text[i])))
	}
	return len(text)
}

func char(t *vm.Thread) int {
	text := make([]byte, t.Count())
	for i := range text {
		code := t.IntArg(i + 1)
		if code < 0 || code > 255 {
			t.BadArg(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return t.Return(t.NewString(string(text)))
}

func repeat(t *vm.Thread) int {
	text, count := t.TextArg(1), max(t.IntArg(2), 0)
	t.AllocateString(len(text) * count)
	return t.Return(vm.String(strings.Repeat(text, count)))
}

func rewrite(change func([]byte)) vm.Builtin {
	return func(t *vm.Thread) int {
		text := t.TextArg(1)
		t.Spend(len(text) / 16)
		t.AllocateString(len(text))
		changed := []byte(text)
		change(changed)
		return t.Return(vm.String(string(changed)))
	}
}

func shiftLetters(from, to byte) func([]byte) {
	return func(text []byte) {
		for i, c := range text {
			if c-from < 26 {
				text[i] = c - from + to
			}
		}
	}
}
