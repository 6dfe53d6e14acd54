package sim_test

import (
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// ledger is what players have been told. Whatever a request that is under way might change is in none of its maps.
type ledger struct {
	things   []made
	agents   []components.AgentID
	standing map[components.EntityID]bool // false once it is known to be demolished
	doomed   map[components.EntityID]bool
	written  map[components.EntityID]int // the least that its file holds
	claims   map[components.Chunk]components.ClaimID
	grounds  grounds
	writes   int
	faults   []string
	checked  int
}

type made struct {
	id components.EntityID
	by *testworld.Player
}

func newLedger() ledger {
	return ledger{
		standing: map[components.EntityID]bool{}, doomed: map[components.EntityID]bool{},
		written: map[components.EntityID]int{}, claims: map[components.Chunk]components.ClaimID{},
		grounds: grounds{states: []string{""}},
	}
}

func (s *sim) demolish(p *testworld.Player, id components.EntityID) {
	s.mu.Lock()
	s.doomed[id] = true
	s.mu.Unlock()
	s.ask(p, &wire.DemolishEntity{Entity: id}, func(wire.Result) { s.standing[id] = false })
}

// undo learns which thing it is about only as it is carried out, and takes that out of the ledger until it is told.
func (s *sim) undo(p *testworld.Player) {
	prepared, err := action.Prepare(s.World, action.Caller{Player: p.ID}, &wire.Undo{Skip: s.random.IntN(4) == 0})
	if err != nil {
		return
	}
	opening := s.opening
	s.Do(action.Caller{Player: p.ID}, func(c *action.Call) (action.Change, error) {
		change, err := prepared(c)
		return func(result *wire.Result) {
			change(result)
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.noteGround(); comesOrGoes(result.Undone) {
				delete(s.standing, result.Undone.Entity)
				if result.Undone.Kind == components.EventEntityBuilt {
					s.doomed[result.Undone.Entity] = true
				}
			}
		}, err
	}, func(result wire.Result) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if result.Code == wire.Internal {
			s.faults = append(s.faults, s.Log.Take())
		}
		if result.Success && opening == s.opening && comesOrGoes(result.Undone) {
			s.standing[result.Undone.Entity] = result.Undone.Kind == components.EventEntityDemolished
		}
	})
}

func comesOrGoes(deed *wire.Undone) bool {
	return !deed.Skipped && (deed.Kind == components.EventEntityBuilt || deed.Kind == components.EventEntityDemolished)
}

func (s *sim) write(p *testworld.Player, id components.EntityID) {
	s.writes++
	count := s.writes
	s.ask(p, &wire.ProgramEntity{Entity: id, Path: "/count", Source: strconv.Itoa(count)}, func(wire.Result) {
		s.written[id] = max(s.written[id], count)
	})
}

func (s *sim) claim(p *testworld.Player, at *wire.Place) {
	chunk := s.World.Grid.ChunkAt(at.X+float64(16*s.random.IntN(4)), at.Z)
	s.ask(p, &wire.ClaimLand{Chunks: []components.Chunk{chunk}}, func(result wire.Result) {
		s.claims[chunk] = result.Claim.ID
	})
}

func (s *sim) promisesHold(stored map[components.EntityID]components.Entity) {
	s.mu.Lock()
	defer s.mu.Unlock()
	log := s.Log.Take()
	unread := slices.ContainsFunc(strings.Split(log, "\n"), func(line string) bool {
		return strings.Contains(line, "cannot be read") && !strings.HasSuffix(line, "error="+errInjected.Error())
	})
	if len(s.faults) > 0 || strings.Contains(log, "a fault of the server's") || unread {
		s.t.Fatalf("the server met a fault of its own: %s %s", s.faults, log)
	}
	for id, standing := range s.standing {
		if _, there := stored[id]; there != standing && (there || !s.doomed[id]) {
			s.t.Fatalf("it was acknowledged that %v stands: %v", id, standing)
		}
	}
	for id, least := range s.written {
		row, err := s.Store.Get(slices.Concat([]byte("f"), id[:], []byte("/count")))
		if count, _ := strconv.Atoi(strings.TrimPrefix(string(row), "f")); count < least && stored[id].ID == id {
			s.t.Fatalf("write %d to %v was acknowledged, and its file holds %q, %v", least, id, row, err)
		}
	}
	for chunk, id := range s.claims {
		if held := s.World.Claims.At(chunk); held == nil || held.ID != id {
			s.t.Fatalf("the claim on %v was acknowledged, and it is %+v", chunk, held)
		}
	}
	s.ordersHold(stored)
	s.groundHolds()
	s.clubHolds()
	s.checked += len(s.standing) + len(s.written) + len(s.claims)
}
