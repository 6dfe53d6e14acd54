package emit

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/throng/throng/internal/sandbox/vm"
)

const (
	// A constructor stores its fields when they fill batchRegisters, or at once when registers are running short.
	batchRegisters   = 49
	crowdedRegisters = 149
	// listedBytes allows for a batch or a chain of .. in the lists of its function, beside its fields or names.
	listedBytes = 128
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
		f.call(call, vm.OpCall, results)
		return
	}
	if f.at(e); !f.proto.Variadic {
		f.refuse("cannot use '...' outside a vararg function")
	}
	f.emit(vm.OpArguments, f.free, results+1, 0)
	f.reserve(max(results, 0))
}

// pushAll pushes a list, and says whether only the run will tell its length.
func (f *function) pushAll(list []ast.Expr) (open bool) {
	for i, e := range list {
		if i == len(list)-1 && spreads(e) {
			f.spread(e, vm.All)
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
		f.emit(vm.OpNil, f.free, first+length-1, 0)
		f.reserve(missing)
	}
	f.free = first + length
	return first
}

func (f *function) call(e *ast.FuncCallExpr, op vm.Op, results int) {
	base, name := f.free, vm.Name{Kind: "method", Text: e.Method}
	if e.Func != nil {
		f.push(e.Func)
		name = f.nameOf(e.Func)
	} else {
		receiver := f.register(e.Receiver)
		f.line = f.file.nextMethodLine()
		f.emit(vm.OpMethod, base, receiver, f.constantOperand(f.file.text(e.Method)), f.nameOf(e.Receiver))
		f.replace(base, 2)
	}
	line := f.line
	count := 0
	if open := f.pushAll(e.Args); !open {
		count = f.free - base
	}
	f.line = line
	f.emit(op, base, count, results+1, name)
	f.replace(base, max(results, 0))
}

// replace follows an instruction that has left so many values in place of the temporaries from one on.
func (f *function) replace(base, count int) {
	f.free = base
	f.reserve(count)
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
	base := f.free
	for _, operand := range operands {
		f.push(operand)
	}
	f.file.Bytes += listedBytes + 32*len(names)
	f.proto.Concats = append(f.proto.Concats, names)
	f.emit(vm.OpConcat, base, len(f.proto.Concats)-1, 0)
	f.replace(base, 1)
}

func (f *function) closure(r int, e *ast.FunctionExpr) {
	f.proto.Inner = append(f.proto.Inner, newFunction(f.file, f).finish(e))
	f.emit(vm.OpClosure, r, len(f.proto.Inner)-1, 0)
}

func (f *function) constructor(e *ast.TableExpr) {
	batch, base := vm.Batch{First: 1}, f.free
	for _, field := range e.Fields {
		batch.Keyed += flag(field.Key != nil)
	}
	for fields := e.Fields; len(fields) > 0 || !batch.Continues; batch.Continues = true {
		batch.Fields = nil
		listed := 0
		for room := true; room && len(fields) > 0; fields = fields[1:] {
			if batch.Open = len(fields) == 1 && fields[0].Key == nil && spreads(fields[0].Value); batch.Open {
				f.spread(fields[0].Value, vm.All)
				continue
			}
			batch.Fields = append(batch.Fields, f.field(fields[0]))
			listed += flag(fields[0].Key == nil)
			room = f.free-base < batchRegisters && f.free < crowdedRegisters
		}
		f.file.Bytes += listedBytes + 48*len(batch.Fields)
		f.proto.Batches = append(f.proto.Batches, batch)
		f.emit(vm.OpTable, base, len(f.proto.Batches)-1, 0)
		f.replace(base, 1)
		batch.First += listed
	}
}

// field pushes a field's value, after its key if that is no constant.
func (f *function) field(field *ast.Field) vm.Field {
	entry := vm.Field{Keyed: field.Key != nil}
	if entry.Keyed {
		if entry.Key, _ = f.literal(field.Key); entry.Key.IsNil() {
			f.push(field.Key)
		}
	}
	f.push(field.Value)
	return entry
}
