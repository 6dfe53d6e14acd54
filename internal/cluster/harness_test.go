package cluster_test

import (
	"errors"
	"flag"
	"log/slog"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestMain(m *testing.M) {
	if flag.Parse(); *soak == 0 {
		linked.Hasten()
	}
	goleak.VerifyTestMain(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, code wire.Code, part string) wire.Onward {
	t.Helper()
	refusal, ok := errors.AsType[*wire.Refusal](err)
	if !ok || refusal.Code != code || !strings.Contains(refusal.Sentence, part) {
		t.Fatalf("got %v (%+v), want a refusal as %s with %q", err, refusal, code, part)
	}
	return refusal.Onward
}

// newRealm has the longest timeout, so that a journey which must arrive does so however busy the machine is.
func newRealm(t *testing.T, name string, nodes []*linked.Node, sets ...string) *linked.Realm {
	r := linked.NewRealm(t, name, nodes, append([]string{"Cluster.TimeoutSeconds=10"}, sets...)...)
	log := new(testworld.Log)
	r.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s logged:\n%s", name, log.Take())
		}
	})
	return r
}

// waitedOut is the timeout of a test that must sit through one.
const waitedOut = "Cluster.TimeoutSeconds=5"

// pair is north and south, on one NATS server.
func pair(t *testing.T, sets ...string) (north, south *linked.Realm) {
	nodes := linked.Nodes(t, 1)
	north, south = newRealm(t, "north", nodes, sets...), newRealm(t, "South", nodes, sets...)
	linked.Link(t, north, south)
	return north, south
}

func travel(t *testing.T, s *linked.Session, realm string) *linked.Session {
	t.Helper()
	s, err := s.Travel(realm)
	check(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func order(t *testing.T, r *linked.Realm, command, player, text string) (string, error) {
	report, err := r.Server().Admin.Send(t.Context(), admin.Order{Command: command, Player: player, Text: text})
	return report.Message, err
}

func carried(t *testing.T, s *linked.Session, body components.EntityID, item string) (count int) {
	t.Helper()
	for _, stack := range linked.Entity(t, s.Must(t, &wire.InspectEntity{Entity: body})).Components.Inventory.Stacks {
		if stack.Item == item {
			count += stack.Count
		}
	}
	return count
}

func pets(t *testing.T, s *linked.Session) (own []wire.Agent) {
	t.Helper()
	check(t, s.Send(&wire.AgentListRequest{}))
	list, err := linked.Next[*wire.AgentList](s)
	check(t, err)
	for _, a := range list.Agents {
		if a.Master == s.Owner {
			own = append(own, a)
		}
	}
	return own
}

// whole expects a session to have all that its traveller was born with, and once.
func whole(t *testing.T, s *linked.Session, p *linked.Traveller) {
	t.Helper()
	own := pets(t, s)
	if len(own) != 1 {
		t.Fatalf("%s has the agents %+v", p.Name, own)
	}
	if body, pet := carried(t, s, s.Body, p.Name),
		carried(t, s, own[0].Body, p.Name); body != linked.Goods-linked.PetGoods || pet != linked.PetGoods {
		t.Errorf("%s carries %d, and their agent %d", p.Name, body, pet)
	}
}

func found(t *testing.T, p *linked.Traveller) (s *linked.Session) {
	t.Helper()
	var err error
	defer func() {
		if s == nil {
			t.Log("the last answer was:", err)
		}
	}()
	linked.Until(t, p.Name+" is found", func() bool {
		s, err = p.Find()
		return err == nil
	})
	t.Cleanup(func() { s.Close() })
	return s
}

// audit waits for every journey to be settled. It then expects each traveller to be whole and in one realm, each
// realm's rows to be sound, and those of all together to hold each traveller's items once. It stops the realms.
func audit(t *testing.T, realms []*linked.Realm, travellers ...*linked.Traveller) {
	t.Helper()
	for _, r := range realms {
		linked.Until(t, r.Name+" has settled its journeys", func() bool {
			return len(r.World().Stays.In(world.Leaving)) == 0
		})
	}
	searches := map[string]func(*testing.T){}
	for _, p := range travellers {
		searches[p.Name] = func(t *testing.T) {
			whole(t, found(t, p), p)
			if homes := whereabouts(realms, p); len(homes) != 1 {
				t.Errorf("%s is in %v", p.Name, homes)
				for _, r := range realms {
					stays := &r.World().Stays
					t.Logf("%s has %d leaving and %d superseded", r.Name, len(stays.In(world.Leaving)),
						len(stays.In(world.Superseded)))
				}
			}
		}
	}
	all(t, searches)
	items := map[string]int{}
	for _, r := range realms {
		for _, a := range r.World().Accounts.All() {
			for item, count := range a.Owed {
				items[item] += count
			}
		}
		rows := r.Rows()
		verdict, err := world.Check(t.Context(), rows, func(doc *components.Entity) {
			if held := doc.Components.Inventory; held != nil {
				for _, stack := range held.Stacks {
					items[stack.Item] += stack.Count
				}
			}
		})
		if check(t, errors.Join(err, rows.Close())); len(verdict.Problems) > 0 {
			t.Errorf("%s: %v", r.Name, verdict)
		}
	}
	for _, p := range travellers {
		if items[p.Name] != linked.Goods {
			t.Errorf("the realms hold %d of %s's %d items", items[p.Name], p.Name, linked.Goods)
		}
	}
}

// whereabouts lists the running realms in which a traveller could act, at one moment. A stay is replaced whenever it
// changes, so one that is the same after the others have been read was in force all the while.
func whereabouts(realms []*linked.Realm, p *linked.Traveller) (names []string) {
	var stillSo []func()
	for _, r := range realms {
		s := r.Server()
		if s == nil {
			continue
		}
		w := s.Loop.World
		stay := w.Stays.OfPlayer(p.ID)
		for _, other := range w.Stays.In(world.Here) {
			if other.Name == p.Name {
				stay = other
			}
		}
		if stay == nil && r == p.Home || stay != nil && stay.State == world.Here {
			stillSo = append(stillSo, func() {
				if r.Server() == s && (stay == nil && w.Stays.OfPlayer(p.ID) == nil ||
					stay != nil && w.Stays.OfPlayer(stay.Player) == stay) {
					names = append(names, r.Name)
				}
			})
		}
	}
	for _, confirm := range stillSo {
		confirm()
	}
	return names
}
