// Package vm runs Lua on gopher-lua's virtual machine, and meters it.
//
// The library supplies the instruction loop, call frames, closures and arithmetic on numbers. Whatever can take
// memory or more than constant time goes through a gate (gates.go), a Go function that charges for it. A script
// never holds one of the library's tables, so the loop finds the gates as metamethods of every type. Comparing
// strings for equality and moving lists of values have no gate, and are charged in instruction.go.
//
//   - [Heap] is what lasts between executions, and [Thread] runs one execution on it.
//   - meter.go counts instructions and bytes, and times slices; measure.go walks what is retained.
//   - errors.go and protect.go raise and catch errors. A limit is not an error: nothing catches it.
//   - [Table] is Lua's table, whose size is known and whose order repeats.
package vm

import lua "github.com/yuin/gopher-lua"

// The values of a script are nil, booleans, these, and *Table.
type (
	// Value is any of them. Lua's nil is [Nil], and never Go's.
	Value = lua.LValue
	// Number is a Lua number.
	Number = lua.LNumber
	// String is a Lua string. It shares its bytes with no longer one, so its length is what it retains.
	String = lua.LString
	// Bool is a Lua boolean.
	Bool = lua.LBool
	// Function is a closure or a builtin.
	Function = lua.LFunction
)

// Nil is Lua's nil.
var Nil = lua.LNil

// Truthy says whether a condition would take the value as true.
func Truthy(v Value) bool { return lua.LVAsBool(v) }

// TypeName is what Lua's type function answers.
func TypeName(v Value) string { return v.Type().String() }

func isNil(v Value) bool {
	_, is := v.(*lua.LNilType)
	return is
}
