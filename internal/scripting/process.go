package scripting

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// assuredBytes is what a process may hold however much its neighbours have taken, so that they cannot starve it.
const assuredBytes = 32 << 10

// process is a record's Lua state and what it waits for.
type process struct {
	*Machines
	record *world.Process
	tenant *tenant
	queued bool // in its tenant's line, or resting

	// These are nil until its machine is in memory and its file is compiled.
	machine *world.Machine
	api     *action.ScriptAPI
	state   *sandbox.State

	retained int
	granted  int         // the bytes that it could hold when its owner last had room
	unheard  *publicLine // nil unless it is among those listening
	settled  bool        // its top level has returned or slept
	changing bool        // it is in a call that changes the world
	// fetchingSince is the pass in which a call began to wait for followers to come into memory, or zero.
	fetchingSince world.Passes
	agenda
}

// turn runs a process for up to a slice, and returns the instructions that it took.
func (p *process) turn() (instructions int) {
	defer func() {
		// A fault in the interpreter is one script's. One in the middle of a change must end the server uncommitted.
		if cause := recover(); cause != nil {
			if p.changing {
				panic(cause)
			}
			p.world.Log().Error("a script met a fault of the server's", "cause", cause, "stack", string(debug.Stack()))
			p.fail(components.ScriptRuntime, "The server met a fault of its own while running this.")
		}
	}()
	w := p.world
	p.catchUp()
	if p.tenant.owe(0, w.Pass()) > WriteBurstBytes || w.Silenced(p.record.OwningPlayer) || p.state == nil && !p.boot() ||
		!w.Powered(p.machine.Entity) {
		if p.record.Alive() {
			p.record.State = components.ProcessWaiting
			p.rest(p)
		}
		return 0
	}
	began := w.Work()
	for instructions < w.Config.Limits.LuaInstructionSlice && w.Work()-began < turnWork &&
		(p.state.Busy() || p.startNext()) {
		p.allow()
		outcome := p.state.Step()
		instructions += outcome.Instructions + stepInstructions
		p.account(p.state.Retained())
		if outcome.Status == sandbox.Failed {
			p.fail(outcome.Kind, outcome.Message)
			return instructions
		}
		if outcome.Status == sandbox.Parked {
			break
		}
		p.settled = true
	}
	// A sleeper that has had its line often waits for the next at once, so it leaves the audience only now.
	if p.unheard != nil && !p.state.Busy() {
		p.attend()
	}
	instructions, p.sensingCost = instructions+p.sensingCost, 0
	p.record.State = components.ProcessWaiting
	switch {
	case p.state.Busy():
		p.record.State = components.ProcessRunning
		p.rest(p)
	case len(p.handlers)+len(p.alarms) == 0:
		w.EndProcess(p.record, components.ProcessFinished, components.ScriptNone, "")
	case p.pending():
		p.rest(p)
	}
	return instructions
}

// turnWork is how much of the world's work a turn may cause before its next callback must wait for another.
const turnWork = time.Millisecond

// stepInstructions is what beginning or resuming an execution counts as.
const stepInstructions = 100

// boot readies the top level of a process's file, and reports whether it could yet.
func (p *process) boot() bool {
	w, program := p.world, p.record.Program
	e, err := w.Find(p.record.Machine, nil)
	if refusal, refused := errors.AsType[*wire.Refusal](err); refused && refusal.Code == wire.NotFound {
		p.fail(components.ScriptNoComputer, refusal.Sentence)
	}
	if err != nil {
		return false
	}
	if p.machine = w.Machine(e); program == nil {
		if program, err = p.compile(p.record.Path); program == nil {
			if refusal, refused := errors.AsType[*wire.Refusal](err); refused {
				p.fail(refusal.ScriptError, refusal.Sentence)
			}
			return false
		}
	}
	if room, name, limit := p.headroom(); room <= 0 {
		p.fail(components.ScriptMemoryLimit, fmt.Sprintf("There is no room for another process within %s (%d).", name, limit))
		return false
	}
	limits := w.ScriptLimits()
	limits.RetainedBytes = min(limits.RetainedBytes, w.Computers.Get(e).MemoryBytes)
	p.record.Program, p.api, p.state = nil, action.NewScriptAPI(w, p.rateLimits, p.machine, p.record),
		p.host.NewState(p, limits, w.Random.Uint64())
	p.state.Start(program)
	p.account(p.state.Retained())
	return true
}

func (p *process) compile(path sandbox.Path) (*sandbox.Program, error) {
	const bytesPerSourceByte = 4
	program, begun, err := p.world.Program(p.machine, path)
	p.owe(begun * bytesPerSourceByte)
	return program, err
}

// headroom returns how much more memory a process's owner may take, and the limit that says so.
func (p *process) headroom() (bytes int, limitName string, limit int) {
	limits := &p.world.Config.Limits
	own, all := limits.MaxLuaMemoryBytesPerPlayer-p.tenant.memory, limits.MaxLuaMemoryBytesTotal-p.memory
	if own <= all {
		return own, "MaxLuaMemoryBytesPerPlayer", limits.MaxLuaMemoryBytesPerPlayer
	}
	return all, "MaxLuaMemoryBytesTotal", limits.MaxLuaMemoryBytesTotal
}

// allow lets a process take what room its owner has. With none it may keep what it holds, but no more than there was
// last room for: retained counts garbage, and would raise the allowance at every slice.
func (p *process) allow() {
	room, name, limit := p.headroom()
	if room > 0 {
		p.granted = p.retained + room
	}
	p.state.Allow(max(min(p.granted, p.retained+max(room, 0)), assuredBytes), name, limit)
}

func (p *process) account(retained int) {
	p.tenant.memory, p.memory = p.tenant.memory+retained-p.retained, p.memory+retained-p.retained
	p.retained = retained
}

func (p *process) owe(bytes int) { p.tenant.owe(bytes, p.world.Pass()) }

// touch charges for a thing's row, which is written and sent once in a pass however often it changes.
func (p *process) touch(e ecs.Entity) {
	const rowBytes, partBytes, followerBytes = 768, 128, 46
	if id := p.world.Identities.Get(e).ID; !p.touched[id] {
		p.touched[id] = true
		if p.owe(rowBytes); p.world.PartStates.Get(e) != nil {
			p.owe(partBytes * len(p.world.PartStates.Get(e).Parts))
		}
		if held := p.world.Ownerships.Get(e); held != nil {
			p.owe(followerBytes * len(held.Followers))
		}
	}
}

func (p *process) fail(kind components.ScriptError, message string) {
	if p.api != nil {
		p.api.Note(wire.Failed, p.machine.Entity, "")
		p.react(nil)
	}
	if p.record.Alive() {
		p.world.EndProcess(p.record, components.ProcessFailed, kind, message)
	}
	p.close() // now, so that its memory is there for the next in this pass
}

func (p *process) close() {
	if p.state != nil {
		p.state.Close()
	}
	for _, t := range p.alarms {
		t.drop()
	}
	p.account(0)
	p.agenda = agenda{}
}
