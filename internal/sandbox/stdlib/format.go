package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/sandbox/vm"
)

// directive is one of C's, such as %-8.3f. Its precision is -1 if it has none.
type directive struct {
	flags            string
	width, precision int
	verb             byte
}

func format(t *vm.Thread) int {
	template, out := t.TextArg(1), vm.Buffer{Thread: t}
	for argument := 1; ; {
		t.Spend(2)
		plain, rest, more := strings.Cut(template, "%")
		if out.Add(plain); !more {
			return t.Return(out.Value())
		}
		if template, more = strings.CutPrefix(rest, "%"); more {
			out.Add("%")
			continue
		}
		if argument++; argument > t.Count() {
			t.BadArg(argument, "no value")
		}
		var d directive
		d, template = readDirective(t, rest)
		d.write(&out, argument)
	}
}

func readDirective(t *vm.Thread, text string) (d directive, rest string) {
	const maxFlags = 5
	head := text[:min(len(text), maxFlags+1)]
	if d.flags = head[:len(head)-len(strings.TrimLeft(head, "-+ #0"))]; len(d.flags) > maxFlags {
		t.Errorf("invalid format (repeated flags)")
	}
	d.width, rest = readFigure(t, text[len(d.flags):])
	if d.precision = -1; strings.HasPrefix(rest, ".") {
		d.precision, rest = readFigure(t, rest[1:])
	}
	if rest == "" {
		t.Errorf("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func readFigure(t *vm.Thread, text string) (figure int, rest string) {
	for digits := 0; text != "" && '0' <= text[0] && text[0] <= '9'; digits++ {
		if digits == 2 {
			t.Errorf("invalid format (width or precision too long)")
		}
		figure, text = figure*10+int(text[0]-'0'), text[1:]
	}
	return figure, text
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func (d directive) write(out *vm.Buffer, argument int) {
	t := out.Thread
	t.Spend(4)
	switch d.verb {
	case 'c':
		d.pad(out, "", string([]byte{byte(t.IntArg(argument))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		d.integer(out, t.NumberArg(argument))
	case 'e', 'E', 'f', 'g', 'G':
		d.float(out, t.NumberArg(argument))
	case 'q':
		quote(out, t.TextArg(argument))
	case 's':
		text := t.TextArg(argument)
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		d.pad(out, "", text, false)
	default:
		t.Errorf("invalid option '%%%s' to 'format'", []byte{d.verb})
	}
}

func (d directive) pad(out *vm.Buffer, prefix, text string, mayZero bool) {
	switch room := max(d.width-len(prefix)-len(text), 0); {
	case d.has("-"):
		out.Add(prefix + text + strings.Repeat(" ", room))
	case d.has("0") && mayZero:
		out.Add(prefix + strings.Repeat("0", room) + text)
	default:
		out.Add(strings.Repeat(" ", room) + prefix + text)
	}
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) cased(text string) string {
	if d.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

// integer converts as C does on x86-64, where what does not fit is the least integer.
func (d directive) integer(out *vm.Buffer, n float64) {
	signed, bits := d.verb == 'd' || d.verb == 'i', uint64(1<<63)
	if math.Abs(n) < 1<<63 {
		bits = uint64(int64(n))
	} else if !signed && n > 0 && n < 1<<64 {
		bits = uint64(n)
	}
	prefix, base := "", 10
	switch {
	case signed:
		if prefix = d.sign(int64(bits) < 0); prefix == "-" {
			bits = -bits
		}
	case d.verb == 'o':
		base = 8
	case d.verb != 'u':
		if base = 16; d.has("#") && bits != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(bits, base)
	if bits == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if base == 8 && d.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	d.pad(out, d.cased(prefix), d.cased(digits), d.precision < 0)
}

func (d directive) float(out *vm.Buffer, n float64) {
	sign, size := d.sign(math.Signbit(n)), math.Abs(n)
	if math.IsNaN(n) || math.IsInf(n, 0) {
		d.pad(out, sign, d.cased(vm.FormatNumber(size)), false)
		return
	}
	if d.precision < 0 {
		d.precision = 6
	}
	// Many digits of a very large or small number take arithmetic on as many.
	_, exponent := math.Frexp(n)
	out.Thread.Spend(4 + d.precision + max(exponent, -exponent))
	verb := d.verb | 0x20
	var digits string
	if d.has("#") {
		digits = fmt.Sprintf("%#.*"+string(verb), d.precision, size)
	} else {
		digits = strconv.FormatFloat(size, verb, d.precision, 64)
	}
	d.pad(out, sign, d.cased(digits), true)
}

var escapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func quote(out *vm.Buffer, text string) {
	const pieceBytes = 4096
	out.Add(`"`)
	for text != "" {
		piece := text[:min(len(text), pieceBytes)]
		out.Thread.Spend(len(piece) / 8)
		out.Add(escapes.Replace(piece))
		text = text[len(piece):]
	}
	out.Add(`"`)
}
