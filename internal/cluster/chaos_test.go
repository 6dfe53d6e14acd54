package cluster_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/wire"
)

var soak = flag.Duration("soak", 0,
	"run the chaos for at least this long, and until every fault has struck at every step")

// killedAtEachStep kills either realm at each step, in a journey of its own.
func killedAtEachStep(t *testing.T) {
	nodes, tests := linked.Nodes(t, 1), map[string]func(*testing.T){}
	for _, step := range cluster.Steps {
		tests[string(step)] = func(t *testing.T) {
			realms := []*linked.Realm{
				newRealm(t, string(step)+"-from", nodes, waitedOut), newRealm(t, string(step)+"-to", nodes, waitedOut),
			}
			var victim atomic.Pointer[linked.Realm]
			realms[0].Reached = func(reached cluster.Step) {
				if reached == step {
					if r := victim.Swap(nil); r != nil {
						r.Kill()
					}
				}
			}
			realms[1].Reached = realms[0].Reached
			linked.Link(t, realms...)
			var travellers []*linked.Traveller
			for i, r := range realms {
				p, s := linked.Born(t, realms[0], fmt.Sprint("player", i))
				travellers = append(travellers, p)
				victim.Store(r)
				check(t, s.Send(&wire.ActionRequest{Action: &wire.Travel{Realm: realms[1].Name}}))
				linked.Until(t, "the realm is killed", func() bool { return r.Server() == nil })
				linked.Link(t, r)
				found(t, p)
			}
			audit(t, realms, travellers...)
		}
	}
	all(t, tests)
}

// storm breaks things as journeys reach their steps.
type storm struct {
	nodes    []*linked.Node
	realms   []*linked.Realm
	healing  sync.WaitGroup
	journeys atomic.Int64 // that have arrived

	mu     sync.Mutex
	due    []blow        // those that have yet to strike in this round
	broken map[bool]bool // by whether it is a node: one of each may be broken at once
	calm   bool
	struck int
	// nodesSpared is the count of journeys until which no node is struck, so that NATS is seen to recover from each.
	nodesSpared int64
}

type blow struct {
	step  cluster.Step
	fault string
}

var faults = []string{"kill realm", "cut realm", "stall realm", "kill node", "part node"}

// deal returns every fault at every step, shuffled.
func deal() (blows []blow) {
	for _, step := range cluster.Steps {
		for _, fault := range faults {
			blows = append(blows, blow{step, fault})
		}
	}
	rand.Shuffle(len(blows), func(i, j int) { blows[i], blows[j] = blows[j], blows[i] })
	return blows
}

func (s *storm) reached(t *testing.T, at *linked.Realm, step cluster.Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, b := range s.due {
		onNode := b.fault == "kill node" || b.fault == "part node"
		if s.calm || b.step != step || s.broken[onNode] || onNode && s.journeys.Load() < s.nodesSpared {
			continue
		}
		s.due, s.broken[onNode] = append(s.due[:i], s.due[i+1:]...), true
		if s.struck++; onNode {
			s.nodesSpared = s.journeys.Load() + 8
		}
		realm, node := []*linked.Realm{at, s.realms[rand.IntN(3)]}[rand.IntN(2)], s.nodes[rand.IntN(3)]
		// Only a soak has the time for outages that outlast every timeout.
		outage := time.Duration(100+rand.IntN(500)) * time.Millisecond
		if *soak > 0 && rand.IntN(3) == 0 {
			outage *= map[bool]time.Duration{true: 25, false: 10}[onNode]
		}
		t.Logf("at %s in %s: %s (%s) for %v", step, at.Name, b.fault,
			map[bool]string{false: realm.Name, true: "of three"}[onNode], outage)
		switch b.fault {
		case "kill realm":
			realm.Kill()
		case "cut realm":
			realm.Wire(linked.Cut)
		case "stall realm":
			realm.Wire(linked.Stalled)
		case "kill node":
			node.Kill()
		case "part node":
			node.Part(true)
		}
		s.healing.Go(func() {
			if time.Sleep(outage); onNode {
				node.Start()
			} else {
				realm.Start(linked.Sound)
			}
			time.Sleep(outage / 2)
			s.mu.Lock()
			defer s.mu.Unlock()
			s.broken[onNode] = false
		})
		return
	}
}

// over ends the storm if it has done enough.
func (s *storm) over(since time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calm = *soak == 0 && s.struck >= 4 && s.nodesSpared > 3 && time.Since(since) > 4*time.Second ||
		len(s.due) == 0 && time.Since(since) > *soak
	if len(s.due) == 0 {
		s.due = deal()
	}
	return s.calm
}

func TestChaos(t *testing.T) {
	t.Parallel()
	s := &storm{nodes: linked.Nodes(t, 3), due: deal(), broken: map[bool]bool{}, nodesSpared: 3}
	for _, name := range []string{"north", "south", "west"} {
		r := linked.NewRealm(t, name, s.nodes)
		r.Reached = func(step cluster.Step) { s.reached(t, r, step) }
		s.realms = append(s.realms, r)
	}
	linked.Link(t, s.realms...)
	for _, n := range s.nodes {
		linked.Until(t, "each node has a replica of both buckets", func() bool {
			info, err := n.Server().Jsz(&server.JSzOptions{})
			return err == nil && info.Streams == 2
		})
	}

	travellers, births := make([]*linked.Traveller, 6), map[string]func(*testing.T){}
	for i := range travellers {
		name := fmt.Sprint("player", i)
		births[name] = func(t *testing.T) { travellers[i], _ = linked.Born(t, s.realms[i%3], name) }
	}
	if all(t, births); t.Failed() {
		return
	}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	for _, p := range travellers {
		running.Go(func() { roam(ctx, p, s.realms, &s.journeys) })
	}
	for start := time.Now(); !t.Failed() && !s.over(start); time.Sleep(5 * time.Millisecond) {
		for _, p := range travellers {
			if homes := whereabouts(s.realms, p); len(homes) > 1 {
				t.Errorf("%s can act in %v at once", p.Name, homes)
			}
		}
		if time.Since(start) > *soak+20*time.Minute {
			t.Errorf("journeys have stopped, after %d", s.journeys.Load())
		}
	}
	stop()
	running.Wait()
	s.mu.Lock()
	s.calm = true
	s.mu.Unlock()
	s.healing.Wait()
	t.Logf("%d journeys arrived, through %d faults", s.journeys.Load(), s.struck)
	audit(t, s.realms, travellers...)
}

// roam travels at random, and finds the character again whenever something goes wrong. It always waits for a journey's
// answer: one that is asked for goes ahead without its connection, and could set off in the middle of the audit.
func roam(ctx context.Context, p *linked.Traveller, realms []*linked.Realm, journeys *atomic.Int64) {
	for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		s, err := p.Find()
		for err == nil && ctx.Err() == nil {
			here := s
			if s, err = here.Travel(realms[rand.IntN(len(realms))].Name); err == nil {
				journeys.Add(1)
			}
			here.Close()
		}
		if err == nil {
			s.Close()
		}
	}
}
