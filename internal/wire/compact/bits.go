// Package compact is the binary encoding of a view, which docs/protocol.md specifies.
//
// A message is the world's time and then sections. A section is written with no knowledge of who will read it or of
// what came before it, so the feed encodes it once for many watchers. An entity goes by its chunk and its slot there.
//
//   - Writing: [Writer], and the [Templates] that entities, orders and chat are written against.
//   - Reading: [Decoder].
package compact

import (
	"errors"
	"math/bits"

	"github.com/throng/throng/components"
)

// field is a kind of number. Each learns within a section how large its numbers are.
type field uint8

const (
	fieldCount field = iota
	fieldGap
	fieldSlot
	fieldStep
	fieldAge
	fieldPlace
	fieldReach
	fieldHeight
	fieldMiss
	fieldYaw
	fieldRoughPlace
	fieldRoughReach
	fieldRoughHeight
	fieldID
	fieldKeep
	fieldLength
	fieldGround
	fieldStop
	fields
)

var firstOrders = [fields]uint8{
	fieldCount: 7, fieldGap: 3, fieldSlot: 7, fieldStep: 0, fieldAge: 2, fieldPlace: 15, fieldReach: 15, fieldHeight: 5,
	fieldMiss: 1, fieldYaw: 9, fieldRoughPlace: 7, fieldRoughReach: 7, fieldRoughHeight: 0, fieldID: 10, fieldKeep: 6,
	fieldLength: 2, fieldGround: 3, fieldStop: 0,
}

const (
	// maxNumberBits keeps every number exact in a reader that has only float64.
	maxNumberBits = 48
	hexDigits     = "0123456789abcdef"
)

// context is what a section has learnt so far.
type context struct {
	orders   [fields]uint8
	slot     int64 // the last one listed
	idHead   uint32
	template int
	followed components.OrderID // by the last motion
}

var firstContext = context{orders: firstOrders, slot: -1, template: noTemplate}

func (c *context) learn(f field, n uint64) {
	c.orders[f] = (c.orders[f] + uint8(bits.Len64(n)) + uint8(min(n, 1))) / 2
}

// bitWriter writes the most significant bit first.
type bitWriter struct {
	context
	out       []byte
	held      uint64
	heldBits  int
	textBytes int
}

func (w *bitWriter) bits(n uint64, count int) {
	w.held, w.heldBits = w.held<<count|n, w.heldBits+count
	for w.heldBits >= 8 {
		w.heldBits -= 8
		w.out = append(w.out, byte(w.held>>w.heldBits))
	}
}

func (w *bitWriter) flag(set bool) bool {
	if set {
		w.bits(1, 1)
	} else {
		w.bits(0, 1)
	}
	return set
}

func (w *bitWriter) align() { w.bits(0, -w.heldBits&7) }

// number writes an exponential Golomb code of the field's present order.
func (w *bitWriter) number(f field, n uint64) {
	order := int(w.orders[f])
	code := n + 1<<order
	w.bits(0, bits.Len64(code)-order-1)
	w.bits(code, bits.Len64(code))
	w.learn(f, n)
}

func (w *bitWriter) signed(f field, n int64) { w.number(f, uint64(n<<1^n>>63)) }

func (w *bitWriter) text(text []byte) {
	if w.number(fieldLength, uint64(len(text))); len(text) == 0 {
		return
	}
	hex := true
	for i := 0; hex && i < len(text); i++ {
		hex = text[i]-'0' <= 9 || text[i]-'a' <= 5
	}
	if !w.flag(hex) {
		w.align()
		w.out, w.textBytes = append(w.out, text...), w.textBytes+len(text)
		return
	}
	for _, digit := range text {
		w.bits(uint64(digit&15+digit>>6*9), 4)
	}
}

var (
	errShort = errors.New("it ends within a section")
	errLarge = errors.New("a number is too large")
)

// bitReader keeps its first error, and gives only zeros after that.
type bitReader struct {
	context
	in  []byte
	at  int // in bits
	err error
}

// fail does nothing with a nil error.
func (r *bitReader) fail(err error) {
	if r.err == nil && err != nil {
		r.err, r.at = err, 8*len(r.in)
	}
}

func (r *bitReader) bits(count int) (n uint64) {
	if count > 8*len(r.in)-r.at {
		r.fail(errShort)
		return 0
	}
	for count > 0 {
		left := 8 - r.at%8
		taken := min(left, count)
		n = n<<taken | uint64(r.in[r.at/8])>>(left-taken)&(1<<taken-1)
		r.at, count = r.at+taken, count-taken
	}
	return n
}

func (r *bitReader) flag() bool { return r.bits(1) == 1 }

func (r *bitReader) align() { r.at += -r.at & 7 }

func (r *bitReader) number(f field) uint64 {
	order := int(r.orders[f])
	length := order
	for length < maxNumberBits && !r.flag() {
		length++
	}
	if length >= maxNumberBits {
		r.fail(errLarge)
	}
	n := (1<<length | r.bits(length)) - 1<<order
	if r.err != nil {
		return 0
	}
	r.learn(f, n)
	return n
}

func (r *bitReader) signed(f field) int64 {
	n := r.number(f)
	return int64(n>>1) ^ -int64(n&1)
}

// bytes returns part of the input.
func (r *bitReader) bytes(count uint64) []byte {
	if r.align(); count > uint64(len(r.in)-r.at/8) {
		r.fail(errShort)
		return nil
	}
	r.at += 8 * int(count)
	return r.in[r.at/8-int(count) : r.at/8]
}

func (r *bitReader) appendText(b []byte) []byte {
	count := r.number(fieldLength)
	if count > 0 && !r.flag() {
		return append(b, r.bytes(count)...)
	}
	for ; count > 0 && r.err == nil; count-- {
		b = append(b, hexDigits[r.bits(4)])
	}
	return b
}
