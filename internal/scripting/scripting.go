// Package scripting runs the processes that the world has records of. It belongs to the world's goroutine, and changes
// the world only through [action.ScriptAPI].
//
// Time is shared by player: whoever has had least goes next, one process at a time, and no process gets more than a
// slice in a pass. So a player with many runaways delays only their own scripts.
package scripting

import (
	"container/heap"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/world"
)

const (
	// A player's scripts may add WriteBytesPerTick to what is stored and sent, and run up WriteBurstBytes before they
	// are made to wait.
	WriteBytesPerTick = 16 << 10
	WriteBurstBytes   = 256 << 10

	// instructionTime is the least that an instruction counts as, so that a clock that stands still shares fairly too.
	// It is about what the fastest take: at more, a pass would end with time to spare.
	instructionTime = 4 * time.Nanosecond
	// slowInstructionTime is the most, or a pause of the whole server would be held against whoever was running.
	slowInstructionTime = time.Microsecond
	// idleCredit is how much unused time a player keeps, so that one whose timers all ring together goes before runaways.
	idleCredit = 20 * time.Millisecond
)

// Machines is every running process.
type Machines struct {
	world      *world.World
	rateLimits *action.RateLimits
	host       *sandbox.Host[*process]

	processes map[*world.Process]*process
	tenants   map[components.PlayerID]*tenant
	turns     turns
	resting   []*process    // to be looked at again next pass
	floor     time.Duration // what the last to take a turn had had

	timers  schedule.Queue[components.Ticks, *timer]
	due     []*timer                     // empty but in ringTimers
	touched map[components.EntityID]bool // things that scripts have changed in this pass
	memory  int
	audience
}

// tenant is one player's share.
type tenant struct {
	ready     []*process
	spent     time.Duration
	memory    int
	debtBytes int // as of debtAt
	debtAt    world.Passes
}

// turns is a heap of the tenants that have a process ready.
type turns []*tenant

func (t turns) Len() int           { return len(t) }
func (t turns) Less(i, j int) bool { return t[i].spent < t[j].spent }
func (t turns) Swap(i, j int)      { t[i], t[j] = t[j], t[i] }
func (t *turns) Push(next any)     { *t = append(*t, next.(*tenant)) }
func (t *turns) Pop() any {
	*t = (*t)[:len(*t)-1]
	return nil
}

// New returns machines that start at the first Run.
func New(w *world.World, rateLimits *action.RateLimits) *Machines {
	return &Machines{
		world: w, rateLimits: rateLimits, host: sandbox.NewHost(libraryOf(w)), processes: map[*world.Process]*process{},
		tenants: map[components.PlayerID]*tenant{}, touched: map[components.EntityID]bool{},
		audience: audience{nextLine: new(publicLine)},
	}
}

// Run is the scripts' phase of a pass. With no budget it only takes in the news.
func (m *Machines) Run(budget time.Duration) {
	w := m.world
	clear(m.touched)
	opened := w.Clock()
	w.Processes.Drain(m.track)
	w.DrainSignals(m.deliver)
	m.ringTimers()
	budget -= min(w.Clock().Sub(opened), budget/2) // the news counts, but cannot stop every turn
	rested := m.resting
	m.resting = nil
	for _, p := range rested {
		p.queued = false
		m.wake(p)
	}
	for began := w.Clock(); len(m.turns) > 0 && budget > 0; {
		t := m.turns[0]
		p := t.ready[0]
		if t.ready[0], t.ready = nil, t.ready[1:]; len(t.ready) == 0 {
			heap.Pop(&m.turns)
		}
		waiting, instructions, worked := len(t.ready) > 0, 0, w.Work()
		if p.queued = false; p.record.Alive() {
			instructions = p.turn()
		}
		now := w.Clock()
		worked = w.Work() - worked // by the world, for its calls
		cost := max(now.Sub(began), time.Duration(instructions)*instructionTime+worked)
		m.floor, began, budget = t.spent, now, budget-cost
		cost = min(cost, time.Duration(instructions+stepInstructions)*slowInstructionTime+worked)
		p.record.Spent += cost
		// A turn wakes others only through rest, so the heap is as it was.
		if t.spent += cost; waiting {
			heap.Fix(&m.turns, 0)
		}
	}
	w.Processes.Drain(m.track)
}

// wake has a process take a turn in this pass, if there is time.
func (m *Machines) wake(p *process) {
	if p.queued || !p.record.Alive() {
		return
	}
	t := p.tenant
	if p.queued, t.ready = true, append(t.ready, p); len(t.ready) == 1 {
		t.spent = max(t.spent, m.floor-idleCredit)
		heap.Push(&m.turns, t)
	}
}

// rest has a process take a turn in the next pass.
func (m *Machines) rest(p *process) {
	if !p.queued {
		p.queued, m.resting = true, append(m.resting, p)
	}
}

// track follows a record that has begun or ended.
func (m *Machines) track(record *world.Process) {
	switch p := m.processes[record]; {
	case p == nil && record.Alive():
		t := m.tenants[record.OwningPlayer]
		if t == nil {
			t = new(tenant) // kept for good, or restarting a script would clear its owner's debts
			m.tenants[record.OwningPlayer] = t
		}
		p = &process{Machines: m, record: record, tenant: t}
		m.processes[record] = p
		m.wake(p)
	case p != nil && !record.Alive():
		delete(m.processes, record)
		p.listen(false)
		p.close()
	}
}

// owe adds to what a tenant has written, and returns how much of it is yet to be paid off.
func (t *tenant) owe(bytes int, pass world.Passes) int {
	t.debtBytes, t.debtAt = max(0, t.debtBytes-int(pass-t.debtAt)*WriteBytesPerTick)+bytes, pass
	return t.debtBytes
}

// Census returns how many processes are alive, about how many bytes they hold, and how many wait their turn.
func (m *Machines) Census() (processes, bytes, queued int) {
	for _, t := range m.turns {
		queued += len(t.ready)
	}
	return len(m.processes), m.memory, queued
}

// Close ends every execution. The records stay, so the processes start again with the world.
func (m *Machines) Close() {
	for _, p := range m.processes {
		p.close()
	}
	clear(m.processes)
	m.host.Close()
}
