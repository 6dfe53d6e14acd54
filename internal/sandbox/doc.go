// Package sandbox runs strangers' Lua 5.1 within limits of instructions and memory. It knows nothing of the
// world or the tick, and never touches the host's files. docs/sandbox.md has the limits and the method.
//
//   - [Compile] makes a [Program], off the tick.
//   - [NewHost] defines once what scripts may call: tables of [Func], print, require and json.
//   - [Host.NewState] makes the memory of one process or brain. A [State] has one execution at a time:
//     [State.Start], [State.StartCallback] or [State.StartGlobal] readies it, and [State.Step] runs a slice of it.
//   - [Call] gives a host function its arguments, and takes its charges and holds.
//   - [Call.Sleep] sets an execution aside, so that others may run, until [State.Wake].
//   - [Value] is plain data on Go's side, with [EncodeJSON] and [DecodeJSON]. [Ref] looks into a script's own data.
//   - [ParsePath] checks the path of a machine's file.
//
// Compile and a Host are safe for concurrent use. A State is for one goroutine at a time. Scripts and host functions
// run on another goroutine, but only while the caller of Step waits, so they may touch whatever that caller owns.
package sandbox
