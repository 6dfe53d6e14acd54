package vm

import "math"

// operations are the arithmetic that a metamethod can stand in for.
var operations = [...]struct {
	event   Value
	operate func(a, b float64) float64
}{
	OpAdd:      {String("__add"), func(a, b float64) float64 { return a + b }},
	OpSubtract: {String("__sub"), func(a, b float64) float64 { return a - b }},
	OpMultiply: {String("__mul"), multiply},
	OpDivide:   {String("__div"), divide},
	OpModulo:   {String("__mod"), modulo},
	OpPower:    {String("__pow"), func(a, b float64) float64 { return unsignedZero(math.Pow(a, b)) }},
	OpNegate:   {String("__unm"), func(a, _ float64) float64 { return -a }},
}

// unsignedZero turns -0 into 0, and changes no other number.
func unsignedZero(n float64) float64 { return n + 0 }

// The conversions keep a product from being fused with what follows, which only some processors would do.
func multiply(a, b float64) float64 { return unsignedZero(float64(a * b)) }
func divide(a, b float64) float64   { return unsignedZero(a / b) }
func modulo(a, b float64) float64   { return a - float64(math.Floor(a/b)*b) }

func (t *Thread) arithmetic(op Op, a, b Value) Value {
	x, firstIsNumber := t.ToNumber(a)
	if y, ok := t.ToNumber(b); ok && firstIsNumber {
		return Number(operations[op].operate(x, y))
	}
	handler := t.eitherMetamethod(a, b, operations[op].event)
	if handler.IsNil() && firstIsNumber {
		t.refuseType("perform arithmetic on", b, t.frame().operand(1))
	} else if handler.IsNil() {
		t.refuseType("perform arithmetic on", a, t.frame().operand(0))
	}
	return t.Apply(handler, a, b)
}
