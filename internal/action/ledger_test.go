package action_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// ledger is a market in which three players do anything, and the count that each item should come to.
type ledger struct {
	*testworld.Harness
	players []*testworld.Player
	designs []components.BlueprintID
	things  []components.EntityID
	prompts []components.PromptID
	totals  goods.Bundle
}

func newLedger(t *rapid.T) *ledger {
	l := &ledger{
		Harness: testworld.New(t, "Chat.PlayerBurst=1000", "World.StartingCatalogue=Minimal"),
		totals:  goods.Bundle{"wood": 30, "nail": 3 * (components.MaxStackCount - 20)},
	}
	for _, name := range []string{"ada", "bob", "cyd"} {
		p := l.Join(name)
		p.Stand(midX, midZ)
		endow(p, components.Stack{Item: "wood", Count: 10},
			components.Stack{Slot: 1, Item: "nail", Count: components.MaxStackCount - 20})
		l.players, l.things = append(l.players, p), append(l.things, p.Body)
	}
	ada := l.players[0]
	pile, till := chest(ada, 2, "wood", 4), chest(ada, 3, "nail", 15, "ada:coin", 7)
	l.designs = []components.BlueprintID{
		pile, till, ada.Design("Both", 1,
			`"Includes":[{"BlueprintId":"`+pile.String()+`"},{"BlueprintId":"`+till.String()+`"}]`),
	}
	return l
}

func (l *ledger) draw(t *rapid.T, withStock bool) wire.Action {
	one := func(label string) components.EntityID { return rapid.SampledFrom(l.things).Draw(t, label) }
	items := func(label string) wire.Items {
		return rapid.MapOfN(rapid.SampledFrom([]string{"wood", "nail", "ada:coin"}),
			rapid.SampledFrom([]float64{1, 1, 2, 3, 15, 0}), 0, 2).Draw(t, label)
	}
	kinds := []func() wire.Action{
		func() wire.Action { return &wire.TransferItems{From: one("from"), Items: items("items")} },
		func() wire.Action { return &wire.TransferItems{To: one("to"), Items: items("items")} },
		func() wire.Action {
			return &wire.ExchangeItems{From: one("from"), To: one("to"), Give: items("give"), Take: items("take")}
		},
		func() wire.Action {
			return &wire.OfferItems{To: l.things[rapid.IntRange(0, 2).Draw(t, "body")], Give: items("give"), Take: items("take")}
		},
		func() wire.Action {
			return &wire.TransferOwnership{Entity: one("thing"), To: rapid.SampledFrom(l.players).Draw(t, "to").LoginName}
		},
		func() wire.Action {
			return &wire.AnswerPrompt{
				PromptID: rapid.SampledFrom(append(l.prompts, components.PromptID{})).Draw(t, "prompt"), Option: 1,
			}
		},
		func() wire.Action {
			return &wire.SetPublicAccess{Permissions: access.Grantable, AccessSubject: thing(one("thing"))}
		},
		func() wire.Action {
			return &wire.DemolishEntity{Entity: one("thing"), DiscardItems: withStock && rapid.Bool().Draw(t, "discard")}
		},
	}
	if withStock {
		kinds = append(kinds, func() wire.Action { return &wire.DiscardItems{From: one("from"), Items: items("items")} })
	}
	if withStock && rapid.IntRange(0, 3).Draw(t, "builds") == 0 {
		return spawnAt(rapid.SampledFrom(l.designs).Draw(t, "design"), midX+3, midZ, 0)
	}
	return kinds[rapid.IntRange(0, len(kinds)-1).Draw(t, "kind")]()
}

// act does one thing, and accounts for it by the rules and not by looking at the world.
func (l *ledger) act(t *rapid.T) {
	who, asked, before := rapid.SampledFrom(l.players).Draw(t, "who"), l.draw(t, true), l.Hash()
	result := who.Try(asked)
	if !result.Success && l.Hash() != before {
		t.Fatalf("a refusal changed the world: %s", result.Error)
	}
	if !result.PromptID.IsZero() {
		l.prompts = append(l.prompts, result.PromptID)
	}
	for item, count := range result.Discarded {
		l.totals[item] -= count
	}
	if built, ok := asked.(*wire.SpawnBlueprint); ok && result.Success {
		root := l.EntityOf(result)
		if l.things = append(l.things, root.ID); root.Components.Group != nil {
			l.things = append(l.things, root.Components.Group.Pieces...)
		}
		if built.BlueprintID != l.designs[0] {
			if l.totals["nail"] += 15; who.LoginName == "ada" {
				l.totals["ada:coin"] += 7
			}
		}
	}
}

// crash cuts the power while deals are on their way to the disk. None makes or discards anything, so the totals must
// hold whichever of them are kept.
func (l *ledger) crash(t *rapid.T) {
	for range rapid.IntRange(1, 3).Draw(t, "passes") {
		for range 4 {
			rapid.SampledFrom(l.players).Draw(t, "who").Ask(l.draw(t, false), func(wire.Result) {})
		}
		l.Tick()
	}
	l.Recover(l.Wreck(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))))
	for _, p := range l.players {
		p.Inspect(p.Body)
	}
}

func (l *ledger) audit(t *rapid.T) {
	found := goods.Bundle{}
	for _, doc := range l.Entities() {
		inventory := doc.Components.Inventory
		if inventory == nil {
			continue
		}
		found.Collect(inventory)
		for i, s := range inventory.Stacks {
			clash := slices.ContainsFunc(inventory.Stacks[:i], func(o components.Stack) bool {
				return o.Slot == s.Slot || o.Item == s.Item
			})
			if clash || s.Slot >= inventory.Slots || s.Count < 1 || s.Count > components.MaxStackCount {
				t.Fatalf("%s holds %+v", doc.Name, inventory)
			}
		}
	}
	if maps.DeleteFunc(l.totals, func(_ string, count int) bool { return count == 0 }); !maps.Equal(found, l.totals) {
		t.Fatalf("the world holds %v, want %v", found, l.totals)
	}
}

func TestEveryItemIsAccountedForAcrossCrashes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := newLedger(t)
		t.Repeat(map[string]func(*rapid.T){
			"act": func(t *rapid.T) {
				for range 3 {
					l.act(t)
					l.audit(t)
				}
			},
			"act once": l.act, "act again": l.act, "crash": l.crash, "": l.audit,
		})
	})
}
