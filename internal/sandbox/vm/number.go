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

// ParsingCost is what reading text as n may have cost in instructions, beyond a pass over it. A number that is hard to
// round is scaled in decimal, in time that grows with its exponent and with the digits that the scaling makes.
func ParsingCost(text string, n float64) int {
	const lastExponent, mostDigits = 1074, 800
	_, exponent := math.Frexp(n)
	if math.IsInf(n, 0) || n == 0 && underflowed(text) {
		exponent = lastExponent
	}
	exponent = max(exponent, -exponent)
	return exponent * (exponent + min(len(text), mostDigits)) / 1024
}

// underflowed says whether text that was read as zero starts as a number that is not.
func underflowed(text string) bool {
	rest := strings.TrimLeft(text, Spaces+"+-0.")
	return rest != "" && rest[0] >= '1' && rest[0] <= '9' && strings.Trim(rest, Spaces+"+-.0123456789eE") == ""
}

// ToNumber converts a number, or a string that spells one.
func (t *Thread) ToNumber(v Value) (float64, bool) {
	switch v := v.(type) {
	case Number:
		return float64(v), true
	case String:
		t.Spend(4 + len(v)/2)
		n, ok := ParseNumber(string(v))
		t.Spend(ParsingCost(string(v), n))
		return n, ok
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
