package vm

import lua "github.com/yuin/gopher-lua"

// The layout of the interpreter's instructions.
const (
	opcodeShift = 26
	aShift      = 18
	aMask       = 0xff
	cShift      = 9
	operandMask = 0x1ff
	constantBit = 0x100
)

// varying has a bit for each opcode whose work depends on the size of its data, and which no gate sees.
const varying uint64 = 1<<lua.OP_EQ | 1<<lua.OP_VARARG | 1<<lua.OP_RETURN

// Done is called by the interpreter before each instruction.
func (t *Thread) Done() <-chan struct{} {
	f := *t.stack.current
	if instruction := f.Fn.Proto.Code[f.Pc-1]; varying>>(instruction>>opcodeShift)&1 != 0 {
		t.fuel -= t.surcharge(f, instruction)
	}
	t.Spend(1)
	return nil
}

// surcharge is what a varying instruction costs beyond one.
func (t *Thread) surcharge(f *frame, instruction uint32) int {
	switch opcode, b := int(instruction>>opcodeShift), int(instruction&operandMask); {
	case opcode == lua.OP_EQ:
		x, _ := t.operandValue(f, b).(String)
		if len(x) < bytesPerInstruction {
			return 0
		}
		y, _ := t.operandValue(f, int(instruction>>cShift&operandMask)).(String)
		if len(x) != len(y) || address(x) == address(y) {
			return 0
		}
		return len(x) / bytesPerInstruction
	case b != 0: // it moves a fixed number of values
		return 0
	case opcode == lua.OP_VARARG:
		return f.NArgs / stepsPerInstruction
	default:
		return (t.Count() - int(instruction>>aShift&aMask)) / stepsPerInstruction
	}
}

func (t *Thread) operandValue(f *frame, operand int) Value {
	if operand&constantBit != 0 {
		return f.Fn.Proto.Constants[operand&^constantBit]
	}
	return (*t.stack.registers)[f.LocalBase+operand]
}
