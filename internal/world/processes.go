package world

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

// maxEndedKept is how many ended processes a machine goes on listing.
const maxEndedKept = 8

// Process is the record of a run of a file. It is stored for as long as it is alive, and that is all that outlasts a
// restart. Package scripting does the running.
type Process struct {
	ID           int64 `json:"Id"`
	Machine      components.EntityID
	Path         disk.Path
	OwningPlayer components.PlayerID `json:"Steward"`
	Group        components.GroupID  `json:",omitzero"` // of players, if one owns the machine

	State components.LuaProcessState `json:"-"`
	Spent time.Duration              `json:"-"`
	// Settings is what it has declared, each with its default as its Value.
	Settings []wire.Setting `json:"-"`
	// Program is what was checked when it was started, and is nil after a restart.
	Program *sandbox.Program `json:"-"`
}

// Alive reports whether the process has yet to end.
func (p *Process) Alive() bool {
	return p.State == components.ProcessRunning || p.State == components.ProcessWaiting
}

func (p *Process) key() []byte {
	return processRows.key(binary.BigEndian.AppendUint64(nil, uint64(p.ID)))
}

// Processes is every process that is alive. Each list is oldest first.
type Processes struct {
	running     map[components.EntityID][]*Process
	runBy       map[components.PlayerID][]*Process
	lastProcess int64
	changed     []*Process // started or ended since the last drain
}

// On returns the processes that are alive on a machine. The caller must not keep the slice.
func (t *Processes) On(machine components.EntityID) []*Process { return t.running[machine] }

// OfPlayer is Running for all that a player and their agents own.
func (t *Processes) OfPlayer(player components.PlayerID) []*Process { return t.runBy[player] }

// StartProcess has a file run. The program may be nil.
func (w *World) StartProcess(m *Machine, path disk.Path, program *sandbox.Program) *Process {
	return w.launch(&Process{
		Machine: m.ID, Path: path, OwningPlayer: m.owningPlayer, Group: components.GroupID(tallyKey(m.owner)),
		Program: program,
	})
}

func (w *World) launch(p *Process) *Process {
	w.Processes.lastProcess++
	p.ID = w.Processes.lastProcess
	w.enlist(p)
	w.writes.batch.Set(p.key(), codec.Append(nil, p))
	w.writes.batch.Set(processCount.key(), strconv.AppendInt(nil, p.ID, 10))
	return p
}

func (w *World) enlist(p *Process) {
	p.State = components.ProcessWaiting
	w.Processes.running[p.Machine], w.Processes.runBy[p.OwningPlayer] = append(w.Processes.running[p.Machine], p),
		append(w.Processes.runBy[p.OwningPlayer], p)
	if w.Config.World.Scripts {
		w.Processes.changed = append(w.Processes.changed, p)
	}
}

// EndProcess ends a process that is alive. The message says why, if it failed.
func (w *World) EndProcess(p *Process, state components.LuaProcessState, kind components.ScriptError, message string) {
	p.State = state
	unlist(w.Processes.running, p.Machine, p)
	unlist(w.Processes.runBy, p.OwningPlayer, p)
	if w.writes.batch.Delete(p.key()); w.Config.World.Scripts {
		w.Processes.changed = append(w.Processes.changed, p)
	}
	if state != components.ProcessFinished {
		w.withdraw(p.Machine, func(prompt *Prompt) bool { return prompt.Process == p.ID })
	}
	e, inMemory := w.Lookup(p.Machine)
	if !inMemory {
		return
	}
	m := w.Machine(e)
	w.keepOutput(m)
	if state == components.ProcessFailed {
		w.Print(m, wire.Line{ProcessID: p.ID, Level: wire.LevelError, Text: message})
		message = m.Output[len(m.Output)-1].Text
		who := w.Identities.Get(e)
		// The history is public, and the message may hold anything that the script knew.
		w.Record(history.Event{
			Kind: components.EventScriptFailed, Actor: who.Owner, Subject: who.ID.String(),
			Position: components.Some(w.Position(e)),
			Summary:  fmt.Sprintf("A script of %s failed (%v).", components.Quote(who.Name), kind),
		})
	}
	m.Ended = append(m.Ended[max(0, len(m.Ended)+1-maxEndedKept):],
		wire.Process{ID: p.ID, Path: string(p.Path), State: state, ScriptError: kind, Error: message})
}

// unlist takes a value out of a key's list, and leaves no empty list behind.
func unlist[K, V comparable](lists map[K][]V, key K, value V) {
	if lists[key] = slices.DeleteFunc(lists[key], func(other V) bool { return other == value }); len(lists[key]) == 0 {
		delete(lists, key)
	}
}

// Drain reports each start and end of a process since the last call, in order.
func (t *Processes) Drain(visit func(*Process)) {
	for i := 0; i < len(t.changed); i++ { //nolint:intrange // a visit may add more
		visit(t.changed[i])
	}
	clear(t.changed)
	t.changed = t.changed[:0]
}

// MayScriptAt reports whether a process on a thing would leave a player within MaxScriptedRegionsPerPlayer.
func (w *World) MayScriptAt(player components.PlayerID, e ecs.Entity) bool {
	held := map[Region]bool{}
	for _, p := range w.Processes.runBy[player] {
		if other, inMemory := w.Lookup(p.Machine); inMemory {
			held[w.regionUnder(other)] = true
		}
	}
	return held[w.regionUnder(e)] || len(held) < w.Config.Limits.MaxScriptedRegionsPerPlayer
}

func (w *World) regionUnder(e ecs.Entity) Region {
	chunk, _ := w.Grid.ChunkOf(e)
	return w.regionOf(chunk)
}

// holdMachines keeps in memory the ground under live processes. Machines move, so the limit is held here too.
func (w *World) holdMachines() {
	var regions []Region
	var strays []*Process
	limit, held := w.Config.Limits.MaxScriptedRegionsPerPlayer, map[components.Chunk]bool{}
	for _, list := range w.Processes.runBy {
		regions = regions[:0]
		for _, p := range list {
			e, inMemory := w.Lookup(p.Machine)
			if !inMemory {
				continue
			}
			chunk, _ := w.Grid.ChunkOf(e)
			if at := w.regionOf(chunk); !slices.Contains(regions, at) {
				if len(regions) >= limit {
					strays = append(strays, p)
					continue
				}
				regions = append(regions, at)
			}
			if !held[chunk] {
				held[chunk] = true
				w.holdUnder(e)
			}
		}
	}
	slices.SortFunc(strays, func(a, b *Process) int { return cmp.Compare(a.ID, b.ID) })
	for _, p := range strays {
		w.EndProcess(p, components.ProcessFailed, components.ScriptTooManyProcesses,
			fmt.Sprintf("Its owner's processes are now in more regions than MaxScriptedRegionsPerPlayer (%d).", limit))
	}
}
