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

// timer is a callback or a sleeper that is due at a tick. Beats are counted from its start, so that no error adds up.
type timer struct {
	process       *process // nil once it has been cancelled
	id            int
	callback      sandbox.Callback
	sleeper       *sleeper // in place of an id and a callback
	start, period float64  // in ticks; the period is zero if it rings once
}

// tickOf returns the first tick that is not before a moment, allowing for rounding in the moment.
func tickOf(moment float64) components.Ticks {
	return components.Ticks(math.Ceil(min(moment, neverTicks) - 1e-6))
}

// void says whether a timer will never ring.
func (t *timer) void() bool { return t.process == nil || !t.process.record.Alive() }

// drop makes a timer void. It may stay in the queue for long, so it must keep no process or execution in memory.
func (t *timer) drop() { t.process, t.sleeper = nil, nil }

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

// fire reports whether a timer that has rung has started a callback or woken a sleeper.
func (p *process) fire(t *timer) bool {
	switch {
	case t.process == nil:
		return false
	case t.sleeper != nil:
		return p.timeUp(t)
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
	p.alarms = slices.DeleteFunc(p.alarms, func(other *timer) bool { return other == t })
	t.drop()
}

// delayArg reads seconds, and gives ticks.
func delayArg(call *sandbox.Call, i int) (float64, error) {
	seconds, isNumber := call.Arg(i).Number()
	if !isNumber || seconds < 0 || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return 0, errors.New("a delay must be a non-negative number of seconds")
	}
	return min(seconds, neverTicks) * components.TicksPerSecond, nil
}

// roomForTimer reports whether a process may have another timer. If not, it adds the refusal to a call's results.
func (p *process) roomForTimer(call *sandbox.Call) bool {
	limit := p.world.Config.Limits.MaxScheduledEventsPerScript
	if len(p.alarms) >= limit {
		call.Also(sandbox.String(fmt.Sprintf("this script already has %d scheduled callbacks, which is the limit", limit)),
			sandbox.String("MaxScheduledEventsPerScript"))
	}
	return len(p.alarms) < limit
}

func (p *process) addTimer(call *sandbox.Call, t *timer, delayTicks float64) {
	t.process, t.start = p, float64(p.world.Now())
	p.alarms = append(p.alarms, t)
	p.arm(t, tickOf(t.start+delayTicks))
	call.Charge(20)
}

func scheduler(repeats bool) sandbox.Func[*process] {
	return func(p *process, call *sandbox.Call) (sandbox.Value, error) {
		if call.Arg(2).Kind() != sandbox.KindFunction {
			return nil, errors.New("schedule expects a function")
		}
		delay, err := delayArg(call, 1)
		if err != nil || !p.roomForTimer(call) {
			return nil, err
		}
		p.lastID++
		t := &timer{id: p.lastID, callback: call.Hold(2)}
		if repeats {
			t.period = max(delay, minPeriodSeconds*components.TicksPerSecond)
			delay = t.period
		}
		p.addTimer(call, t, delay)
		return sandbox.Number(t.id), nil
	}
}

func (p *process) cancel(call *sandbox.Call) (sandbox.Value, error) {
	id, _ := call.Arg(1).Int()
	i := slices.IndexFunc(p.alarms, func(t *timer) bool { return t.sleeper == nil && int64(t.id) == id })
	if i >= 0 {
		p.disarm(p.alarms[i])
	}
	return sandbox.Bool(i >= 0), nil
}
