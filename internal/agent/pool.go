package agent

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/model"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/internal/world"
)

const (
	// unpromptedTurn is how often a turn goes first to the thoughts that nobody waits for.
	unpromptedTurn = 4
	// longestOutageRetry is the longest wait between two tries of a model that fails everybody, unless it asks for more.
	longestOutageRetry = 20 * time.Second
)

// consultation is the part of a thought that a model's has. Its goroutine owns it, but between its two reports.
type consultation struct {
	cause
	pending     components.Optional[components.AgentTrigger] // that the thought took up
	interrupts  bool                                         // whether that was the next step of somebody else's errand
	speakerSeen *world.Sight                                 // who caused it, if they are in sight
	round       int                                          // of the pool's failures, when it began

	briefing
	reserved world.Reservation
	cleared  chan bool // whether its tokens have been set aside, and that is durable
	asked    bool
	cost     int64
	fault    *model.Fault
}

// The lanes in which agents wait for the model. In each, their players take turns.
const (
	answers = iota // somebody waits for these
	unprompted
	lanes
)

// ModelCounts is what the model has been asked for since the server started, and today's tokens.
type ModelCounts struct {
	Queued, UnderWay           int
	Valid, Failed, TokensToday int64
}

// pool has the model make a bounded number of thoughts at once, each on a goroutine of its own. A thought is worded
// there, has its tokens set aside on the tick, and is sent once that is durable. So no crash can spend a token twice.
type pool struct {
	world  *world.World
	client *model.Client // nil if the world has no model
	guides guides

	waiting         [lanes]schedule.Turns[components.PlayerID, *modelMind]
	turns, underWay int
	looks           schedule.Queue[world.Passes, *modelMind]
	audience        audience
	excuses         *ratelimit.Buckets[components.PlayerID]

	failures, round int // of the model as a whole: in a row, and ever
	resumeAt        time.Time
	warnings        *ratelimit.Buckets[string]
	tally           ModelCounts

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
	worded  chan *thought
	ended   chan *thought
}

func newPool(w *world.World) *pool {
	settings, eachMinute := w.Config.Models, ratelimit.Rate{Count: 1, Per: time.Minute, Burst: 1}
	p := &pool{
		world: w, excuses: ratelimit.New[components.PlayerID](eachMinute), warnings: ratelimit.New[string](eachMinute),
		worded: make(chan *thought, settings.MaxConcurrent), ended: make(chan *thought, settings.MaxConcurrent),
	}
	if p.ctx, p.cancel = context.WithCancel(context.Background()); settings.Url != "" {
		p.client = model.New(settings, os.Getenv(config.ModelsKeyVariable))
	}
	return p
}

func (p *pool) close() {
	p.cancel()
	if p.workers.Wait(); p.client != nil {
		p.client.Close()
	}
}

func (p *pool) counts() ModelCounts {
	counts := p.tally
	counts.Queued, counts.UnderWay, counts.TokensToday = p.queued(), p.underWay, p.world.AllTokensToday()
	return counts
}

func (p *pool) queued() int { return p.waiting[answers].Len() + p.waiting[unprompted].Len() }

// lookAgain leaves an agent be for some passes. They are not ticks, since the world's speed must not spend money.
func (p *pool) lookAgain(m *modelMind, passes world.Passes) {
	m.lookAt = p.world.Pass() + passes
	p.looks.Add(m.lookAt, m)
}

// excuse tells somebody that they will have no answer today.
func (p *pool) excuse(a *world.Agent, person components.PlayerID) {
	if w := p.world; p.excuses.Take(person, w.Clock()) == nil {
		w.Tell(person, w.NameOf(a.Owner())+" has talked enough for today, and will answer you tomorrow.")
	}
}

func (p *pool) enqueue(m *modelMind, next cause) {
	lane := answers
	if next.person.IsZero() && !next.followsUp {
		lane = unprompted
	}
	if !m.queued[lane] {
		m.queued[lane] = true
		p.waiting[lane].Add(m.Master, m)
	}
}

// dispatch begins thoughts while there is room and time. While the model fails everybody, it tries one at a time.
func (p *pool) dispatch(deadline time.Time) {
	room := p.world.Config.Models.MaxConcurrent
	if p.failures > 0 {
		room = 1
	}
	for tries := p.queued(); tries > 0 && p.underWay < room; tries-- {
		if now := p.world.Clock(); now.Before(p.resumeAt) || !now.Before(deadline) {
			return
		}
		lane := answers
		p.turns++
		if p.waiting[unprompted].Len() > 0 && (p.turns%unpromptedTurn == 0 || p.waiting[answers].Len() == 0) {
			lane = unprompted
		}
		p.waiting[lane].Serve(func(m *modelMind) bool {
			m.queued[lane] = !p.serve(m)
			return !m.queued[lane]
		})
	}
}

// serve begins an agent's thought if it still has cause, and reports whether it has left its lane.
func (p *pool) serve(m *modelMind) (left bool) {
	var t *thought
	if !m.Removed && !p.world.Silenced(m.Master) && m.interruptible() {
		if next, may := m.nextCause(); may {
			var err error
			if t, err = m.consult(next); errors.Is(err, world.ErrWait) {
				return false
			}
		}
	}
	if t == nil {
		p.lookAgain(m, world.PassesPerSecond)
		return true
	}
	t.round = p.round
	p.underWay++
	p.workers.Go(func() { p.think(t) })
	return true
}

// think runs off the tick.
func (p *pool) think(t *thought) {
	defer func() {
		if cause := recover(); cause != nil {
			t.failure, t.asked = serverFault(p.world, cause), true
		}
		p.ended <- t
	}()
	t.brief(p.world, p.guides.of(p.world, t.agent.Allowed))
	p.worded <- t
	select {
	case t.asked = <-t.cleared:
	case <-p.ctx.Done():
	}
	if !t.asked {
		return
	}
	t.cost = t.reserved.Tokens() // unless the API says otherwise
	reply := p.client.Complete(p.ctx, t.request)
	if reply.Tokens > 0 || !reply.Billed {
		t.cost = reply.Tokens
	}
	if t.fault = reply.Fault; t.fault != nil {
		t.failure = t.fault.Sentence
	} else {
		t.readReply(p.world, &reply)
	}
}

// collect takes in what the goroutines have reported.
func (p *pool) collect() {
	w := p.world
	for range len(p.worded) {
		p.reserve(<-p.worded)
	}
	for range len(p.ended) {
		t := <-p.ended
		if p.underWay--; t.asked {
			t.mind.model.settle(t)
			p.judge(t)
		}
		t.mind.decided = t
		t.mind.activate()
	}
	for m, due := p.looks.Take(w.Pass()); due; m, due = p.looks.Take(w.Pass()) {
		if m.lookAt <= w.Pass() {
			m.activate()
		}
	}
}

func (p *pool) reserve(t *thought) {
	m, err := t.mind.model, errUnwanted
	if !m.Removed && m.edition == t.edition {
		t.reserved, err = p.world.ReserveTokens(m.Master, t.cause.person, t.estimate)
	}
	if err != nil {
		t.failure = err.Error()
		t.cleared <- false
		return
	}
	p.world.WhenDurable(func() { t.cleared <- true })
}

var errUnwanted = errors.New("the agent has changed")

// judge keeps track of the model's health. Thoughts that were under way together count as one failure.
func (p *pool) judge(t *thought) {
	w := p.world
	if t.failure == "" {
		p.tally.Valid++
	} else {
		p.tally.Failed++
	}
	if t.failure != "" && p.warnings.Take(t.failure, w.Clock()) == nil {
		w.Log().Warn("a thought of the model's failed", "why", t.failure, "detail", t.detail())
	}
	switch {
	case t.fault != nil && t.fault.General:
		if t.round == p.round {
			p.failures, p.round = p.failures+1, p.round+1
		}
		wait := max(backoff(w, p.failures, longestOutageRetry), t.fault.RetryAfter)
		if until := w.Clock().Add(wait); until.After(p.resumeAt) {
			p.resumeAt = until
		}
		w.Agents.Outage = t.failure
	case p.failures > 0:
		p.failures, w.Agents.Outage = 0, ""
	}
}

func (t *thought) detail() string {
	if t.fault == nil {
		return ""
	}
	return t.fault.Detail
}
