// Package pattern matches Lua 5.1's patterns, and reports its steps as it goes so that a match can be paused or ended.
package pattern

import (
	"fmt"
	"strings"
)

const (
	// MaxCaptures is how many captures a pattern may have, as in Lua.
	MaxCaptures = 32
	// MaxDepth is how many choices and captures a match may have open, as in later versions of Lua.
	MaxDepth = 200

	reportedSteps = 256
	// The lengths of captures that are not text.
	unfinished = -1
	atPosition = -2
)

// Error is what is wrong with a pattern. As in Lua, it is found only when the match gets that far.
type Error string

func (e Error) Error() string { return string(e) }

type capture struct{ start, length int }

// Matcher matches one pattern against one subject. A leading ^ is the caller's to handle.
type Matcher struct {
	Subject, Pattern string
	// Spend is told of the steps taken, a few hundred at a time. It may block or panic.
	Spend func(steps int)

	captures     [MaxCaptures]capture
	count        int
	depth, steps int
	err          error
}

// At tries the pattern at one offset, and gives the end of the match, or -1.
func (m *Matcher) At(start int) (end int, err error) {
	m.count, m.depth, m.err = 0, 0, nil
	end = m.match(start, 0)
	m.report()
	if m.err != nil {
		return -1, m.err
	}
	return end, nil
}

// Captures is how many the last match made.
func (m *Matcher) Captures() int { return m.count }

// Capture gives one of them, counting from 0: its text, or for () its position, which counts from 1.
func (m *Matcher) Capture(i int) (text string, position int, err error) {
	switch c := m.captures[i]; c.length {
	case unfinished:
		return "", 0, Error("unfinished capture")
	case atPosition:
		return "", c.start + 1, nil
	default:
		return m.Subject[c.start : c.start+c.length], 0, nil
	}
}

func (m *Matcher) step(count int) {
	if m.steps += count; m.steps >= reportedSteps {
		m.report()
	}
}

func (m *Matcher) report() {
	m.Spend(m.steps)
	m.steps = 0
}

func (m *Matcher) fail(why Error) int {
	if m.err == nil {
		m.err = why
	}
	return -1
}

// match gives the end of a match of the pattern from p against the subject from s, or -1.
func (m *Matcher) match(s, p int) int {
	if m.depth == MaxDepth {
		return m.fail(Error(fmt.Sprintf("pattern too complex: it nests deeper than MaxLuaPatternDepth (%d)", MaxDepth)))
	}
	m.depth++
	for s >= 0 && p < len(m.Pattern) && m.err == nil {
		m.step(4)
		s, p = m.item(s, p)
	}
	if m.depth--; m.err != nil {
		return -1
	}
	return s
}

// item matches one item, and gives both offsets after it. One that has a choice matches all the rest too.
func (m *Matcher) item(s, p int) (int, int) {
	rest, done := m.Pattern[p:], len(m.Pattern)
	switch {
	case strings.HasPrefix(rest, "()"):
		return m.open(s, p+2, atPosition), done
	case rest[0] == '(':
		return m.open(s, p+1, unfinished), done
	case rest[0] == ')':
		return m.close(s, p+1), done
	case rest == "$" && s == len(m.Subject):
		return s, done
	case rest == "$":
		return -1, done
	case strings.HasPrefix(rest, "%b"):
		return m.balanced(s, rest[2:]), p + 4
	case strings.HasPrefix(rest, "%f"):
		return m.frontier(s, p+2)
	case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
		return m.again(s, int(rest[1])-'1'), p + 2
	}
	return m.repeated(s, p)
}

func (m *Matcher) repeated(s, p int) (int, int) {
	class, done := m.class(p), len(m.Pattern)
	if p += len(class); m.err != nil {
		return -1, done
	}
	switch m.Pattern[p:min(p+1, done)] {
	case "*":
		return m.longest(s, s, class, p+1), done
	case "+":
		return m.longest(s, s+1, class, p+1), done
	case "-":
		return m.shortest(s, class, p+1), done
	case "?":
		if m.accepts(class, s) {
			if end := m.match(s+1, p+1); end >= 0 {
				return end, done
			}
		}
		return s, p + 1
	}
	if m.accepts(class, s) {
		return s + 1, p
	}
	return -1, done
}

func (m *Matcher) longest(s, least int, class string, p int) int {
	for m.accepts(class, s) {
		s++
	}
	for ; s >= least && m.err == nil; s-- {
		if end := m.match(s, p); end >= 0 {
			return end
		}
	}
	return -1
}

func (m *Matcher) shortest(s int, class string, p int) int {
	for ; ; s++ {
		if end := m.match(s, p); end >= 0 || m.err != nil || !m.accepts(class, s) {
			return end
		}
	}
}

func (m *Matcher) open(s, p, length int) int {
	if m.count == MaxCaptures {
		return m.fail("too many captures")
	}
	m.captures[m.count] = capture{s, length}
	m.count++
	end := m.match(s, p)
	if end < 0 {
		m.count--
	}
	return end
}

func (m *Matcher) close(s, p int) int {
	for i := m.count - 1; i >= 0; i-- {
		if c := &m.captures[i]; c.length == unfinished {
			c.length = s - c.start
			end := m.match(s, p)
			if end < 0 {
				c.length = unfinished
			}
			return end
		}
	}
	return m.fail("invalid pattern capture")
}

// again matches the text of an earlier capture.
func (m *Matcher) again(s, i int) int {
	if i < 0 || i >= m.count || m.captures[i].length == unfinished {
		return m.fail("invalid capture index")
	}
	text, position, _ := m.Capture(i)
	if m.step(len(text) / 16); position > 0 || !strings.HasPrefix(m.Subject[s:], text) {
		return -1
	}
	return s + len(text)
}

func (m *Matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		return m.fail("unbalanced pattern")
	}
	if s == len(m.Subject) || m.Subject[s] != pair[0] {
		return -1
	}
	for i, open := s+1, 1; i < len(m.Subject); i++ {
		m.step(1)
		switch m.Subject[i] {
		case pair[1]:
			if open--; open == 0 {
				return i + 1
			}
		case pair[0]:
			open++
		}
	}
	return -1
}

func (m *Matcher) frontier(s, p int) (int, int) {
	if !strings.HasPrefix(m.Pattern[p:], "[") {
		return m.fail("missing '[' after '%f' in pattern"), p
	}
	var before, after byte
	if s > 0 {
		before = m.Subject[s-1]
	}
	if s < len(m.Subject) {
		after = m.Subject[s]
	}
	set := m.class(p)
	if m.err != nil || inSet(set, before) || !inSet(set, after) {
		return -1, p
	}
	return s, p + len(set)
}
