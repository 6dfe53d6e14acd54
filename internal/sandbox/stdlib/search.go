package stdlib

import (
	"strings"

	"github.com/throng/throng/internal/sandbox/pattern"
	"github.com/throng/throng/internal/sandbox/vm"
)

// search is a pattern at work on a subject. After a match, start and end are its offsets.
type search struct {
	pattern.Matcher
	thread     *vm.Thread
	anchored   bool
	start, end int
}

// searchBytes is what a search takes while it is parked or calls back.
const searchBytes = 704

func newSearch(t *vm.Thread, subject, text string) *search {
	t.Spend(4)
	return &search{thread: t, Matcher: pattern.Matcher{Subject: subject, Pattern: text, Spend: func(steps int) {
		t.Spend(1 + steps/8)
	}}}
}

func anchoredSearch(t *vm.Thread) *search {
	s := newSearch(t, t.TextArg(1), t.TextArg(2))
	s.Pattern, s.anchored = strings.CutPrefix(s.Pattern, "^")
	return s
}

// from finds the first match at or after an offset.
func (s *search) from(offset int) bool {
	for s.start = offset; s.start <= len(s.Subject); s.start++ {
		var err error
		if s.end, err = s.At(s.start); err != nil {
			s.thread.Errorf("%v", err)
		}
		if s.end >= 0 || s.anchored {
			return s.end >= 0
		}
	}
	return false
}

// text gives a capture, counting from 0. With none, the first is the whole match.
func (s *search) text(i int) (text string, position int) {
	if i == 0 && s.Captures() == 0 {
		return s.Subject[s.start:s.end], 0
	} else if i >= s.Captures() {
		s.thread.Errorf("invalid capture index")
	}
	text, position, err := s.Capture(i)
	if err != nil {
		s.thread.Errorf("%v", err)
	}
	return text, position
}

// push pushes the first so many captures.
func (s *search) push(count int) int {
	for i := range count {
		if text, position := s.text(i); position > 0 {
			s.thread.Return(vm.Int(position))
		} else {
			s.thread.Return(s.thread.NewString(text))
		}
	}
	return count
}

func (s *search) pushAll() int { return s.push(max(s.Captures(), 1)) }

func firstOffset(t *vm.Thread) int {
	length := len(t.TextArg(1))
	return min(max(fromStart(t.IntArgOr(3, 1), length)-1, 0), length)
}

func find(t *vm.Thread) int {
	subject, sought, offset := t.TextArg(1), t.TextArg(2), firstOffset(t)
	t.Spend(len(sought) / 16)
	if t.Arg(4).Truthy() || !strings.ContainsAny(sought, "^$*+?.([%-") {
		if at := findPlain(t, subject, sought, offset); at >= 0 {
			return t.Return(vm.Int(at+1), vm.Int(at+len(sought)))
		}
	} else if s := anchoredSearch(t); s.from(offset) {
		return t.Return(vm.Int(s.start+1), vm.Int(s.end)) + s.push(s.Captures())
	}
	return t.Return(vm.Nil)
}

// findPlain charges for each place that it tries, since a long needle may nearly match at every one.
func findPlain(t *vm.Thread, subject, sought string, offset int) int {
	if sought == "" {
		return offset
	}
	for last := len(subject) - len(sought); offset <= last; offset++ {
		skipped := strings.IndexByte(subject[offset:last+1], sought[0])
		if skipped < 0 {
			t.SpendBytes(last - offset)
			break
		}
		t.Spend(1)
		t.SpendBytes(skipped + len(sought))
		if offset += skipped; strings.HasPrefix(subject[offset:], sought) {
			return offset
		}
	}
	return -1
}

func match(t *vm.Thread) int {
	if s := anchoredSearch(t); s.from(firstOffset(t)) {
		return s.pushAll()
	}
	return t.Return(vm.Nil)
}

func matchAll(t *vm.Thread) int {
	subject, text, offset := t.TextArg(1), t.TextArg(2), 0
	return t.Return(t.NewIterator(func(t *vm.Thread) int {
		s := newSearch(t, subject, text)
		if !s.from(offset) {
			return 0
		}
		offset = max(s.end, s.start+1)
		return s.pushAll()
	}, vm.String(subject), vm.String(text)))
}

func substitute(t *vm.Thread) int {
	s, replacement := anchoredSearch(t), t.Arg(3)
	most := t.IntArgOr(4, len(s.Subject)+1)
	if text, ok := t.ToText(replacement); ok {
		replacement = vm.String(text)
	} else if kind := replacement.Kind(); kind != vm.KindTable && kind != vm.KindFunction {
		t.BadArg(3, "string/function/table expected")
	}
	t.Reserve(searchBytes)
	out, copied, count := vm.Buffer{Thread: t}, 0, 0
	for offset := 0; count < most && (count == 0 || !s.anchored) && s.from(offset); count++ {
		out.Add(s.Subject[copied:s.start])
		s.replace(&out, replacement)
		copied, offset = s.end, max(s.end, s.start+1)
	}
	out.Add(s.Subject[copied:])
	return t.Return(out.Value(), vm.Int(count))
}

func (s *search) replace(out *vm.Buffer, replacement vm.Value) {
	t := s.thread
	var value vm.Value
	switch replacement.Kind() {
	case vm.KindString:
		template, _ := replacement.Text()
		s.expand(out, template)
		return
	case vm.KindTable:
		s.push(1)
		value = t.Index(replacement, t.Last())
	default:
		t.Return(replacement)
		t.Call(s.pushAll(), 1)
		value = t.Last()
	}
	text, ok := t.ToText(value)
	if !value.Truthy() {
		text = s.Subject[s.start:s.end]
	} else if !ok {
		t.Errorf("invalid replacement value (a %s)", value.TypeName())
	}
	out.Add(text)
	t.Pop()
}

func (s *search) expand(out *vm.Buffer, template string) {
	for {
		s.thread.Spend(1)
		plain, rest, escaped := strings.Cut(template, "%")
		if out.Add(plain); !escaped {
			return
		}
		switch {
		case rest == "":
			out.Add("\x00") // Lua 5.1 reads the end of the C string.
			return
		case rest[0] == '0':
			out.Add(s.Subject[s.start:s.end])
		case rest[0] < '1' || rest[0] > '9':
			out.Add(rest[:1])
		default:
			text, position := s.text(int(rest[0] - '1'))
			if position > 0 {
				text = vm.FormatNumber(float64(position))
			}
			out.Add(text)
		}
		template = rest[1:]
	}
}
