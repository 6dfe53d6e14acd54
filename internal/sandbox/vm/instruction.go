package vm

// Op says what an instruction does with its fields A, B and C. W is B and C read as one. R is a register, K a
// constant, and X either: see [ConstantBit].
type Op uint8

// The operations. A test is followed by a jump, which it takes or passes over at no further charge. A count is
// stored plus one, and 0 means an open list: all the values that a call or `...` gives, which the next instruction
// takes.
const (
	OpMove       Op = iota // R[A] = R[B]
	OpConstant             // R[A] = K[W]
	OpBool                 // R[A] = B != 0, and pass over C instructions
	OpNil                  // R[A] to R[B] = nil
	OpGetUpvalue           // R[A] = upvalue B
	OpSetUpvalue           // upvalue B = R[A]
	OpGetGlobal            // R[A] = the global K[W]
	OpSetGlobal            // the global K[W] = R[A]
	OpGet                  // R[A] = R[B][X[C]]
	OpSet                  // R[A][X[B]] = R[C]
	OpMethod               // R[A], R[A+1] = R[B][X[C]], R[B]
	OpAdd                  // R[A] = X[B] + X[C], and so for the next five
	OpSubtract
	OpMultiply
	OpDivide
	OpModulo
	OpPower
	OpNegate    // R[A] = -R[B]
	OpNot       // R[A] = not R[B]
	OpLength    // R[A] = #R[B]
	OpConcat    // R[A] = the registers from A on, joined. Concats[W] has their names
	OpTable     // R[A] = a table filled from the registers from A on, as Batches[W] says
	OpClosure   // R[A] = a closure of Inner[W]
	OpClose     // closures stop sharing the registers from A on
	OpJump      // go to W
	OpEqual     // a test: (X[B] == X[C]) == (A != 0), and so for the next two
	OpLess      // with <
	OpAtMost    // with <=
	OpTest      // a test: R[A] is truthy == (C != 0)
	OpForEnter  // make numbers of R[A] to R[A+2], take a step back, and go to W
	OpForNext   // take a step, and if that is within the limit, copy it to R[A+3] and go to W
	OpIterate   // a test: the C values from R[A+3] on = R[A](R[A+1], R[A+2]), and the first is not nil
	OpCall      // call R[A] with a count of B arguments, for a count of C results
	OpTailCall  // return what R[A] gives for a count of B arguments
	OpReturn    // return a count of B registers from A on
	OpArguments // a count of B registers from A on = ...
)

// ConstantBit marks an operand as one of the first 256 constants, and not a register.
const ConstantBit = 256

// Instruction is an operation in 6 bits, A in 8, and B and C in 9 each.
type Instruction uint32

// Encode makes an instruction. With no C, b may be a W.
func Encode(op Op, a, b, c int) Instruction { return Instruction(int(op) | a<<6 | b<<14 | c<<23) }

// To gives an instruction that has no W yet its target.
func (i Instruction) To(target int) Instruction { return i | Encode(0, 0, target, 0) }

func (i Instruction) op() Op { return Op(i & 0x3f) }
func (i Instruction) a() int { return int(uint8(i >> 6)) }
func (i Instruction) b() int { return int(i >> 14 & 0x1ff) }
func (i Instruction) c() int { return int(i >> 23) }
func (i Instruction) w() int { return int(i >> 14) }
