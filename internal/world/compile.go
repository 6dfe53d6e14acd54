package world

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

type source struct {
	path disk.Path
	text string
}

// compiling is a file that a worker has been given. Its outcome is kept for a second.
type compiling struct {
	program *sandbox.Program
	err     error
}

// RefuseScript words a refusal that has a ScriptError.
func RefuseScript(kind components.ScriptError, code wire.Code, format string, figures ...any) error {
	refusal := wire.Refuse(code, format, figures...)
	refusal.ScriptError = kind
	return refusal
}

// CompileScript is the one way from a file to a program. It is for any goroutine but the world's.
func (w *World) CompileScript(path disk.Path, text string) (*sandbox.Program, error) {
	if limit := w.Config.Limits.MaxScriptSizeBytes; len(text) > limit {
		return nil, RefuseScript(components.ScriptTooLarge, wire.OverLimit,
			"A script of %d bytes is over MaxScriptSizeBytes (%d).", len(text), limit)
	}
	program, err := sandbox.Compile(string(path), text)
	if err != nil {
		return nil, RefuseScript(components.ScriptSyntax, wire.Invalid, "%.500v", err)
	}
	return program, nil
}

// Program returns a machine's file, compiled. Its error is a refusal, or [ErrWait] while a worker compiles it.
// If that has begun with this call, begun is the file's size.
func (w *World) Program(m *Machine, path disk.Path) (program *sandbox.Program, begun int, err error) {
	text, err := m.Disk.Read(path)
	if err != nil {
		return nil, 0, RefuseScript(components.ScriptNotFound, wire.NotFound, "%v", err)
	}
	if job := w.workers.compiles[source{path, text}]; job != nil {
		return job.program, 0, job.err
	}
	if program = sandbox.Cached(string(path), text); program != nil && len(text) <= w.Config.Limits.MaxScriptSizeBytes {
		return program, 0, nil
	}
	job := &compiling{err: ErrWait}
	w.workers.compiles[source{path, text}] = job
	w.workers.work(w.workers.compilers, func() func() {
		program, err := w.CompileScript(path, text)
		return func() {
			job.program, job.err = program, err
			w.chores.Add(w.pass+PassesPerSecond, func() { delete(w.workers.compiles, source{path, text}) })
		}
	})
	return nil, len(text), ErrWait
}

// ScriptLimits returns the bounds on a script in this world. It is safe on any goroutine.
func (w *World) ScriptLimits() sandbox.Limits {
	set := &w.Config.Limits
	limits := sandbox.LimitsFor(set.MaxLuaInstructionsPerExecution)
	limits.SliceInstructions, limits.RetainedBytes = set.LuaInstructionSlice, set.MaxLuaMemoryBytes
	if w.workers.inline {
		limits.SliceTime = time.Hour
	}
	return limits
}
