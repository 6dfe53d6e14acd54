package vm

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Spaces are the characters that C counts as white space.
const Spaces = " \t\n\v\f\r"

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
	text, ok := v.Text()
	if !ok {
		return v.Number()
	}
	t.Spend(4 + len(text)/2)
	n, ok := ParseNumber(text)
	t.Spend(ParsingCost(text, n))
	return n, ok
}

// ToText converts a string or a number.
func (t *Thread) ToText(v Value) (string, bool) {
	if !v.isNumber() {
		return v.Text()
	}
	t.Spend(2)
	return FormatNumber(v.number()), true
}
