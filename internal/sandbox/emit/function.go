package emit

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/throng/throng/internal/sandbox/vm"
)

// The bounds of one function. The first three are Lua's own, and the last is the reach of a jump.
const (
	maxLocals       = 200
	maxRegisters    = 250
	maxUpvalues     = 60
	maxInstructions = 1<<17 - 1
)

// constantBit marks an operand as one of the first 256 constants, and not a register.
const constantBit = 256

// noLines stands for every function's lines, which the interpreter wants to index and nobody reads.
var noLines [maxInstructions]int

type local struct {
	name     string
	captured bool
}

// upvalue is a local of the function just outside, or one of its upvalues.
type upvalue struct {
	name    string
	isLocal bool
	index   int
}

// loop is the number of locals outside a loop, and the jumps that leave it.
type loop struct {
	locals int
	breaks []int
}

// function is one being compiled. Local i is in register i, and temporaries follow up to free. The interpreter
// clears all that is above a call, so a call is always made at the top.
type function struct {
	file      *file
	outer     *function
	proto     *lua.FunctionProto
	notes     *vm.Notes
	constants map[vm.Value]int
	locals    []local
	upvalues  []upvalue
	loops     []loop
	free      int
	line      int
}

func newFunction(file *file, outer *function) *function {
	notes := &vm.Notes{Chunk: file.Chunk}
	return &function{
		file: file, outer: outer, notes: notes, constants: map[vm.Value]int{}, line: 1,
		proto: &lua.FunctionProto{Constants: []vm.Value{notes}, NumUsedRegisters: 2},
	}
}

func (f *function) finish(body *ast.FunctionExpr) *lua.FunctionProto {
	f.at(body)
	f.reserve(len(body.ParList.Names))
	f.declare(body.ParList.Names...)
	p := f.proto
	p.NumParameters = uint8(len(f.locals))
	if body.ParList.HasVargs {
		p.IsVarArg = lua.VarArgIsVarArg
	}
	f.statements(body.Stmts)
	f.emit(lua.OP_RETURN, 0, 1, 0)
	f.forget(0)
	p.NumUpvalues = uint8(len(f.upvalues))
	p.Code, p.Constants, f.notes.Sites = slices.Clone(p.Code), slices.Clone(p.Constants), slices.Clone(f.notes.Sites)
	p.DbgSourcePositions = noLines[:len(p.Code)]
	f.file.Bytes += 320 + 4*cap(p.Code) + 8*cap(f.notes.Sites) + 16*cap(p.Constants)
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
func (f *function) emit(op, a, b, c int, names ...vm.Name) int {
	if len(f.proto.Code) == maxInstructions {
		f.refuse("one function has more than %d instructions: split it up", maxInstructions)
	}
	site := vm.Site{Line: int32(f.line)}
	for i, name := range names {
		site.Names[i] = f.file.number(name)
	}
	f.proto.Code, f.notes.Sites = append(f.proto.Code, uint32(op)<<26|uint32(a<<18|c<<9|b)), append(f.notes.Sites, site)
	return len(f.proto.Code) - 1
}

func (f *function) here() int { return len(f.proto.Code) }

func (f *function) jump() int { return f.emit(lua.OP_JMP, 0, 0, 0) }

func (f *function) aim(target int, jumps ...int) {
	for _, jump := range jumps {
		f.proto.Code[jump] |= uint32(target - jump - 1 + maxInstructions)
	}
}

func (f *function) land(jumps ...int) { f.aim(f.here(), jumps...) }

// reserve takes registers, and gives the first.
func (f *function) reserve(count int) int {
	if f.free += count; f.free > maxRegisters {
		f.refuse("a function or expression needs more than %d registers: split it up", maxRegisters)
	}
	// A tail call loses the last register of its frame.
	f.proto.NumUsedRegisters = max(f.proto.NumUsedRegisters, uint8(f.free+2))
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
	key := v
	if n, ok := v.(vm.Number); ok && n == 0 && math.Signbit(float64(n)) {
		key = nil // As a key it would be the other zero.
	}
	i, known := f.constants[key]
	if !known {
		i = len(f.proto.Constants)
		f.constants[key], f.proto.Constants = i, append(f.proto.Constants, v)
		text, _ := v.(vm.String)
		f.file.Bytes += 24 + len(text)
	}
	return i
}

// load puts a constant in a new register.
func (f *function) load(v vm.Value) int {
	r := f.reserve(1)
	f.emit(lua.OP_LOADK, r, f.constant(v), 0)
	return r
}

// constantOperand is a constant where an instruction takes either that or a register.
func (f *function) constantOperand(v vm.Value) int {
	if i := f.constant(v); i < constantBit {
		return i | constantBit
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
	if i := slices.IndexFunc(f.upvalues, func(u upvalue) bool { return u.name == name }); i >= 0 {
		return i
	}
	u := upvalue{name: name, index: f.outer.findLocal(name)}
	if u.isLocal = u.index >= 0; u.isLocal {
		f.outer.locals[u.index].captured = true
		f.notes.Opens |= 1 << len(f.upvalues)
	} else {
		u.index = f.outer.findUpvalue(name)
	}
	if f.upvalues = append(f.upvalues, u); len(f.upvalues) > maxUpvalues {
		f.refuse("one function has more than %d upvalues", maxUpvalues)
	}
	return len(f.upvalues) - 1
}

// closeFrom ends the sharing of the locals from one on, if a closure has any of them.
func (f *function) closeFrom(first int) {
	if slices.ContainsFunc(f.locals[first:], func(l local) bool { return l.captured }) {
		f.emit(lua.OP_CLOSE, first, 0, 0)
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
