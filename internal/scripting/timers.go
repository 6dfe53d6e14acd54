package scripting

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/world"
)

const (
	minPeriodSeconds = 0.001
	// neverTicks keeps any delay within the clock's range. It is over a million years.
	neverTicks = 1e15
)

// timer is a callback that is due at a tick. Beats are counted from its start, so that no error adds up.
type timer struct {
	process       *process // nil once it has been cancelled
	id            int
	callback      sandbox.Callback
	start, period float64 // in ticks; the period is zero if it rings once
}

// tickOf returns the first tick that is not before a moment, allowing for rounding in the moment.
func tickOf(moment float64) components.Ticks {
	return components.Ticks(math.Ceil(min(moment, neverTicks) - 1e-6))
}

// void says whether a timer will never ring.
func (t *timer) void() bool { return t.process == nil || !t.process.record.Alive() }

func (m *Machines) arm(t *timer, due components.Ticks) {
	m.timers.Add(due, t)
	m.timers.Weed((*timer).void)
}

// ringTimers is done once a pass, so no timer rings twice in one.
func (m *Machines) ringTimers() {
	// Taking them all first lets the CPU fetch several processes from memory at once.
	for t, ok := m.timers.Take(m.world.Now()); ok; t, ok = m.timers.Take(m.world.Now()) {
		m.due = append(m.due, t)
	}
	m.due = slices.DeleteFunc(m.due, (*timer).void)
	for _, t := range m.due {
		t.process.rung = append(t.process.rung, t)
		m.wake(t.process)
	}
	clear(m.due)
	m.due = m.due[:0]
}

// fire reports whether a timer that has rung has started a callback.
func (p *process) fire(t *timer) bool {
	switch {
	case t.process == nil:
		return false
	case t == p.sensing && !p.hears(string(world.EventSensed)):
		p.sensing, p.sensed = nil, nil
		return false
	case t == p.sensing:
		p.sense()
	default:
		p.state.StartCallback(t.callback)
	}
	if now := p.world.Now(); t.period > 0 {
		beats := math.Floor((float64(now)-t.start+1e-6)/t.period) + 1
		p.arm(t, max(now+1, tickOf(t.start+beats*t.period)))
	} else {
		p.disarm(t)
	}
	return p.state.Busy()
}

func (p *process) disarm(t *timer) {
	p.state.Release(t.callback)
	t.process, p.alarms = nil, slices.DeleteFunc(p.alarms, func(other *timer) bool { return other == t })
}

func scheduler(repeats bool) sandbox.Func[*process] {
	return func(p *process, call *sandbox.Call) (sandbox.Value, error) {
		seconds, isNumber := call.Arg(1).Number()
		switch limit := p.world.Config.Limits.MaxScheduledEventsPerScript; {
		case call.Arg(2).Kind() != sandbox.KindFunction:
			return nil, errors.New("schedule expects a function")
		case !isNumber || seconds < 0 || math.IsNaN(seconds) || math.IsInf(seconds, 0):
			return nil, errors.New("a delay must be a non-negative number of seconds")
		case len(p.alarms) >= limit:
			call.Also(sandbox.String(fmt.Sprintf("this script already has %d scheduled callbacks, which is the limit", limit)),
				sandbox.String("MaxScheduledEventsPerScript"))
			return nil, nil
		}
		p.lastID++
		t := &timer{process: p, id: p.lastID, callback: call.Hold(2), start: float64(p.world.Now())}
		delay := min(seconds, neverTicks) * components.TicksPerSecond
		if repeats {
			t.period = max(delay, minPeriodSeconds*components.TicksPerSecond)
			delay = t.period
		}
		p.alarms = append(p.alarms, t)
		p.arm(t, tickOf(t.start+delay))
		call.Charge(20)
		return sandbox.Number(t.id), nil
	}
}

func (p *process) cancel(call *sandbox.Call) (sandbox.Value, error) {
	id, _ := call.Arg(1).Int()
	i := slices.IndexFunc(p.alarms, func(t *timer) bool { return int64(t.id) == id })
	if i >= 0 {
		p.disarm(p.alarms[i])
	}
	return sandbox.Bool(i >= 0), nil
}
