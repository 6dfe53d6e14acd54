package emit

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox/vm"
)

var arithmetic = map[string]vm.Op{
	"+": vm.OpAdd, "-": vm.OpSubtract, "*": vm.OpMultiply, "/": vm.OpDivide, "%": vm.OpModulo, "^": vm.OpPower,
}

// literal gives the value of a constant expression.
func (f *function) literal(e ast.Expr) (v vm.Value, ok bool) {
	switch e := e.(type) {
	case *ast.NilExpr:
		return vm.Nil, true
	case *ast.TrueExpr:
		return vm.Bool(true), true
	case *ast.FalseExpr:
		return vm.Bool(false), true
	case *ast.StringExpr:
		return f.file.text(e.Value), true
	case *ast.NumberExpr:
		return vm.Number(f.number(e)), true
	case *ast.UnaryMinusOpExpr:
		if number, ok := e.Expr.(*ast.NumberExpr); ok {
			return vm.Number(-f.number(number)), true
		}
	}
	return vm.Nil, false
}

func (f *function) number(e *ast.NumberExpr) float64 {
	n, ok := vm.ParseNumber(e.Value)
	if !ok {
		f.at(e)
		f.refuse("malformed number near %s", components.Quote(e.Value))
	}
	return n
}

func (f *function) localOf(e ast.Expr) int {
	if name, ok := e.(*ast.IdentExpr); ok {
		return f.findLocal(name.Value)
	}
	return -1
}

// nameOf is what an error calls an expression.
func (f *function) nameOf(e ast.Expr) vm.Name {
	switch e := e.(type) {
	case *ast.IdentExpr:
		if f.findLocal(e.Value) >= 0 {
			return vm.Name{Kind: "local", Text: e.Value}
		} else if f.findUpvalue(e.Value) >= 0 {
			return vm.Name{Kind: "upvalue", Text: e.Value}
		}
		return vm.Name{Kind: "global", Text: e.Value}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return vm.Name{Kind: "field", Text: key.Value}
		}
		return vm.Name{Kind: "field", Text: "?"}
	}
	return vm.Name{}
}

// register gives a register that holds the value: a local's own, or a new one.
func (f *function) register(e ast.Expr) int {
	if r := f.localOf(e); r >= 0 {
		return r
	}
	return f.push(e)
}

// operand is register, or a constant.
func (f *function) operand(e ast.Expr) int {
	f.at(e)
	if v, ok := f.literal(e); ok {
		return f.constantOperand(v)
	}
	return f.register(e)
}

// push puts one value in a new register.
func (f *function) push(e ast.Expr) int {
	r := f.free
	f.into(r, e)
	f.reserve(1)
	return r
}

// into puts one value in a local's register or the first free one. It writes there last, and takes no register.
func (f *function) into(r int, e ast.Expr) {
	top := f.free
	f.at(e)
	if !f.direct(r, e) {
		if f.stacked(e); r != top {
			f.emit(vm.OpMove, r, top, 0)
		}
	}
	f.free = top
}

// direct compiles the expressions whose last instruction can write to any register.
func (f *function) direct(r int, e ast.Expr) bool {
	if v, ok := f.literal(e); ok {
		f.emit(vm.OpConstant, r, f.constant(v), 0)
		return true
	}
	switch e := e.(type) {
	case *ast.IdentExpr:
		f.variable(r, e.Value)
	case *ast.AttrGetExpr:
		object, key := f.register(e.Object), f.operand(e.Key)
		f.at(e.Key)
		f.emit(vm.OpGet, r, object, key, f.nameOf(e.Object))
	case *ast.ArithmeticOpExpr:
		f.emit(arithmetic[e.Operator], r, f.operand(e.Lhs), f.operand(e.Rhs), f.nameOf(e.Lhs), f.nameOf(e.Rhs))
	case *ast.FunctionExpr:
		f.closure(r, e)
	case *ast.UnaryMinusOpExpr:
		f.emit(vm.OpNegate, r, f.register(e.Expr), 0, f.nameOf(e.Expr))
	case *ast.UnaryLenOpExpr:
		f.emit(vm.OpLength, r, f.register(e.Expr), 0, f.nameOf(e.Expr))
	case *ast.UnaryNotOpExpr:
		f.emit(vm.OpNot, r, f.register(e.Expr), 0)
	case *ast.RelationalOpExpr:
		holds := f.jumpIf(true, e)
		f.emit(vm.OpBool, r, 0, 1)
		f.land(holds...)
		f.emit(vm.OpBool, r, 1, 0)
	default:
		return false
	}
	return true
}

// stacked compiles the others, whose value comes in the first free register.
func (f *function) stacked(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		f.spread(e, 1)
	case *ast.LogicalOpExpr:
		r := f.push(e.Lhs)
		f.emit(vm.OpTest, r, 0, flag(e.Operator == "or"))
		end := f.jump()
		f.free = r
		f.push(e.Rhs)
		f.land(end)
	case *ast.StringConcatOpExpr:
		f.concat(e)
	case *ast.TableExpr:
		f.constructor(e)
	default:
		f.refuse("this expression is not Lua 5.1")
	}
}

func (f *function) variable(r int, name string) {
	if l := f.findLocal(name); l >= 0 {
		f.emit(vm.OpMove, r, l, 0)
	} else if u := f.findUpvalue(name); u >= 0 {
		f.emit(vm.OpGetUpvalue, r, u, 0)
	} else {
		f.emit(vm.OpGetGlobal, r, f.constant(f.file.text(name)), 0)
	}
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// jumpIf gives the jumps that are taken when a condition's truth is as wanted. Otherwise the code goes on.
func (f *function) jumpIf(wanted bool, e ast.Expr) []int {
	defer func(top int) { f.free = top }(f.free)
	f.at(e)
	if v, ok := f.literal(e); ok && v.Truthy() != wanted {
		return nil
	}
	switch e := e.(type) {
	case *ast.UnaryNotOpExpr:
		return f.jumpIf(!wanted, e.Expr)
	case *ast.LogicalOpExpr:
		decisive := e.Operator == "or"
		early := f.jumpIf(decisive, e.Lhs)
		late := f.jumpIf(wanted, e.Rhs)
		if decisive == wanted {
			return append(early, late...)
		}
		f.land(early...)
		return late
	case *ast.RelationalOpExpr:
		f.compare(wanted, e)
	default:
		f.emit(vm.OpTest, f.register(e), 0, flag(wanted))
	}
	return []int{f.jump()}
}

// comparisons say how each operator is made of the three tests.
var comparisons = map[string]struct {
	op               vm.Op
	negated, swapped bool
}{
	"==": {op: vm.OpEqual}, "~=": {op: vm.OpEqual, negated: true},
	"<": {op: vm.OpLess}, ">": {op: vm.OpLess, swapped: true},
	"<=": {op: vm.OpAtMost}, ">=": {op: vm.OpAtMost, swapped: true},
}

func (f *function) compare(wanted bool, e *ast.RelationalOpExpr) {
	test, left, right := comparisons[e.Operator], f.operand(e.Lhs), f.operand(e.Rhs)
	if test.swapped {
		left, right = right, left
	}
	f.emit(test.op, flag(wanted != test.negated), left, right)
}
