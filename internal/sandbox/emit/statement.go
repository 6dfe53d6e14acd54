package emit

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/throng/throng/internal/sandbox/vm"
)

func (f *function) statements(list []ast.Stmt) {
	for _, s := range list {
		f.at(s)
		f.statement(s)
		f.free = len(f.locals)
	}
}

func (f *function) block(list []ast.Stmt) {
	first := len(f.locals)
	f.statements(list)
	f.leave(first)
}

func (f *function) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		f.localAssign(s)
	case *ast.AssignStmt:
		f.assign(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		f.define(s)
	case *ast.FuncCallStmt:
		f.call(s.Expr.(*ast.FuncCallExpr), vm.OpCall, 0)
	case *ast.ReturnStmt:
		f.returns(s.Exprs)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.branch(s)
	case *ast.WhileStmt:
		f.loop(func() { f.while(s) })
	case *ast.RepeatStmt:
		f.loop(func() { f.repeat(s) })
	case *ast.NumberForStmt:
		f.loop(func() { f.numericFor(s) })
	case *ast.GenericForStmt:
		f.loop(func() { f.genericFor(s) })
	case *ast.BreakStmt:
		f.breaks()
	default:
		f.refuse("Lua 5.1 has no goto and no labels")
	}
}

func (f *function) localAssign(s *ast.LocalAssignStmt) {
	// The parser gives a last line only to `local function`, whose name is in scope in its body.
	if s.LastLine() != 0 {
		f.declare(s.Names...)
		f.push(s.Exprs[0])
		return
	}
	f.pushExactly(s.Exprs, len(s.Names))
	f.declare(s.Names...)
}

func (f *function) define(s *ast.FuncDefStmt) {
	target := s.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
		target.SetLine(f.file.nextMethodLine())
		s.Func.ParList.Names = append([]string{"self"}, s.Func.ParList.Names...)
	}
	f.assign([]ast.Expr{target}, []ast.Expr{s.Func})
}

// assign works out every table, key and value before it stores any, and then stores from the right as Lua does.
func (f *function) assign(targets, values []ast.Expr) {
	if len(targets) == 1 && len(values) == 1 {
		if r := f.localOf(targets[0]); r >= 0 {
			f.into(r, values[0])
			return
		}
		f.target(targets[0], false)(f.register(values[0]))
		return
	}
	stores := make([]func(value int), len(targets))
	for i, target := range targets {
		stores[i] = f.target(target, true)
	}
	first := f.pushExactly(values, len(targets))
	for i, store := range slices.Backward(stores) {
		store(first + i)
	}
}

// target works out a place, and gives what stores a register there. With others, which may assign to the locals
// that it uses, it copies them.
func (f *function) target(e ast.Expr, withOthers bool) (store func(value int)) {
	if field, ok := e.(*ast.AttrGetExpr); ok {
		var object, key int
		if withOthers {
			object, key = f.push(field.Object), f.push(field.Key)
		} else {
			object, key = f.register(field.Object), f.operand(field.Key)
		}
		return func(value int) {
			f.at(e)
			f.emit(vm.OpSet, object, key, value, f.nameOf(field.Object))
		}
	}
	name := e.(*ast.IdentExpr).Value
	return func(value int) {
		if r := f.findLocal(name); r >= 0 {
			f.emit(vm.OpMove, r, value, 0)
		} else if u := f.findUpvalue(name); u >= 0 {
			f.emit(vm.OpSetUpvalue, value, u, 0)
		} else {
			f.at(e)
			f.emit(vm.OpSetGlobal, value, f.constant(f.file.text(name)), 0)
		}
	}
}

func (f *function) returns(values []ast.Expr) {
	if len(values) == 1 {
		if !spreads(values[0]) {
			f.emit(vm.OpReturn, f.register(values[0]), 2, 0)
			return
		}
		if call, ok := values[0].(*ast.FuncCallExpr); ok {
			f.call(call, vm.OpTailCall, vm.All)
			return
		}
	}
	first := f.free
	if f.pushAll(values) {
		f.emit(vm.OpReturn, first, 0, 0)
	} else {
		f.emit(vm.OpReturn, first, len(values)+1, 0)
	}
}

func (f *function) branch(s *ast.IfStmt) {
	skips := f.jumpIf(false, s.Condition)
	f.block(s.Then)
	if len(s.Else) == 0 {
		f.land(skips...)
		return
	}
	end := f.jump()
	f.land(skips...)
	f.block(s.Else)
	f.land(end)
}

func (f *function) loop(body func()) {
	depth := len(f.loops)
	f.loops = append(f.loops, loop{locals: len(f.locals)})
	body()
	f.leave(f.loops[depth].locals)
	f.land(f.loops[depth].breaks...)
	f.loops = f.loops[:depth]
}

func (f *function) breaks() {
	if len(f.loops) == 0 {
		f.refuse("no loop to break")
	}
	inner := &f.loops[len(f.loops)-1]
	f.closeFrom(inner.locals)
	inner.breaks = append(inner.breaks, f.jump())
}

func (f *function) while(s *ast.WhileStmt) {
	start := f.here()
	exits := f.jumpIf(false, s.Condition)
	f.block(s.Stmts)
	f.at(s)
	f.aim(start, f.jump())
	f.land(exits...)
}

// repeat leaves its locals in scope for the condition, and for loop to close.
func (f *function) repeat(s *ast.RepeatStmt) {
	start, first := f.here(), len(f.locals)
	f.statements(s.Stmts)
	exits := f.jumpIf(true, s.Condition)
	f.closeFrom(first)
	f.aim(start, f.jump())
	f.land(exits...)
}

func (f *function) numericFor(s *ast.NumberForStmt) {
	if s.Step == nil {
		s.Step = &ast.NumberExpr{Value: "1"}
	}
	base := f.push(s.Init)
	f.push(s.Limit)
	f.push(s.Step)
	prepare := f.emit(vm.OpForEnter, base, 0, 0)
	f.forBody(s, []string{s.Name}, s.Stmts)
	f.land(prepare)
	f.aim(prepare+1, f.emit(vm.OpForNext, base, 0, 0))
}

func (f *function) genericFor(s *ast.GenericForStmt) {
	base := f.pushExactly(s.Exprs, 3)
	enter := f.jump()
	f.forBody(s, s.Names, s.Stmts)
	f.land(enter)
	f.at(s.Exprs[0])
	f.emit(vm.OpIterate, base, 0, len(s.Names))
	f.aim(enter+1, f.jump())
}

func (f *function) forBody(s ast.Stmt, names []string, body []ast.Stmt) {
	f.declare("(for)", "(for)", "(for)")
	first := f.reserve(len(names))
	f.declare(names...)
	f.statements(body)
	f.leave(first)
	f.at(s)
}
