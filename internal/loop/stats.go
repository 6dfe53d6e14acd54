package loop

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/agent"
	"github.com/throng/throng/internal/world"
)

// Phase is a part of a pass.
type Phase int

// The phases, in order.
const (
	PhaseInbox Phase = iota
	PhaseSchedule
	PhaseSystems
	PhaseScripts
	PhaseAgents
	PhaseRegions
	PhasePublish
	phases
)

func (p Phase) String() string {
	return [phases]string{"inbox", "schedule", "systems", "scripts", "agents", "regions", "publish"}[p]
}

// statsWindow is the time over which percentiles are taken.
const statsWindow = 10 * time.Second

// Stats is how the loop is doing. Counts and sums run from its start.
type Stats struct {
	world.Census
	Ticks         components.Ticks
	Speed         components.SimulationSpeed
	LastPassAt    time.Time
	Passes        int64
	LatePasses    int64            // took longer than Period
	ForgoneTicks  components.Ticks // by which overload has slowed the clock
	PhaseTime     [phases]time.Duration
	P50, P99, Max time.Duration // of a pass, over the last 10 s

	Minds

	Succeeded, Refused int64 // actions
	Queued, Watchers   int
}

// Minds counts what scripts and agents hold and wait for.
type Minds struct {
	Processes, ScriptBytes, QueuedScripts, QueuedThoughts int

	Model agent.ModelCounts
}

// meter times passes. The loop's goroutine writes it, under the lock.
type meter struct {
	mu      sync.Mutex
	stats   Stats
	recent  [statsWindow / Period]time.Duration
	laps    [phases]time.Duration
	beganAt time.Time
	lapAt   time.Time

	ticks, speed       atomic.Int64
	succeeded, refused atomic.Int64
}

func (m *meter) start(now time.Time, w *world.World) {
	m.lapAt = now
	m.note(w)
}

func (m *meter) begin(now time.Time) { m.beganAt, m.lapAt = now, now }

func (m *meter) lap(phase Phase, now time.Time) { m.laps[phase], m.lapAt = now.Sub(m.lapAt), now }

func (m *meter) end(w *world.World, minds Minds, forgone components.Ticks) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s, took := &m.stats, m.lapAt.Sub(m.beganAt)
	m.recent[s.Passes%int64(len(m.recent))] = took
	s.Passes++
	s.Minds = minds
	s.ForgoneTicks += forgone
	if took > Period {
		s.LatePasses++
	}
	for phase, lap := range m.laps {
		s.PhaseTime[phase] += lap
	}
	m.note(w)
}

func (m *meter) note(w *world.World) {
	m.stats.Census, m.stats.Ticks, m.stats.Speed, m.stats.LastPassAt = w.Census(), w.Now(), w.Speed(), m.lapAt
	m.ticks.Store(int64(w.Now()))
	m.speed.Store(int64(w.Speed()))
}

func (m *meter) forgo(ticks components.Ticks) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stats.ForgoneTicks += ticks
}

// Now returns the simulated time at the end of the last pass. It is safe on any goroutine.
func (l *Loop) Now() components.Ticks { return components.Ticks(l.ticks.Load()) }

// WallTime reads the clock by which rates are measured. It is safe on any goroutine.
func (l *Loop) WallTime() time.Time { return l.clock() }

// Speed returns the world's speed at the end of the last pass. It is safe on any goroutine.
func (l *Loop) Speed() components.SimulationSpeed { return components.SimulationSpeed(l.speed.Load()) }

// Stats is safe on any goroutine.
func (l *Loop) Stats() Stats {
	l.meter.mu.Lock()
	s, recent := l.stats, l.recent
	l.meter.mu.Unlock()
	if n := int(min(s.Passes, int64(len(recent)))); n > 0 {
		slices.Sort(recent[:n])
		s.P50, s.P99, s.Max = recent[(n-1)/2], recent[(n-1)*99/100], recent[n-1]
	}
	s.Succeeded, s.Refused, s.Watchers = l.succeeded.Load(), l.refused.Load(), l.Feed.Watchers()
	l.inbox.mu.Lock()
	defer l.inbox.mu.Unlock()
	s.Queued = l.queued
	return s
}
