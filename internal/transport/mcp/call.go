package mcp

import (
	"cmp"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/wire"
)

// call is one use of a tool. Its Session has no Account if the caller is anonymous.
type call struct {
	*transport
	auth.Session
	request *http.Request
	paid    bool
}

// answer carries out a call. Whatever happens, the model is told in a result, which it can read and act on.
func (d *transport) answer(r *http.Request, t *tool, arguments []byte) (result *sdk.CallToolResult) {
	defer func() {
		if cause := recover(); cause != nil { // the SDK would let it end the process
			d.loop.World.Log().Error("a tool panicked", "tool", t.name, "cause", cause, "stack", string(debug.Stack()))
			result = refused(t, wire.Refuse(wire.Internal, "The server met a fault of its own in %s.", t.name)).result()
		}
	}()
	c := &call{transport: d, Session: auth.Session{Caller: d.authenticator.Visitor(r)}, request: r}
	told, err := c.run(t, arguments)
	if err = cmp.Or(c.pay(), err); err != nil { // rubbish costs as much as sense
		told = refused(t, wire.AsRefusal(err, wire.Internal))
	}
	defer c.work()()
	if result = told.result(); told.pngs != nil && hidesPictures(r) {
		result.StructuredContent = nil
	}
	return result
}

// hidesPictures reports whether a client shows its model nothing but the structuredContent of an answer that has any.
// Some are known to, and any other can say so in the address that it is given.
func hidesPictures(r *http.Request) bool {
	product, _, _ := strings.Cut(strings.ToLower(r.UserAgent()), "/")
	return r.URL.Query().Has("plain") || slices.Contains([]string{"codex-mcp-client", "claude-code", "opencode"}, product)
}

var errReadOnly = wire.Refuse(wire.Forbidden, "This world cannot be changed over MCP: Mcp.ReadOnly is true.")

func (c *call) run(t *tool, arguments []byte) (answer, error) {
	if !c.offers(t) {
		return answer{}, errReadOnly
	}
	var given object
	if len(arguments) > 0 {
		if err := json.Unmarshal(arguments, &given); err != nil {
			return answer{}, wire.Refuse(wire.Malformed, "The arguments could not be read: %v.", codec.Explain(err))
		}
	}
	given, err := t.shape.cleanObject("", given)
	if err != nil {
		return answer{}, err
	}
	key, _ := given[sessionField].(string)
	if delete(given, sessionField); t.effect != signsIn { // a stale session must not bar the way to a new one
		if err := c.identify(key); err != nil {
			return answer{}, err
		}
	}
	return t.run(c, encode(given))
}

// identify signs the caller in by a session, or else by the headers. With neither, they are anonymous.
func (c *call) identify(key string) (err error) {
	var s auth.Session
	if key != "" {
		s, err = c.sessions.resume(key, c.Caller, c.loop.WallTime())
	} else if s, err = c.authenticator.Authenticate(c.request); err != nil &&
		wire.AsRefusal(err, wire.Internal).Code == wire.Anonymous {
		return nil
	}
	if err == nil {
		c.become(s)
	}
	return err
}

func (c *call) become(s auth.Session) {
	c.Session = s
	c.inboxes.open(s.Player, c.loop.WallTime())
}

func (c *call) needPlayer(to string) error {
	if c.Account == nil {
		return wire.Refuse(wire.Anonymous, "An anonymous caller can only look. Sign in to %s.", to)
	}
	return nil
}

// pay charges the call to its caller's rate of actions, unless that has been done.
func (c *call) pay() error {
	if c.paid {
		return nil
	}
	c.paid = true
	return c.loop.Spend(c.Caller)
}

// work charges the caller's address for the time until done is called.
func (c *call) work() (done func()) { return pace.Of(c.request.Context()).Work() }

// begin hands in an action, and returns what waits for its result.
func (c *call) begin(asked wire.Action) func() (wire.Result, error) {
	done := make(chan wire.Result, 1)
	c.paid = true
	c.loop.Act(c.Caller, asked, func(result wire.Result) { done <- result })
	return func() (wire.Result, error) { return c.collect(done) }
}

// rehearse is begin for the dry run that has some number in a batch.
func (c *call) rehearse(r *action.Rehearsal, asked *wire.SpawnBlueprint, number int) func() (wire.Result, error) {
	c.paid = true
	prepared, err := r.Prepare(c.loop.World, c.Caller, asked, number)
	if err = cmp.Or(c.loop.Spend(c.Caller), err); err != nil {
		return func() (wire.Result, error) { return wire.Result{}, err }
	}
	return c.queue(prepared)
}

func (c *call) queue(prepared action.Action) func() (wire.Result, error) {
	done := make(chan wire.Result, 1)
	c.loop.Do(c.Caller, prepared, func(result wire.Result) { done <- result })
	return func() (wire.Result, error) { return c.collect(done) }
}

func (c *call) collect(done <-chan wire.Result) (wire.Result, error) {
	select {
	case result := <-done:
		if result.PointOn(clearNatural, demolish); !result.Success {
			return result, result.Refusal()
		}
		return result, nil
	case <-c.request.Context().Done():
		return wire.Result{}, loop.ErrStopping
	}
}

// act carries out an action as the socket would. Every change goes through here or begin.
func (c *call) act(asked wire.Action) (wire.Result, error) { return c.begin(asked)() }

// ask carries out an action that changes nothing, within the price of the call.
func (c *call) ask(reading action.Action) (wire.Result, error) {
	if err := c.pay(); err != nil {
		return wire.Result{}, err
	}
	return c.queue(reading)()
}

// read runs a function on the world's goroutine. It must change nothing and return nothing that the world may change.
// It is run again each time that it has to wait for ground.
func read[T any](c *call, look func(*action.Call) (T, error)) (seen T, err error) {
	var found T
	_, err = c.ask(func(w *action.Call) (change action.Change, err error) {
		found, err = look(w)
		return func(*wire.Result) {}, err
	})
	if err != nil { // the caller may have left while look is still to run
		return seen, err
	}
	return found, nil
}

// pollEvery is the pause between two looks at something that is awaited.
const pollEvery = 2 * loop.Period

// poll looks until it has seen enough, the time is up or the caller has left. A caller who is signed out meanwhile is
// refused.
func (c *call) poll(patience time.Duration, look func() (enough bool, err error)) error {
	for deadline := time.Now().Add(patience); ; {
		if c.Account != nil && !c.authenticator.Valid(c.Session) {
			return errNoSession
		}
		if enough, err := look(); enough || err != nil || !time.Now().Before(deadline) {
			return err
		}
		select {
		case <-time.After(pollEvery):
		case <-c.request.Context().Done():
			return loop.ErrStopping
		}
	}
}

// The bounds on calls that wait for something to happen. Clients commonly give up after a minute.
const (
	MaxWaitSeconds    = 25
	MaxWaitsPerPlayer = 4
	MaxWaits          = 512
)

type waits struct {
	mu       sync.Mutex
	all      int
	byPlayer map[components.PlayerID]int
}

// reserveWait takes a place among the calls that wait, and says how long this one may: never so long that the HTTP
// server would cut it off.
func (c *call) reserveWait(seconds float64) (patience time.Duration, release func(), err error) {
	w := &c.waits
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case seconds == 0:
		return 0, func() {}, nil
	case w.byPlayer[c.Player] >= MaxWaitsPerPlayer:
		return 0, nil, wire.Refuse(wire.OverLimit, "You are at MaxWaitsPerPlayer (%d). Let another call end, or do not wait.",
			MaxWaitsPerPlayer)
	case w.all >= MaxWaits:
		return 0, nil, wire.Refuse(wire.Unavailable, "The server is at MaxWaits (%d). Call without waiting.", MaxWaits)
	}
	w.all++
	w.byPlayer[c.Player]++
	return time.Duration(min(seconds, float64(c.config.Transport.IdleSeconds)/2) * float64(time.Second)), func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.all--
		if w.byPlayer[c.Player]--; w.byPlayer[c.Player] == 0 {
			delete(w.byPlayer, c.Player)
		}
	}, nil
}
