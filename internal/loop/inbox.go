package loop

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime/debug"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The bounds on actions that wait for the tick.
const (
	maxQueuedPerCaller = 4096
	maxQueued          = 1 << 16
)

// Reply takes an action's result, once, on any goroutine. It must not block.
// A result that follows a change is not released until the change is on disk.
type Reply func(wire.Result)

const (
	// An action puts its caller back in the line by the time in which BusySharePercent pays for it, up to maxLineLag.
	// While the loop is strained, a caller who is further back than heavyLag waits, and may queue nothing more.
	heavyLag   = 3 * time.Second
	maxLineLag = 2 * heavyLag
	// maxGroupLag is the most for one action on a group, so that even the largest can be taken back or corrected at
	// once. A caller who keeps on still waits about as long between two.
	maxGroupLag = heavyLag - 500*time.Millisecond
	// strainTime is how long the loop counts as strained after a late pass.
	strainTime = 10 * time.Second
)

// inbox is the actions that wait, in a queue for each caller. Callers take turns, an action at a time, and whoever has
// cost least of late goes next.
type inbox struct {
	mu     sync.Mutex
	queues map[callerKey]*queue
	turns  schedule.Queue[int64, *queue] // those with something in them
	parked []*queue
	queued int
	closed bool

	strainedUntil time.Time
	sharePercent  int

	actions    *ratelimit.Buckets[callerKey]
	rateLimits *action.RateLimits
	preparing  sync.Mutex
	wakes      *ratelimit.Buckets[callerKey]
}

// callerKey is a player, or the address of one who is anonymous.
type callerKey struct {
	player  components.PlayerID
	address ratelimit.Address
	agents  bool // a player's agents share a rate of their own, so that they never shut the player out
}

func keyOf(caller action.Caller) callerKey {
	if caller.Agent != nil {
		return callerKey{player: caller.Agent.Master, agents: true}
	}
	if caller.Player.IsZero() {
		return callerKey{address: caller.Address}
	}
	return callerKey{player: caller.Player}
}

type queue struct {
	key      callerKey
	requests []request
	turnAt   time.Time // its place in the line, which outlasts its requests for as long as it is in the future
}

type request struct {
	caller action.Caller
	action action.Action
	reply  Reply
}

func newInbox(settings *config.Config) inbox {
	t := &settings.Transport
	return inbox{
		queues: map[callerKey]*queue{}, rateLimits: action.NewRateLimits(settings), sharePercent: t.BusySharePercent,
		actions: ratelimit.New[callerKey](ratelimit.Rate{
			Name: "Transport.ActionsPerSecond", Count: t.ActionsPerSecond, Per: time.Second, Burst: t.ActionBurst,
		}),
		wakes: ratelimit.New[callerKey](action.WakeRate(t)),
	}
}

// Act takes a caller's request at any transport: it is charged to the caller's rate, prepared here, and queued.
func (l *Loop) Act(caller action.Caller, asked wire.Action, reply Reply) {
	err := l.Spend(caller)
	if err == nil && l.travel(caller, asked, reply) {
		return
	}
	var prepared action.Action
	if err == nil {
		prepared, err = l.prepare(caller, asked)
	}
	if err != nil {
		reply(l.refuse(err))
		return
	}
	l.Do(caller, prepared, reply)
}

// Preparing a request, and carrying it out, each cost its caller an action for each TimePerAction, up to maxTimeCharge.
const (
	TimePerAction = 2 * time.Millisecond
	maxTimeCharge = 50
)

// prepare has what is slow done one at a time, so that it never takes the tick's core. That is paid for even if the
// action is then refused.
func (l *Loop) prepare(caller action.Caller, asked wire.Action) (action.Action, error) {
	if action.Slow(asked) {
		l.preparing.Lock()
		defer l.preparing.Unlock()
		// Its other connections may have run up a debt while this one waited.
		if err := l.actions.Solvent(keyOf(caller), l.clock()); err != nil {
			return nil, err
		}
		defer func(began time.Time) {
			now := l.clock()
			l.actions.Charge(keyOf(caller), min(int(now.Sub(began)/TimePerAction), maxTimeCharge), now)
		}(l.clock())
	}
	return guarded(l, func() (action.Action, error) { return action.Prepare(l.World, caller, asked) })
}

// Spend charges one action to a caller's rate, or refuses.
func (l *Loop) Spend(caller action.Caller) error { return l.actions.Take(keyOf(caller), l.clock()) }

// Do queues an action that its transport has rate-limited. A caller's actions are carried out in the order that they
// were queued.
func (l *Loop) Do(caller action.Caller, prepared action.Action, reply Reply) {
	if err := l.push(request{caller, prepared, reply}, l.World.WriteBacklog(), l.clock()); err != nil {
		reply(l.refuse(err))
	}
}

// Await is Do for a caller that can wait. It returns the action's refusal, if any.
func (l *Loop) Await(ctx context.Context, caller action.Caller, prepared action.Action) error {
	done := make(chan *wire.Refusal, 1)
	l.Do(caller, prepared, func(result wire.Result) { done <- result.Refusal() })
	var refusal *wire.Refusal
	select {
	case refusal = <-done:
	case <-ctx.Done():
		if refusal = ErrStopping; len(done) > 0 { // a new player's only token must not be lost to a tie
			refusal = <-done
		}
	}
	if refusal != nil {
		return refusal
	}
	return nil
}

// LoadLimiter returns the limit on the regions that an address wakes.
func (l *Loop) LoadLimiter(address ratelimit.Address) world.RegionLoadLimiter {
	return l.loadLimiter(callerKey{address: address})
}

func (l *Loop) loadLimiter(payer callerKey) world.RegionLoadLimiter {
	return func() error {
		if err := l.wakes.Take(payer, l.clock()); err != nil {
			return wire.AsRefusal(err, wire.RateLimited)
		}
		return nil
	}
}

func busy(sentence string) *wire.Refusal {
	return &wire.Refusal{Code: wire.Unavailable, Sentence: sentence, RetryAfter: time.Second}
}

// ErrStopping refuses whatever comes while the server stops.
var ErrStopping = busy("The server is stopping.")

func (in *inbox) push(r request, behind bool, now time.Time) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	key := keyOf(r.caller)
	q := in.queues[key]
	switch {
	case in.closed:
		return ErrStopping
	case behind:
		return busy("The disk has fallen behind, so nothing new is taken on until it catches up.")
	case in.queued >= maxQueued || q != nil && len(q.requests) >= maxQueuedPerCaller:
		return busy("Too many actions are waiting their turn.")
	case q != nil && q.turnAt.UnixNano() > in.horizon(now):
		return &wire.Refusal{Code: wire.RateLimited, RetryAfter: q.turnAt.Sub(now) - heavyLag, Sentence: fmt.Sprintf(
			"The world is busy, and your actions have had over Transport.BusySharePercent (%d) of it.", in.sharePercent)}
	case q == nil:
		q = &queue{key: key}
		in.queues[key] = q
	}
	if len(q.requests) == 0 {
		in.line(q, now, 0)
	}
	q.requests = append(q.requests, r)
	in.queued++
	return nil
}

// putBack moves a queue's place in the line on, for what an action of its has cost.
func (in *inbox) putBack(q *queue, now time.Time, cost time.Duration) {
	q.turnAt = now.Add(min(max(q.turnAt.Sub(now), 0)+cost*100/time.Duration(in.sharePercent), maxLineLag))
}

// horizon returns the last place in the line that is served now.
func (in *inbox) horizon(now time.Time) int64 {
	if now.Before(in.strainedUntil) {
		return now.Add(heavyLag).UnixNano()
	}
	return math.MaxInt64
}

func (in *inbox) strain(now time.Time) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.strainedUntil = now.Add(strainTime)
}

func (in *inbox) line(q *queue, now time.Time, cost time.Duration) {
	in.putBack(q, now, cost)
	in.turns.Add(q.turnAt.UnixNano(), q)
}

// peek takes the queue whose turn it is out of the line, and returns its first request.
func (in *inbox) peek(now time.Time) (*queue, request) {
	in.mu.Lock()
	defer in.mu.Unlock()
	q, waiting := in.turns.Take(in.horizon(now))
	if !waiting {
		return nil, request{}
	}
	return q, q.requests[0]
}

// pop removes a queue's first request, and sends the queue back into the line.
func (in *inbox) pop(q *queue, now time.Time, cost time.Duration) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.queued--
	if q.requests[0], q.requests = (request{}), q.requests[1:]; len(q.requests) > 0 {
		in.line(q, now, cost)
	} else {
		in.putBack(q, now, cost)
	}
}

// park keeps a queue out of the line until the next pass.
func (in *inbox) park(q *queue, now time.Time, cost time.Duration) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.putBack(q, now, cost)
	in.parked = append(in.parked, q)
}

// serve carries out actions until none is left, the time is up, or they have left the rest of the pass enough to do.
// One that waits for ground parks its caller's whole queue until the next pass.
func (l *Loop) serve(deadline time.Time) {
	now := l.clock()
	for began := l.World.Work(); now.Before(deadline) && l.World.Work()-began < inboxWork; now = l.clock() {
		q, r := l.peek(now)
		if q == nil {
			break
		}
		result, cost, done := l.perform(r.caller, r.action, l.LoadLimiter(r.caller.Address), now)
		if done {
			l.World.WhenDurable(func() { r.reply(result) })
			l.pop(q, now, cost)
		} else {
			l.park(q, now, cost)
		}
	}
	l.inbox.mu.Lock()
	defer l.inbox.mu.Unlock()
	for _, q := range l.parked {
		l.line(q, now, 0)
	}
	l.parked = nil
	if l.World.Pass()%world.PassesPerSecond == 0 {
		maps.DeleteFunc(l.queues, func(_ callerKey, q *queue) bool { return len(q.requests) == 0 && !q.turnAt.After(now) })
	}
}

// perform reports false if the action must wait. A panic while the caller's body enters, or in the change, is not
// caught: the world may be half changed, so the process ends with the pass uncommitted.
func (l *Loop) perform(caller action.Caller, prepared action.Action, loadLimiter world.RegionLoadLimiter, now time.Time,
) (result wire.Result, cost time.Duration, done bool) {
	began := l.World.Work()
	call := &action.Call{World: l.World, Caller: caller, RateLimits: l.rateLimits, WallTime: now, LoadLimiter: loadLimiter}
	var change action.Change
	enter, err := guarded(l, call.Identify)
	if err == nil {
		enter()
		change, err = guarded(l, func() (action.Change, error) { return prepared(call) })
	}
	switch result.Success, done = true, true; {
	case errors.Is(err, world.ErrWait):
		done, call.Surcharge = false, 0
	case err != nil:
		result, call.Surcharge = l.refuse(err), 0
	default:
		change(&result)
		l.succeeded.Add(1)
	}
	// What it took is paid for even if it was refused. A stall of the whole server looks the same, hence the cap.
	counted := l.World.Work() - began
	cost = min(max(l.clock().Sub(now), counted), maxTimeCharge*TimePerAction)
	l.actions.Charge(keyOf(caller), max(call.Surcharge, int(cost/TimePerAction)), now)
	cost = min(cost, counted+TimePerAction) // so no stall makes anybody heavy
	if call.Commanded != nil {
		cost = min(cost, maxGroupLag*time.Duration(l.sharePercent)/100)
	}
	result.Ticks = l.World.Now()
	return result, cost, done
}

// performFor is the agents' transport. One that is over its rate waits, since it could not be told to try again.
func (l *Loop) performFor(a *world.Agent, prepared action.Action) (result wire.Result, done bool) {
	caller, now := action.Caller{Agent: a}, l.clock()
	if l.actions.Check(keyOf(caller), now) != nil {
		return result, false
	}
	if result, _, done = l.perform(caller, prepared, l.loadLimiter(keyOf(caller)), now); done {
		l.actions.Charge(keyOf(caller), 1, now)
	}
	return result, done
}

// guarded turns a panic in a step that changes nothing into a refusal.
func guarded[T any](l *Loop, step func() (T, error)) (value T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			l.log.Error("an action panicked while being checked", "cause", cause, "stack", string(debug.Stack()))
			err = wire.Refuse(wire.Internal, "The server met a fault of its own while checking that, and changed nothing.")
		}
	}()
	return step()
}

func (l *Loop) refuse(err error) wire.Result {
	result := wire.Refused(wire.AsRefusal(err, wire.Internal))
	l.refused.Add(1)
	l.Refusals.Count(result.Code, result.Error)
	result.Ticks = l.Now()
	return result
}

func (l *Loop) shut() {
	l.inbox.mu.Lock()
	defer l.inbox.mu.Unlock()
	l.closed = true
	for q, waiting := l.turns.Take(math.MaxInt64); waiting; q, waiting = l.turns.Take(math.MaxInt64) {
		for _, r := range q.requests {
			l.World.WhenDurable(func() { r.reply(l.refuse(ErrStopping)) })
		}
	}

}
