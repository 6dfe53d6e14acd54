// Package vm runs the code that package emit makes, and meters it.
//
//   - [Value] is what a script handles, and [Table] is Lua's table, whose size is known and whose order repeats.
//   - [Heap] is what lasts between executions, and [Thread] runs one execution on it.
//   - instruction.go is the code. interpret.go runs each instruction's common case, which takes constant time and
//     no memory, and perform.go every other case. stack.go, call.go and closure.go keep the calls in progress.
//   - coroutine.go moves a [Coroutine]'s calls on and off that stack, and sleep.go sets a whole execution aside.
//   - meter.go counts instructions and bytes, and times slices; measure.go walks what is retained.
//   - errors.go and protect.go raise and catch errors. A limit is not an error: nothing catches it.
package vm
