package admin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/socket"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	topRows       = 10
	maxTopSeconds = 60
)

// Top is what a world spent its time on over a short while.
type Top struct {
	Seconds     float64 `json:"seconds"`
	P50Ms       float64 `json:"tickP50Ms"`
	P99Ms       float64 `json:"tickP99Ms"`
	Phases      []Cost  `json:"phases"`
	Regions     []Cost  `json:"regions"`
	Scripts     []Cost  `json:"scripts"`
	Agents      []Cost  `json:"agents"`
	Connections []Cost  `json:"connections"`
	Sent        []Cost  `json:"sent"`
}

// Cost is a line of a table.
type Cost struct {
	Name   string  `json:"name"`
	Owner  string  `json:"owner,omitzero"`
	Amount float64 `json:"amount"`
	Unit   string  `json:"unit"`
	Detail string  `json:"detail,omitzero"`
}

func table(write func(io.Writer)) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write(columns)
	_ = columns.Flush() // a Builder takes everything
	return strings.TrimRight(text.String(), "\n")
}

func (t *Top) String() string {
	text := fmt.Sprintf("over %.1f s; tick p50 %.2f ms, p99 %.2f ms", t.Seconds, t.P50Ms, t.P99Ms)
	for i, costs := range [][]Cost{t.Phases, t.Regions, t.Scripts, t.Agents, t.Connections, t.Sent} {
		text += "\n\n" + table(func(out io.Writer) {
			fmt.Fprintln(out, [...]string{"phases", "regions", "scripts", "agents", "connections", "sent"}[i])
			for _, c := range costs {
				fmt.Fprintf(out, "  %.3f %s\t%s\t%s\t%s\n", c.Amount, c.Unit, c.Name, c.Owner, c.Detail)
			}
		})
	}
	return text
}

func costliest[T any](all []T, amount func(T) float64) []T {
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(amount(b), amount(a)) })
	return all[:min(len(all), topRows)]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (d *desk) top(ctx context.Context, order Order) (Report, error) {
	if order.Seconds <= 0 || order.Seconds > maxTopSeconds {
		return Report{}, wire.Refuse(wire.OverLimit, "The seconds must be over 0, and at most MaxTopSeconds (%d).",
			maxTopSeconds)
	}
	scripts, agents, visits := map[*world.Process]time.Duration{}, map[*world.Agent]time.Duration{},
		map[string]socket.Visit{}
	err := d.look(ctx, func(w *world.World) {
		for p := range w.Processes.All() {
			scripts[p] = p.Spent
		}
		for _, a := range w.Agents.Living() {
			agents[a] = a.Spent
		}
	})
	before, began, sent := d.Loop.Stats(), time.Now(), d.sent()
	for _, v := range d.Socket.Visits() {
		visits[v.Remote] = v
	}
	select {
	case <-ctx.Done():
	case <-time.After(time.Duration(order.Seconds * float64(time.Second))):
	}
	after, top := d.Loop.Stats(), &Top{Seconds: time.Since(began).Seconds()}
	top.P50Ms, top.P99Ms = milliseconds(after.P50), milliseconds(after.P99)
	for phase, spent := range after.PhaseTime {
		each := milliseconds(spent-before.PhaseTime[phase]) / float64(max(1, after.Passes-before.Passes))
		top.Phases = append(top.Phases, Cost{Name: loop.Phase(phase).String(), Amount: each, Unit: "ms/tick"})
	}
	for kind, bytes := range d.sent() {
		top.Sent = append(top.Sent, Cost{Name: kind, Amount: float64(bytes-sent[kind]) / 1000 / top.Seconds, Unit: "kB/s"})
	}
	slices.SortFunc(top.Sent, func(a, b Cost) int {
		return cmp.Or(cmp.Compare(b.Amount, a.Amount), cmp.Compare(a.Name, b.Name))
	})
	rate := func(v socket.Visit) float64 {
		return float64(v.SentBytes-visits[v.Remote].SentBytes) / 1000 / top.Seconds
	}
	for _, v := range costliest(d.Socket.Visits(), rate) {
		top.Connections = append(top.Connections, Cost{v.Remote, d.nameOf(v.Player, "(watching)"), rate(v), "kB/s",
			fmt.Sprintf("%d messages in, %d bytes queued", v.Messages-visits[v.Remote].Messages, v.QueuedBytes)})
	}
	return Report{Top: top}, cmp.Or(err, d.look(ctx, func(w *world.World) { d.costs(w, top, scripts, agents) }))
}

// sent is the traffic by kind, beside all that the public listener has sent.
func (d *desk) sent() map[string]int64 {
	byKind := d.traffic()
	byKind["all"] = d.Outlet.Sent()
	return byKind
}

func (d *desk) nameOf(player components.PlayerID, otherwise string) string {
	if a := d.Loop.World.Accounts.ByID(player); a != nil {
		return a.LoginName
	}
	return otherwise
}

func (d *desk) costs(w *world.World, top *Top, scripts map[*world.Process]time.Duration,
	agents map[*world.Agent]time.Duration) {
	for p := range w.Processes.All() {
		scripts[p] += 0 // one that has ended since is still there, with its time
	}
	running := func(p *world.Process) float64 { return milliseconds(p.Spent-scripts[p]) / top.Seconds }
	for _, p := range costliest(slices.Collect(maps.Keys(scripts)), running) {
		top.Scripts = append(top.Scripts, Cost{
			p.Machine.String(), d.nameOf(p.OwningPlayer, "world"), running(p), "ms/s", fmt.Sprintf("%s, %v", p.Path, p.State),
		})
	}
	thinking := func(a *world.Agent) float64 { return milliseconds(a.Spent-agents[a]) / top.Seconds }
	for _, a := range costliest(slices.Clone(w.Agents.Living()), thinking) {
		top.Agents = append(top.Agents, Cost{
			a.ID.String(), d.nameOf(a.Master, ""), thinking(a), "ms/s", fmt.Sprintf("%s, %v", components.Quote(a.Name), a.State),
		})
	}
	// What stands still costs a tick nothing, and only breaks a tie.
	for _, r := range costliest(w.Loads(), func(r world.Load) float64 {
		return float64(r.Walkers) + float64(r.Things)/1e9
	}) {
		owner, owns := w.MainOwner(r.Area)
		top.Regions = append(top.Regions,
			Cost{fmt.Sprintf("X %.0f, Z %.0f", (r.Area.MinX+r.Area.MaxX)/2, (r.Area.MinZ+r.Area.MaxZ)/2), w.NameOf(owner),
				float64(r.Walkers), "walkers", fmt.Sprintf("%v, owns %d of %d things", r.State, owns, r.Things)})
	}
}

// Player is a line of the list of players.
type Player struct {
	LoginName string              `json:"loginName"`
	ID        components.PlayerID `json:"playerId"`
	Here      bool                `json:"here"` // their body is in the world
	Addresses []string            `json:"addresses"`
	Things    int                 `json:"things"`
	Chunks    int                 `json:"chunks"`
	Processes int                 `json:"processes"`
	Agents    int                 `json:"agents"`
	Banned    bool                `json:"banned"`
	Muted     bool                `json:"muted"`
}

// Players is every account, by name.
type Players []Player

func (all Players) String() string {
	return table(func(out io.Writer) {
		fmt.Fprintln(out, "player\tstate\tthings\tchunks\tprocesses\tagents\taddresses")
		for _, p := range all {
			state := map[bool]string{true: "here", false: "away"}[p.Here] + map[bool]string{true: ", banned"}[p.Banned] +
				map[bool]string{true: ", muted"}[p.Muted]
			fmt.Fprintf(out, "%s\t%s\t%d\t%d\t%d\t%d\t%s\n", p.LoginName, state, p.Things, p.Chunks, p.Processes, p.Agents,
				strings.Join(p.Addresses, " "))
		}
	})
}

func (d *desk) players(ctx context.Context, _ Order) (Report, error) {
	const playersPerTick = 2000
	addresses, listed := map[components.PlayerID][]string{}, Players{}
	for _, v := range d.Socket.Visits() {
		if address := ratelimit.AddressOf(v.Remote).String(); !slices.Contains(addresses[v.Player], address) {
			addresses[v.Player] = append(addresses[v.Player], address)
		}
	}
	for some := range slices.Chunk(d.Loop.World.Accounts.All(), playersPerTick) {
		err := d.look(ctx, func(w *world.World) {
			for _, a := range some {
				_, here := w.BodyOf(a.ID)
				listed = append(listed, Player{
					a.LoginName, a.ID, here, addresses[a.ID], w.Owned(a.Owner()), w.Claims.ChunksHeld(a.ID),
					len(w.Processes.OfPlayer(a.ID)), len(w.Agents.OfPlayer(a.ID)), a.Ban != nil, a.Mute != nil,
				})
			}
		})
		if err != nil {
			return Report{}, err
		}
	}
	return Report{Players: listed, Banned: d.Loop.World.Policy().Banned}, nil
}
