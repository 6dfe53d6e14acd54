package emit

import (
	"fmt"
	"math"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/throng/throng/internal/sandbox/vm"
)

// The bounds of one function. The first three are Lua's own, and the last is within the reach of a jump.
const (
	maxLocals       = 200
	maxRegisters    = 250
	maxUpvalues     = 60
	maxInstructions = 1<<17 - 1
)

type local struct {
	name     string
	captured bool
}

// loop is the number of locals outside a loop, and the jumps that leave it.
type loop struct {
	locals int
	breaks []int
}

// function is one being compiled. Local i is in register i, and temporaries follow up to free. An instruction may
// overwrite all that is above free when it is emitted, so its operands must be reserved, and a call is made at the top.
type function struct {
	file      *file
	outer     *function
	proto     *vm.Proto
	constants map[constant]int
	locals    []local
	upvalues  []string // by name, beside the captures
	loops     []loop
	free      int
	line      int
}

// constant tells constants apart. A number goes by its bits, so that the two zeros differ.
type constant struct {
	kind   vm.Kind
	truthy bool
	bits   uint64
	text   string
}

func newFunction(file *file, outer *function) *function {
	return &function{file: file, outer: outer, proto: &vm.Proto{Chunk: file.Chunk}, constants: map[constant]int{}, line: 1}
}

func (f *function) finish(body *ast.FunctionExpr) *vm.Proto {
	f.at(body)
	f.reserve(len(body.ParList.Names))
	f.declare(body.ParList.Names...)
	p := f.proto
	p.Parameters, p.Variadic = len(f.locals), body.ParList.HasVargs
	f.statements(body.Stmts)
	f.emit(vm.OpReturn, 0, 1, 0)
	f.forget(0)
	p.Code, p.Constants, p.Sites = slices.Clone(p.Code), slices.Clone(p.Constants), slices.Clone(p.Sites)
	f.file.Bytes += 320 + 4*cap(p.Code) + 8*cap(p.Sites) + 16*cap(p.Constants) + 2*cap(p.Captures)
	return p
}

func (f *function) refuse(format string, figures ...any) {
	panic(refusal(fmt.Sprintf("%d: ", f.line) + fmt.Sprintf(format, figures...)))
}

// at makes a node's line that of the instructions to come.
func (f *function) at(node ast.PositionHolder) {
	if node.Line() > 0 {
		f.line = node.Line()
	}
}

// emit adds an instruction, with the names of its operands, and gives its place.
func (f *function) emit(op vm.Op, a, b, c int, names ...vm.Name) int {
	if len(f.proto.Code) == maxInstructions {
		f.refuse("one function has more than %d instructions: split it up", maxInstructions)
	}
	site := vm.NewSite(f.line, f.free)
	for i, name := range names {
		site.Names[i] = f.file.number(name)
	}
	f.proto.Code, f.proto.Sites = append(f.proto.Code, vm.Encode(op, a, b, c)), append(f.proto.Sites, site)
	return len(f.proto.Code) - 1
}

func (f *function) here() int { return len(f.proto.Code) }

func (f *function) jump() int { return f.emit(vm.OpJump, 0, 0, 0) }

func (f *function) aim(target int, jumps ...int) {
	for _, jump := range jumps {
		f.proto.Code[jump] = f.proto.Code[jump].To(target)
	}
}

func (f *function) land(jumps ...int) { f.aim(f.here(), jumps...) }

// reserve takes registers, and gives the first.
func (f *function) reserve(count int) int {
	if f.free += count; f.free > maxRegisters {
		f.refuse("a function or expression needs more than %d registers: split it up", maxRegisters)
	}
	// A value is written to the first free register before that is reserved.
	f.proto.Registers = max(f.proto.Registers, f.free+1)
	return f.free - count
}

// declare makes locals of the lowest temporaries.
func (f *function) declare(names ...string) {
	for _, name := range names {
		f.locals = append(f.locals, local{name: name})
		f.file.inScope[name]++
	}
	if len(f.locals) > maxLocals {
		f.refuse("one function has more than %d local variables", maxLocals)
	}
}

func (f *function) constant(v vm.Value) int {
	n, _ := v.Number()
	text, _ := v.Text()
	key := constant{v.Kind(), v.Truthy(), math.Float64bits(n), text}
	i, known := f.constants[key]
	if !known {
		i = len(f.proto.Constants)
		f.constants[key], f.proto.Constants = i, append(f.proto.Constants, v)
		f.file.Bytes += 24 + len(text)
	}
	return i
}

// load puts a constant in a new register.
func (f *function) load(v vm.Value) int {
	f.emit(vm.OpConstant, f.free, f.constant(v), 0)
	return f.reserve(1)
}

// constantOperand is a constant where an instruction takes either that or a register.
func (f *function) constantOperand(v vm.Value) int {
	if i := f.constant(v); i < vm.ConstantBit {
		return i | vm.ConstantBit
	}
	return f.load(v)
}

func (f *function) findLocal(name string) int {
	for i, l := range slices.Backward(f.locals) {
		if l.name == name {
			return i
		}
	}
	return -1
}

// findUpvalue is for a name that is no local of this function. It gives -1 for a global.
func (f *function) findUpvalue(name string) int {
	if f.file.inScope[name] == 0 {
		return -1
	}
	if i := slices.Index(f.upvalues, name); i >= 0 {
		return i
	}
	index := f.outer.findLocal(name)
	isLocal := index >= 0
	if isLocal {
		f.outer.locals[index].captured = true
	} else {
		index = f.outer.findUpvalue(name)
	}
	f.proto.Captures = append(f.proto.Captures, vm.Capture{Local: isLocal, Index: uint8(index)})
	if f.upvalues = append(f.upvalues, name); len(f.upvalues) > maxUpvalues {
		f.refuse("one function has more than %d upvalues", maxUpvalues)
	}
	return len(f.upvalues) - 1
}

// closeFrom ends the sharing of the locals from one on, if a closure has any of them.
func (f *function) closeFrom(first int) {
	if slices.ContainsFunc(f.locals[first:], func(l local) bool { return l.captured }) {
		f.emit(vm.OpClose, first, 0, 0)
	}
}

// leave ends the scope of the locals from one on.
func (f *function) leave(first int) {
	f.closeFrom(first)
	f.forget(first)
}

func (f *function) forget(first int) {
	for _, l := range f.locals[first:] {
		f.file.inScope[l.name]--
	}
	f.locals, f.free = f.locals[:first], first
}
