package vm

// Chunk is one compiled file. It never changes, and any number of threads may run it at once.
type Chunk struct {
	Path  string
	Main  *Proto
	Bytes int
	// Names are what sites refer to. The first is empty.
	Names []Name
}

// Name is how an error speaks of a variable: its kind is local, global, field, upvalue or method.
type Name struct{ Kind, Text string }

// Proto is one compiled function.
type Proto struct {
	Code      []Instruction
	Constants []Value
	// Parameters are the first of its Registers.
	Parameters, Registers int
	Variadic              bool

	Chunk *Chunk
	// Sites has one for each instruction.
	Sites    []Site
	Captures []Capture
	Inner    []*Proto
	Batches  []Batch
	Concats  [][]Name
}

// Site is what is known of an instruction beside what it does.
type Site struct {
	// Names are those of its operands, among the chunk's.
	Names [2]uint16
	// The line is above the low byte, which counts the live registers.
	place uint32
}

// NewSite describes an instruction that starts with so many registers in use, its operands included.
func NewSite(line, live int) Site { return Site{place: uint32(min(line, 1<<24-1)<<8 | live)} }

func (s Site) line() int { return int(s.place >> 8) }
func (s Site) live() int { return int(s.place & 0xff) }

// Capture is where a closure finds an upvalue: among the registers of the function just outside, or its upvalues.
type Capture struct {
	Local bool
	Index uint8
}

// Batch is some of a constructor's fields.
type Batch struct {
	Fields []Field
	// Keyed is how many of the whole constructor's fields have keys.
	Keyed int
	// First is the position of the first value that has no key.
	First int
	// Continues says that the table is in the first register, and is not to be made.
	Continues bool
	// Open says that an open list follows the fields.
	Open bool
}

// Field is one of a constructor's, whose value is in a register.
type Field struct {
	Keyed bool
	// Key is a constant, or nil for a key that is in the register before the value.
	Key Value
}

// takesOpenList says whether an instruction's operands end at the top of the stack, and not with its live registers.
func (p *Proto) takesOpenList(i Instruction) bool {
	switch i.op() {
	case OpCall, OpTailCall, OpReturn:
		return i.b() == 0
	case OpTable:
		return p.Batches[i.w()].Open
	}
	return false
}
