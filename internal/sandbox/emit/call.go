package emit

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/throng/throng/internal/sandbox/vm"
)

const (
	// all asks for as many results as there are.
	all = -1
	// A constructor stores its fields when they fill batchRegisters, or at once when registers are running short.
	batchRegisters   = 50
	crowdedRegisters = 150
	// gateBytes is what a gate made for one place takes, beside its names or keys.
	gateBytes = 176
)

// spreads says whether an expression at the end of a list gives all its values.
func spreads(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// spread pushes so many values of a call or of `...`.
func (f *function) spread(e ast.Expr, results int) {
	if call, ok := e.(*ast.FuncCallExpr); ok {
		f.call(call, lua.OP_CALL, results)
		return
	}
	if f.at(e); f.proto.IsVarArg == 0 {
		f.refuse("cannot use '...' outside a vararg function")
	}
	f.emit(lua.OP_VARARG, f.reserve(max(results, 0)), results+1, 0)
}

// pushAll pushes a list, and says whether only the run will tell its length.
func (f *function) pushAll(list []ast.Expr) (open bool) {
	for i, e := range list {
		if i == len(list)-1 && spreads(e) {
			f.spread(e, all)
			return true
		}
		f.push(e)
	}
	return false
}

// pushExactly pushes a list, cut or filled with nil to a length, and gives its first register.
func (f *function) pushExactly(list []ast.Expr, length int) int {
	first := f.free
	for i, e := range list {
		if i == len(list)-1 && spreads(e) {
			f.spread(e, max(length-i, 0))
		} else {
			f.push(e)
		}
	}
	if missing := first + length - f.free; missing > 0 {
		f.emit(lua.OP_LOADNIL, f.reserve(missing), first+length-1, 0)
	}
	f.free = first + length
	return first
}

// invoke calls the function in a register with all that is above it.
func (f *function) invoke(op, base int, open bool, results int, names ...vm.Name) {
	count := f.free - base
	if open {
		count = 0
	}
	f.emit(op, base, count, results+1, names...)
	f.free = base
	f.reserve(max(results, 0))
}

func (f *function) call(e *ast.FuncCallExpr, op, results int) {
	base, name := f.free, vm.Name{Kind: "method", Text: e.Method}
	if e.Func != nil {
		f.push(e.Func)
		name = f.nameOf(e.Func)
	} else {
		receiver := f.register(e.Receiver)
		f.free, f.line = base, f.file.nextMethodLine()
		f.reserve(2)
		f.emit(lua.OP_MOVE, base+1, receiver, 0)
		f.emit(lua.OP_GETTABLE, base, base+1, f.constantOperand(vm.String(e.Method)), f.nameOf(e.Receiver))
		f.free = base + 2
	}
	line := f.line
	open := f.pushAll(e.Args)
	f.line = line
	f.invoke(op, base, open, results, name)
}

// callGate calls a gate with one value of each operand, at the last one's line.
func (f *function) callGate(gate *vm.Function, operands []ast.Expr, results int, names ...vm.Name) int {
	base := f.load(gate)
	for _, e := range operands {
		f.push(e)
	}
	f.invoke(lua.OP_CALL, base, false, results, names...)
	return base
}

func (f *function) concat(e *ast.StringConcatOpExpr) {
	operands := []ast.Expr{e.Lhs}
	for next, ok := e.Rhs.(*ast.StringConcatOpExpr); ok; next, ok = e.Rhs.(*ast.StringConcatOpExpr) {
		e, operands = next, append(operands, next.Lhs)
	}
	operands = append(operands, e.Rhs)
	names := make([]vm.Name, len(operands))
	for i, operand := range operands {
		names[i] = f.nameOf(operand)
	}
	f.file.Bytes += gateBytes + 32*len(names)
	f.callGate(vm.ConcatGate(names), operands, 1)
}

func (f *function) closure(e *ast.FunctionExpr) {
	inner := newFunction(f.file, f)
	f.proto.FunctionPrototypes = append(f.proto.FunctionPrototypes, inner.finish(e))
	base := f.load(vm.ClosureGate)
	f.emit(lua.OP_CLOSURE, f.reserve(1), len(f.proto.FunctionPrototypes)-1, 0)
	for _, u := range inner.upvalues {
		if u.isLocal {
			f.emit(lua.OP_MOVE, 0, u.index, 0)
		} else {
			f.emit(lua.OP_GETUPVAL, 0, u.index, 0)
		}
	}
	f.invoke(lua.OP_CALL, base, false, 1)
}

func (f *function) constructor(e *ast.TableExpr) {
	batch, base := vm.Batch{First: 1}, f.free
	for _, field := range e.Fields {
		batch.Fields += flag(field.Key != nil)
	}
	for fields := e.Fields; len(fields) > 0 || !batch.Continues; batch.Continues = true {
		if batch.Continues {
			f.emit(lua.OP_MOVE, f.reserve(1), base, 0)
		} else {
			f.reserve(1)
		}
		loadGate := f.emit(lua.OP_LOADK, base, 0, 0)
		batch.Keys = nil
		listed, open := 0, false
		for room := true; room && len(fields) > 0; fields = fields[1:] {
			if open = len(fields) == 1 && fields[0].Key == nil && spreads(fields[0].Value); open {
				f.spread(fields[0].Value, all)
				continue
			}
			batch.Keys = append(batch.Keys, f.field(fields[0]))
			listed += flag(fields[0].Key == nil)
			room = f.free-base < batchRegisters && f.free < crowdedRegisters
		}
		f.file.Bytes += gateBytes + 48*len(batch.Keys)
		f.proto.Code[loadGate] |= uint32(f.constant(vm.ConstructorGate(batch)))
		f.invoke(lua.OP_CALL, base, open, 1)
		batch.First += listed
	}
}

// field pushes what a constructor's gate needs of a field, and gives its entry among the batch's keys.
func (f *function) field(field *ast.Field) (key vm.Value) {
	if field.Key != nil {
		if key = f.literal(field.Key); key == nil || key == vm.Nil {
			key = vm.Nil
			f.push(field.Key)
		}
	}
	f.push(field.Value)
	return key
}
