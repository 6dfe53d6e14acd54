package agent_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

func TestAnAgentThatAsksIsWokenByWhoeverComesNear(t *testing.T) {
	k := newKeeper(t, `function think(w)
		print(w.trigger, w.newcomers[1] and w.newcomers[1].name)
		if w.trigger == "used" then return {wakeWithin = not w.memory.on and 6, memory = {on = not w.memory.on}} end
	end`)
	bob := k.Join("bob")
	visit := func(x float64, want ...string) {
		t.Helper()
		k.Watch(false)
		bob.Watch(false)
		bob.Stand(x, 1008)
		k.Seconds(12)
		k.prints(want...)
	}
	visit(1010, "created nil")
	visit(1030)
	k.Must(&wire.UseEntity{Entity: k.agent.Body})
	visit(1030, "used nil", "approached ada")
	visit(1010, "approached bob")
	visit(1009)
	k.Stand(0, 0)
	visit(1030)
	k.Restart()
	visit(1030, "restarted nil")
	visit(1010, "approached bob")
	bob.Must(&wire.UseEntity{Entity: k.agent.Body})
	visit(1030, "used nil")
	visit(1010)
}

func TestPassersByWakeAModelNoMoreOftenThanItMayIdle(t *testing.T) {
	n := newInn(t)
	n.replies(`{"actions":[],"wakeWithin":8}`)
	speaks(n.Player, "Greet all comers.")
	n.run(2)
	n.Stand(0, 0)
	n.news()
	for round := range 3 {
		for i := range 5 {
			n.guest(fmt.Sprint("guest", round, "-", i)).Watch(false)
			n.run(1)
		}
		n.skip(time.Duration(n.World.Config.Models.IdleSeconds) * time.Second)
		has(t, n.told(), `"trigger":"approached"`, fmt.Sprintf(`"guest%d-3","guest%[1]d-4"]}`, round))
	}
}

func TestAnAgentSeesTheStockOfWhatItMayInspect(t *testing.T) {
	n := newInn(t)
	chest := n.Build(n.Design("Chest", 1,
		`"Components": {"inventory": {"Slots": 2, "Stacks": [{"Item": "ale", "Count": 7}]}}`), 1012, 1008)
	lua := &keeper{Player: n.Player, t: t, agent: *n.Must(&wire.CreateAgent{Name: "Tin", Script: `function think(w)
		for _, t in ipairs(w.nearby) do if t.name == "Chest" then print(t.inventory and json.encode(t.inventory)) end end
	end`}).Agent}
	n.run(2)
	lua.prints("nil")
	n.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{Entity: chest}, Permissions: components.PermitInspect})
	speaks(n.Player, "What is left?")
	n.run(2)
	lua.prints(`{"ale":7}`)
	has(t, n.told(), "holds 7 ale")
}
