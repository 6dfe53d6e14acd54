// Package loop is the tick: the one goroutine that owns the world, and the order in which it does things.
// It never waits for a disk, a socket or a compiler. Transports hand actions in through [Loop.Act] and [Loop.Do].
package loop

import (
	"context"
	"log/slog"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/agent"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/scripting"
	"github.com/throng/throng/internal/world"
)

const (
	// Period is the real time between passes.
	Period = time.Second / world.PassesPerSecond

	// The inbox has the least of these, and more while the other phases leave it.
	leastInboxBudget, mostInboxBudget = 15 * time.Millisecond, 28 * time.Millisecond

	inboxWork     = 2 * world.TickWork // counted, and not timed: much of it falls in later phases
	agentsBudget  = 5 * time.Millisecond
	systemsBudget = 25 * time.Millisecond
	// strideTicks is how many ticks are simulated between looks at the budget, at the higher speeds.
	strideTicks = 10
	// maxLag is how far the loop may fall behind and still catch up. Time beyond that is given up, so that an
	// overloaded world slows down and never spirals.
	maxLag = 4 * Period
)

// Loop runs a world.
type Loop struct {
	World *world.World
	Feed  *feed.Feed
	Link  Link // nil in a lone world; set before any transport opens

	Refusals Refusals

	machines *scripting.Machines
	agents   *agent.Agents
	log      *slog.Logger
	clock    func() time.Time
	// besidesInbox is about the most that the other phases have taken of late.
	besidesInbox time.Duration
	inbox
	meter
}

// New returns a loop that has not started. A test calls Pass; a server calls Run. Either calls Close.
func New(w *world.World, log *slog.Logger) *Loop {
	l := &Loop{World: w, Feed: feed.New(w), log: log, clock: w.Clock, inbox: newInbox(&w.Config)}
	l.machines, l.agents = scripting.New(w, l.rateLimits), agent.New(w, l.performFor)
	l.start(l.clock(), w)
	return l
}

// Pass is one run of the loop. While the disk is behind, walkers walk and watchers watch, but nothing new is taken on.
func (l *Loop) Pass() {
	w, behind := l.World, l.World.WriteBacklog()
	l.begin(l.clock())
	if !behind {
		l.serve(l.lapAt.Add(max(mostInboxBudget-l.besidesInbox, leastInboxBudget)))
	}
	l.lap(PhaseInbox, l.clock())
	servedAt := l.lapAt
	w.RunDue()
	l.lap(PhaseSchedule, l.clock())
	forgone := l.advance(l.lapAt.Add(systemsBudget))
	l.lap(PhaseSystems, l.clock())
	halted := behind || w.DiskLow() != nil || w.MemoryFull() != nil
	scriptsBudget := time.Duration(w.Config.Limits.LuaMillisecondsPerTick) * time.Millisecond
	if l.late() {
		scriptsBudget /= 3
	}
	l.machines.Run(unless(halted, scriptsBudget))
	l.lap(PhaseScripts, l.clock())
	l.agents.Run(unless(halted, agentsBudget))
	l.lap(PhaseAgents, l.clock())
	w.TendRegions()
	l.lap(PhaseRegions, l.clock())
	if !behind {
		w.Commit()
	}
	l.Feed.Publish(l.late)
	l.lap(PhasePublish, l.clock())
	l.besidesInbox = max(l.lapAt.Sub(servedAt), l.besidesInbox*7/8)
	if l.late() {
		l.strain(l.lapAt)
	}
	minds := Minds{QueuedThoughts: l.agents.Queued(), Model: l.agents.ModelCounts()}
	minds.Processes, minds.ScriptBytes, minds.QueuedScripts = l.machines.Census()
	l.end(w, minds, forgone)
}

// late reports whether this pass has taken so long that its later phases should do less.
func (l *Loop) late() bool { return l.clock().Sub(l.beganAt) > Period*2/3 }

func unless(halted bool, budget time.Duration) time.Duration {
	if halted {
		return 0
	}
	return budget
}

// advance simulates a pass's ticks, and returns how many of them there was no time for.
func (l *Loop) advance(deadline time.Time) (forgone components.Ticks) {
	for forgone = components.Ticks(l.World.Speed()); forgone > 0; {
		stride := min(forgone, strideTicks)
		l.World.Advance(stride)
		if forgone -= stride; forgone > 0 && l.clock().After(deadline) {
			break
		}
	}
	return forgone
}

// Run makes a pass every Period until the context ends.
func (l *Loop) Run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	var warnedAt time.Time
	var warnedOf components.Ticks
	for due := l.clock(); ; {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		l.Pass()
		now := l.clock()
		if due = due.Add(Period); now.Sub(due) > maxLag {
			l.forgo(components.Ticks(now.Sub(due)/Period) * components.Ticks(l.World.Speed()))
			due = now
		}
		if forgone := l.stats.ForgoneTicks; forgone > warnedOf && now.Sub(warnedAt) > statsWindow {
			l.log.Warn("the loop is overloaded, so the clock is running slow", "ticksForgone", int64(forgone-warnedOf))
			warnedAt, warnedOf = now, forgone
		}
		timer.Reset(due.Sub(now))
	}
}

// Close refuses the actions that are still queued and commits the rest. The caller then closes the store, which
// releases the last results.
func (l *Loop) Close() {
	l.shut()
	l.machines.Close()
	l.agents.Close()
	l.Feed.Close()
	l.World.Close()
}
