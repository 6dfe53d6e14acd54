package vm

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// The library's debug calls cannot reach every value on the stack, and take time for each tail call. So this file,
// and no other, looks at three of its private fields. A test holds frame to the library's layout.

// frame mirrors the library's callFrame.
type frame struct {
	Idx                                                    int
	Fn                                                     *Function
	Parent                                                 *frame
	Pc, Base, LocalBase, ReturnBase, NArgs, NRet, TailCall int
}

// stack is a view of one interpreter's call frames and registers.
type stack struct {
	current   **frame
	registers *[]Value
	open      **link
}

// link mirrors the start of the library's Upvalue.
type link struct{ next *link }

func peek(l *lua.LState) stack {
	state := reflect.ValueOf(l).Elem()
	return stack{
		current:   (**frame)(state.FieldByName("currentFrame").Addr().UnsafePointer()),
		registers: (*[]Value)(state.FieldByName("reg").Elem().FieldByName("array").Addr().UnsafePointer()),
		open:      (**link)(state.FieldByName("uvcache").Addr().UnsafePointer()),
	}
}

// countOpen gives the length of the interpreter's list of open upvalues.
func (s stack) countOpen() (count int) {
	for l := *s.open; l != nil; l = l.next {
		count++
	}
	return count
}

// forget clears the frames that calls have left behind, given the lowest, so that an idle thread retains nothing.
func (s stack) forget(lowest *frame) {
	frames := unsafe.Slice(lowest, MaxCallDepth)
	for i := 0; i < len(frames) && frames[i].Fn != nil; i++ {
		frames[i].Fn = nil
	}
	clear(*s.registers)
}

// address tells strings apart without reading them.
func address(s String) *byte { return unsafe.StringData(string(s)) }
