package vm

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Spaces are the characters that C counts as white space.
const Spaces = " \t\n\v\f\r"

var smallNumbers, oneByteStrings = func() (numbers, texts [256]Value) {
	for i := range numbers {
		numbers[i], texts[i] = Number(i), String([]byte{byte(i)})
	}
	return numbers, texts
}()

// Int makes a number, without allocating for the commonest.
func Int(n int) Value {
	if uint(n) < uint(len(smallNumbers)) {
		return smallNumbers[n]
	}
	return Number(n)
}

// detach gives a number a box of its own. The library boxes 32 in one block, and keeping one would keep them all.
func detach(v Value) Value {
	n, ok := v.(Number)
	if !ok {
		return v
	}
	if n > 0 && n < Number(len(smallNumbers)) && n == Number(int(n)) {
		return smallNumbers[int(n)]
	}
	return n
}

// FormatNumber writes a number as Lua does, with C's %.14g.
func FormatNumber(n float64) string {
	switch {
	case n != 0 && math.Abs(n) < 1e14 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n) && math.Signbit(n):
		return "-nan"
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

// ParseNumber reads a number as Lua does, with C's strtod.
func ParseNumber(text string) (float64, bool) {
	text = strings.Trim(text, Spaces)
	if strings.Contains(text, "_") {
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// ToNumber converts a number, or a string that spells one.
func (t *Thread) ToNumber(v Value) (float64, bool) {
	switch v := v.(type) {
	case Number:
		return float64(v), true
	case String:
		t.Spend(4 + len(v)/2)
		return ParseNumber(string(v))
	}
	return 0, false
}

// ToText converts a string or a number.
func (t *Thread) ToText(v Value) (string, bool) {
	switch v := v.(type) {
	case String:
		return string(v), true
	case Number:
		t.Spend(2)
		return FormatNumber(float64(v)), true
	}
	return "", false
}
