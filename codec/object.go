package codec

import (
	"math"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
)

// object appends a JSON object, and leaves out the fields that are zero.
type object struct {
	b     []byte
	first int
}

func open(b []byte) object { return object{append(b, '{'), len(b) + 1} }

func (o *object) close() []byte { return append(o.b, '}') }

func (o *object) key(name string) []byte {
	b := o.b
	if len(b) > o.first {
		b = append(b, ',')
	}
	return append(append(append(b, '"'), name...), '"', ':')
}

func (o *object) number(name string, x float64) {
	if x != 0 {
		o.b = AppendNumber(o.key(name), x)
	}
}

func (o *object) ticks(name string, t components.Ticks) {
	if t != 0 {
		o.b = appendInt(o.key(name), int64(t))
	}
}

func (o *object) count(name string, n int) {
	if n != 0 {
		o.b = appendInt(o.key(name), int64(n))
	}
}

func (o *object) flag(name string, set bool) {
	if set {
		o.b = append(o.key(name), "true"...)
	}
}

func (o *object) text(name, s string) {
	if s != "" {
		o.b = appendString(o.key(name), s)
	}
}

func (o *object) vector(name string, v components.Vec3) {
	b := AppendNumber(append(o.key(name), `{"X":`...), v.X)
	b = AppendNumber(append(b, `,"Y":`...), v.Y)
	o.b = append(AppendNumber(append(b, `,"Z":`...), v.Z), '}')
}

func appendUnlessZero[T any](o *object, name string, value T) {
	if !reflect.ValueOf(&value).Elem().IsZero() {
		o.b = Append(o.key(name), value)
	}
}

func appendInt(b []byte, n int64) []byte { return strconv.AppendInt(b, n, 10) }

func appendString(b []byte, s string) []byte {
	b, _ = jsontext.AppendQuote(b, s) // bytes that are not UTF-8 are replaced, as Append does
	return b
}

// appendMember appends what String gave for a member of a closed set. For a number outside the set that is
// "Set(7)", which could be stored and never read back, so it panics as [Append] does.
func appendMember(b []byte, name string) []byte {
	if name[len(name)-1] == ')' {
		panic("codec: " + name + " is not a member of its set")
	}
	return append(append(append(b, '"'), name...), '"')
}

// AppendNumber appends a finite number as [Append] would. It is quick for whole millimetres, as nearly all are.
func AppendNumber(b []byte, x float64) []byte {
	size := math.Abs(x)
	thousandths := uint64(int64(size*1000 + 0.5))
	if size >= 1e12 || float64(int64(thousandths))/1000 != size {
		return Append(b, x)
	}
	if math.Signbit(x) {
		b = append(b, '-')
	}
	b = strconv.AppendUint(b, thousandths/1000, 10)
	if rest := thousandths % 1000; rest != 0 {
		b = append(b, '.', byte('0'+rest/100), byte('0'+rest/10%10), byte('0'+rest%10))
		for b[len(b)-1] == '0' {
			b = b[:len(b)-1]
		}
	}
	return b
}
