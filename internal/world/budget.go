package world

import (
	"maps"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

// Work is counted as the time that it should take, from counts and with no clock. So what the world puts off is the
// same on every machine.
const (
	// TickWork is what walking, searching, falling and changes to the ground may take together between two ticks. Beyond
	// it, what can wait does.
	TickWork = 15 * time.Millisecond
	// WalkingWorkPerTick is one player's share for their walkers, who may get ahead of it by as much again.
	WalkingWorkPerTick = 1500 * time.Microsecond

	scanWork = 40 * time.Nanosecond // a look at one entity
	legWork  = time.Microsecond     // but for its sweeps

	posePartWork = 500 * time.Nanosecond
	// A row is encoded, sent and written to the log.
	rowWork, rowByteWork = 4 * time.Microsecond, 10 * time.Nanosecond
	// freeStrollWork is what a leg of one of the world's own walkers may take uncharged. The operator chose how many
	// there are, and somebody else what stands in their way.
	freeStrollWork = 20 * time.Microsecond
	// legsPerTick is about how many legs a share pays for, by which those that must wait are spread over later ticks.
	legsPerTick = 100
)

// budget is the work that has been done, and who owes for it.
type budget struct {
	worked time.Duration // but for the ground's
	start  time.Duration // Work when this tick's began, plus what has been free since
	debts  map[payer]*debt

	paying     payer
	payingFrom time.Duration
}

// payer is a player, or for the world's own walkers the chunk that they are in.
type payer struct {
	player components.PlayerID
	chunk  components.Chunk
}

type debt struct {
	owed    time.Duration
	at      components.Ticks
	waiting int // walkers that have been put off at that tick
}

// Work returns all the work that has been counted. What a call has cost is the difference that it makes.
func (w *World) Work() time.Duration { return w.budget.worked + w.Ground.Work() + w.Crowds.Work() }

// Spend counts work that the world does not count for itself, as a number of looks at an entity.
func (w *World) Spend(looks int) { w.budget.worked += time.Duration(looks) * scanWork }

func (w *World) renewBudget() { w.budget.start = w.Work() }

func (w *World) tickWork() time.Duration { return w.Work() - w.budget.start }

// rowCost returns the work of saving a thing.
func (w *World) rowCost(e ecs.Entity) time.Duration {
	return rowWork + rowByteWork*time.Duration(w.filings.Get(e).rowBytes)
}

func (w *World) debtOf(p payer) *debt {
	d := w.budget.debts[p]
	if d != nil && d.at != w.now {
		*d = debt{owed: max(0, d.owed-time.Duration(w.now-d.at)*WalkingWorkPerTick), at: w.now}
	}
	return d
}

func (w *World) forgetDebts() {
	maps.DeleteFunc(w.budget.debts, func(p payer, _ *debt) bool { return w.debtOf(p).owed == 0 })
}

// Delay keeps the second half of a tick's work for those who owe nothing.
func (w host) Delay(who components.OwnerID, chunk components.Chunk) components.Ticks {
	w.budget.paying, w.budget.payingFrom = payer{chunk: chunk}, w.Work()
	if !who.IsWorld() {
		w.budget.paying = payer{player: w.OwningPlayer(who)}
	}
	done := w.budget.payingFrom - w.budget.start
	if d := w.debtOf(w.budget.paying); d != nil &&
		(d.owed > 2*WalkingWorkPerTick || d.owed > WalkingWorkPerTick/10 && done > TickWork/2) {
		d.waiting++
		return components.Ticks(1 + d.waiting/legsPerTick)
	}
	if done > TickWork {
		return 1
	}
	return 0
}

func (w host) Attended() {
	w.budget.worked += legWork
	cost := w.Work() - w.budget.payingFrom
	if w.budget.paying.player.IsZero() {
		free := min(cost, freeStrollWork)
		w.budget.start, cost = w.budget.start+free, cost-free
	}
	if cost == 0 {
		return
	}
	if w.debtOf(w.budget.paying) == nil {
		w.budget.debts[w.budget.paying] = &debt{at: w.now}
	}
	w.budget.debts[w.budget.paying].owed += cost
}

func (w host) NewScout() *geom.Scout { return w.Ground.NewScout(freeStrollWork - legWork) }

func (w host) Free(chunk components.Chunk) bool { return w.budget.debts[payer{chunk: chunk}] == nil }

func (w host) Scanned(walkers int) { w.Spend(walkers) }

func (w host) Spent() bool { return w.tickWork() > TickWork }
