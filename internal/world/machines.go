package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/wire"
)

// The bounds on what is kept of scripts' output, and on who is sent it.
const (
	MaxOutputLines          = 200
	MaxOutputLineBytes      = 1024
	MaxOutputBytesPerPlayer = 4 << 20
	maxReadersPerMachine    = 16
)

// Machine is a thing's computer, while the thing is in memory. Only its files are stored.
type Machine struct {
	ID     components.EntityID
	Entity ecs.Entity
	Disk   *disk.Disk // changed through [World.EditDisk]
	Output []wire.Line
	Ended  []wire.Process // the last few, oldest first
	// Lost is those of its followers that have been looked for in the store, and are gone.
	Lost map[components.EntityID]bool

	owner        components.OwnerID
	owningPlayer components.PlayerID
	outputBytes  int
	showing      bool // it is in computing.showing
	readers      []components.PlayerID
	unwritten    map[disk.Path]bool
	consents     map[components.OwnerID]*Consent
}

// machines is the machines that have been touched since their things came into memory.
type machines struct {
	byEntity  map[ecs.Entity]*Machine
	unwritten []*Machine
	printed   map[components.PlayerID]int        // bytes
	showing   map[components.PlayerID][]*Machine // that have Output or Ended, earliest first
}

func newComputing() machines {
	return machines{
		byEntity: map[ecs.Entity]*Machine{}, printed: map[components.PlayerID]int{},
		showing: map[components.PlayerID][]*Machine{},
	}
}

// Machine returns a thing's computer, or nil if it has none.
func (w *World) Machine(e ecs.Entity) *Machine {
	if m := w.machines.byEntity[e]; m != nil || w.Computers.Get(e) == nil {
		return m
	}
	who := w.Identities.Get(e)
	var base *disk.Base
	if d, built := w.Designs.Get(who.BlueprintID); built {
		base = d.Disk()
	}
	w.machines.byEntity[e] = &Machine{
		ID: who.ID, Entity: e, Disk: disk.New(base), owner: who.Owner, owningPlayer: w.OwningPlayer(who.Owner),
	}
	return w.machines.byEntity[e]
}

// Lose notes that a follower is gone.
func (m *Machine) Lose(follower components.EntityID) {
	if m.Lost == nil {
		m.Lost = map[components.EntityID]bool{}
	}
	m.Lost[follower] = true
}

// DiskUsed returns the bytes that have been written on all that a player and their agents own.
func (w *World) DiskUsed(player components.PlayerID) int { return w.writes.written.counts[player] }

func (w *World) chargeDisk(m *Machine, bytes int) {
	charge(&w.writes.written, m.owningPlayer, m.owner, bytes)
}

// EditDisk changes a machine's files. It returns the bytes that this adds to the next commit.
func (w *World) EditDisk(m *Machine, edit disk.Edit) (bytes int) {
	w.chargeDisk(m, m.Disk.Growth(edit))
	if m.unwritten == nil {
		m.unwritten, w.machines.unwritten = map[disk.Path]bool{}, append(w.machines.unwritten, m)
	}
	for path, entry := range edit {
		if bytes += len(path) + len(entry.Text); m.unwritten[path] {
			bytes -= len(path) + min(len(entry.Text), len(m.Disk.At(path).Text))
		}
		m.unwritten[path] = true
	}
	rows := m.Disk.Rows()
	m.Disk.Apply(edit)
	w.Charge(m.Entity, (m.Disk.Rows()-rows)*FileWeight)
	if a := w.Embodied(m.Entity); a != nil && !a.IsModel() && edit[BrainPath].Kind == disk.File {
		w.Agents.ClearFailures(a)
		w.WakeAgent(a, components.TriggerReprogrammed)
	}
	return bytes
}

func (w *World) writeFiles() {
	for _, m := range w.machines.unwritten {
		for path := range m.unwritten {
			if key, row := fileRows.key(m.ID[:], []byte(path)), m.Disk.Row(path); row != nil {
				w.writes.batch.Set(key, row)
			} else {
				w.writes.batch.Delete(key)
			}
		}
		m.unwritten = nil
	}
	clear(w.machines.unwritten)
	w.machines.unwritten = w.machines.unwritten[:0]
}

// readFiles runs on a worker.
func (w *World) readFiles(id components.EntityID) (files disk.Edit, err error) {
	prefix, files := fileRows.key(id[:]), disk.Edit{}
	return files, w.store.Scan(prefix, func(key, row []byte) error {
		if len(row) == 0 {
			return fmt.Errorf("row %x is empty", key)
		}
		files.Restore(disk.Path(key[len(prefix):]), row)
		return nil
	})
}

// demolishMachine ends all that runs on a thing that is being destroyed, and deletes its files.
func (w *World) demolishMachine(e ecs.Entity) {
	m := w.machines.byEntity[e]
	if m == nil {
		return
	}
	w.shutDown(m)
	w.chargeDisk(m, -m.Disk.Stored())
	for _, path := range m.Disk.Rowed() {
		w.writes.batch.Delete(fileRows.key(m.ID[:], []byte(path)))
	}
	for path := range m.unwritten {
		w.writes.batch.Delete(fileRows.key(m.ID[:], []byte(path)))
	}
	m.unwritten = nil
}

// shutDown ends a machine's processes and all that it had to do with anybody.
func (w *World) shutDown(m *Machine) {
	for _, p := range slices.Clone(w.Processes.running[m.ID]) {
		w.EndProcess(p, components.ProcessStopped, components.ScriptNone, "")
	}
	w.withdraw(m.ID, func(*Prompt) bool { return true })
	w.dropOutput(m)
	m.readers, m.consents, m.Lost = nil, nil, nil
}

// rehome gives a thing's machine to another owner, with its files.
func (w *World) rehome(e ecs.Entity, to components.OwnerID) {
	if m := w.Machine(e); m != nil {
		w.shutDown(m)
		w.chargeDisk(m, -m.Disk.Stored())
		m.owner, m.owningPlayer = to, w.OwningPlayer(to)
		w.chargeDisk(m, m.Disk.Stored())
	}
}

func (w *World) forgetMachine(e ecs.Entity) {
	if m := w.machines.byEntity[e]; m != nil {
		w.dropOutput(m)
		delete(w.machines.byEntity, e)
	}
}

// keepOutput notes that a machine has output or ended processes to show. Of one player's machines, at most two for each
// process that they may run do: the one that began earliest and now runs nothing makes way.
func (w *World) keepOutput(m *Machine) {
	if m.showing {
		return
	}
	if kept := w.machines.showing[m.owningPlayer]; len(kept) >= 2*w.Config.Limits.MaxLuaProcessesPerPlayer {
		idle := func(other *Machine) bool {
			return w.Processes.running[other.ID] == nil && w.Embodied(other.Entity) == nil
		}
		if at := slices.IndexFunc(kept, idle); at >= 0 {
			w.dropOutput(kept[at])
		}
	}
	m.showing, w.machines.showing[m.owningPlayer] = true, append(w.machines.showing[m.owningPlayer], m)
}

func (w *World) dropOutput(m *Machine) {
	if m.showing {
		unlist(w.machines.showing, m.owningPlayer, m)
		w.machines.printed[m.owningPlayer] -= m.outputBytes
		m.Output, m.Ended, m.outputBytes, m.showing = nil, nil, 0, false
	}
}

// Follow has a machine's output sent to a player for as long as they are here and may program it.
func (m *Machine) Follow(player components.PlayerID) {
	m.readers = append(slices.DeleteFunc(m.readers, func(other components.PlayerID) bool {
		return other == player
	}), player)
	m.readers = m.readers[max(0, len(m.readers)-maxReadersPerMachine):]
}

// Print adds a line to a machine's output, and returns the bytes that it has sent to readers.
func (w *World) Print(m *Machine, line wire.Line) (sent int) {
	if len(line.Text) > MaxOutputLineBytes {
		line.Text = strings.ToValidUTF8(line.Text[:MaxOutputLineBytes], "") + "…"
	}
	w.keepOutput(m)
	const overhead = 64
	size := len(line.Text) + overhead
	for len(m.Output) >= MaxOutputLines ||
		len(m.Output) > 0 && w.machines.printed[m.owningPlayer]+size > MaxOutputBytesPerPlayer {
		dropped := len(m.Output[0].Text) + overhead
		m.Output[0], m.Output = wire.Line{}, m.Output[1:]
		m.outputBytes, w.machines.printed[m.owningPlayer] = m.outputBytes-dropped, w.machines.printed[m.owningPlayer]-dropped
	}
	m.Output, m.outputBytes, w.machines.printed[m.owningPlayer] = append(m.Output, line), m.outputBytes+size,
		w.machines.printed[m.owningPlayer]+size
	m.readers = slices.DeleteFunc(m.readers, func(player components.PlayerID) bool {
		rights := w.RightsOf(components.PlayerOwner(player), m.Entity)
		return w.bodies.present[player] == nil || !rights.Has(components.PermitProgram)
	})
	if len(m.readers) > 0 {
		w.Announce(Notice{Message: &wire.ScriptOutput{Entity: m.ID, Line: line}, Players: slices.Clone(m.readers)})
	}
	return size * len(m.readers)
}
