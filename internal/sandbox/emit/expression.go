package emit

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox/vm"
)

var arithmetic = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV, "^": lua.OP_POW}

// literal gives the value of a constant expression, or Go's nil.
func (f *function) literal(e ast.Expr) vm.Value {
	switch e := e.(type) {
	case *ast.NilExpr:
		return vm.Nil
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.StringExpr:
		return vm.String(e.Value)
	case *ast.NumberExpr:
		n, ok := vm.ParseNumber(e.Value)
		if !ok {
			f.at(e)
			f.refuse("malformed number near %s", components.Quote(e.Value))
		}
		return vm.Number(n)
	case *ast.UnaryMinusOpExpr:
		if _, ok := e.Expr.(*ast.NumberExpr); ok {
			return -f.literal(e.Expr).(vm.Number)
		}
	}
	return nil
}

// isNumber says whether an expression can give nothing else.
func isNumber(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.NumberExpr, *ast.UnaryLenOpExpr:
		return true
	case *ast.UnaryMinusOpExpr:
		return isNumber(e.Expr)
	}
	return false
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
	if v := f.literal(e); v != nil {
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
			f.emit(lua.OP_MOVE, r, top, 0)
		}
	}
	f.free = top
}

// direct compiles the expressions whose last instruction can write to any register.
func (f *function) direct(r int, e ast.Expr) bool {
	if v := f.literal(e); v != nil {
		f.emit(lua.OP_LOADK, r, f.constant(v), 0)
		return true
	}
	switch e := e.(type) {
	case *ast.IdentExpr:
		f.variable(r, e.Value)
	case *ast.AttrGetExpr:
		object, key := f.register(e.Object), f.operand(e.Key)
		f.at(e.Key)
		f.emit(lua.OP_GETTABLE, r, object, key, f.nameOf(e.Object))
	case *ast.ArithmeticOpExpr:
		op, native := arithmetic[e.Operator]
		if native {
			f.emit(op, r, f.operand(e.Lhs), f.operand(e.Rhs), f.nameOf(e.Lhs), f.nameOf(e.Rhs))
		}
		return native
	case *ast.UnaryMinusOpExpr:
		f.emit(lua.OP_UNM, r, f.register(e.Expr), 0, f.nameOf(e.Expr))
	case *ast.UnaryLenOpExpr:
		f.emit(lua.OP_LEN, r, f.register(e.Expr), 0, f.nameOf(e.Expr))
	case *ast.UnaryNotOpExpr:
		f.emit(lua.OP_NOT, r, f.register(e.Expr), 0)
	case *ast.RelationalOpExpr:
		holds := f.jumpIf(true, e)
		f.emit(lua.OP_LOADBOOL, r, 0, 1)
		f.land(holds...)
		f.emit(lua.OP_LOADBOOL, r, 1, 0)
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
	case *ast.ArithmeticOpExpr:
		f.callGate(vm.ModuloGate, []ast.Expr{e.Lhs, e.Rhs}, 1, f.nameOf(e.Lhs), f.nameOf(e.Rhs))
	case *ast.LogicalOpExpr:
		r := f.push(e.Lhs)
		f.emit(lua.OP_TEST, r, 0, flag(e.Operator == "or"))
		end := f.jump()
		f.free = r
		f.push(e.Rhs)
		f.land(end)
	case *ast.StringConcatOpExpr:
		f.concat(e)
	case *ast.TableExpr:
		f.constructor(e)
	case *ast.FunctionExpr:
		f.closure(e)
	default:
		f.refuse("this expression is not Lua 5.1")
	}
}

func (f *function) variable(r int, name string) {
	if l := f.findLocal(name); l >= 0 {
		f.emit(lua.OP_MOVE, r, l, 0)
	} else if u := f.findUpvalue(name); u >= 0 {
		f.emit(lua.OP_GETUPVAL, r, u, 0)
	} else {
		f.emit(lua.OP_GETTABLE, r, f.load(vm.Globals), f.constantOperand(vm.String(name)))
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
	if v := f.literal(e); v != nil && vm.Truthy(v) != wanted {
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
		f.emit(lua.OP_TEST, f.register(e), 0, flag(wanted))
	}
	return []int{f.jump()}
}

var orderGates = map[string]*vm.Function{
	"<": vm.LessGate, "<=": vm.AtMostGate, ">": vm.GreaterGate, ">=": vm.AtLeastGate,
}

func (f *function) compare(wanted bool, e *ast.RelationalOpExpr) {
	if gate, ordered := orderGates[e.Operator]; ordered {
		f.emit(lua.OP_TEST, f.callGate(gate, []ast.Expr{e.Lhs, e.Rhs}, 1), 0, flag(wanted))
		return
	}
	f.emit(lua.OP_EQ, flag(wanted == (e.Operator == "==")), f.operand(e.Lhs), f.operand(e.Rhs))
}
