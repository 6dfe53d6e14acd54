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
const varying uint64 = 1<<lua.OP_EQ | 1<<lua.OP_VARARG | closing

// closing has a bit for each opcode that walks the list of open upvalues.
const closing uint64 = 1<<lua.OP_RETURN | 1<<lua.OP_TAILCALL | 1<<lua.OP_CLOSE

// Done is called by the interpreter before each instruction.
func (t *Thread) Done() <-chan struct{} {
	f := *t.stack.current
	if instruction := f.Fn.Proto.Code[f.Pc-1]; varying>>(instruction>>opcodeShift)&1 != 0 {
		t.fuel -= t.surcharge(f, instruction)
		if closing>>(instruction>>opcodeShift)&1 != 0 {
			t.oweWalks(1)
		}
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
	case b != 0 || opcode == lua.OP_TAILCALL || opcode == lua.OP_CLOSE: // it moves a fixed number of values
		return 0
	case opcode == lua.OP_VARARG:
		return f.NArgs / stepsPerInstruction
	default:
		return (t.Count() - int(instruction>>aShift&aMask)) / stepsPerInstruction
	}
}

// oweWalks charges for some walks of the list of open upvalues, and for the one that measures it.
func (t *Thread) oweWalks(walks int) {
	const fewOpen, linksPerInstruction = 64, 16
	if t.open > fewOpen {
		t.open = t.stack.countOpen()
		t.fuel -= t.open * (walks + 1) / linksPerInstruction
	}
}

func (t *Thread) operandValue(f *frame, operand int) Value {
	if operand&constantBit != 0 {
		return f.Fn.Proto.Constants[operand&^constantBit]
	}
	return (*t.stack.registers)[f.LocalBase+operand]
}
