package action_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

type (
	bell struct {
		RingsAt components.Ticks
		Rung    int
	}
	secret struct{ Word string }
	wind   struct {
		Entity  components.EntityID
		Seconds int
		Word    string `json:",omitzero"`
	}
)

// bells rings a thing once, some time after it is wound. It counts the things in memory that have a bell.
func bells(loaded map[engine.Entity]bool) engine.Plugin {
	return func(r *engine.Registry) {
		all := engine.RegisterComponent[bell](r, "bell", engine.Public)
		secrets := engine.RegisterComponent[secret](r, "secret", engine.Private)
		engine.RegisterSystem(r, engine.System{
			Name: "bells", Follows: []engine.AnyComponent{all},
			Loaded:   func(_ engine.View, e engine.Entity) { loaded[e] = true },
			Unloaded: func(_ engine.View, e engine.Entity) { delete(loaded, e) },
			NextDue: func(v engine.View, e engine.Entity) (components.Ticks, bool) {
				b, _ := all.Get(v, e)
				return b.RingsAt, b.Rung == 0
			},
			Tick: func(tx engine.Tx, e engine.Entity) {
				b, _ := all.Get(tx, e)
				all.Set(tx, e, bell{tx.Now(), b.Rung + 1})
			},
		})
		declared := engine.Action{Name: "wind_up", Needs: components.PermitModify, Verb: "Wind", Agents: true, Scripts: true}
		engine.RegisterAction(r, declared, func(v engine.View, c engine.Caller, w wind) (func(engine.Tx), error) {
			e, err := c.Find(w.Entity, components.PermitNone)
			if err == nil && w.Seconds < 1 {
				err = errors.New("wind it for a second or more")
			}
			return func(tx engine.Tx) {
				all.Set(tx, e, bell{RingsAt: v.Now() + components.Ticks(w.Seconds)*components.TicksPerSecond})
				secrets.Set(tx, e, secret{w.Word})
			}, err
		})
	}
}

func winding(id components.EntityID, seconds int) wire.Action {
	return &wire.PluginAction{Name: "wind_up", Request: &wind{id, seconds, "hush"}}
}

func extras(thing components.Entity) string {
	return string(codec.Append(nil, thing.Components.Extras))
}

func TestAPluginsActionKeepsTheRulesAndItsComponentsTheirVisibility(t *testing.T) {
	r := testworld.New(t)
	r.Plug(bells(map[engine.Entity]bool{}))
	ada, bob := r.Join("ada"), r.Join("bob")
	hut, watcher := ada.Build(shipped.Hut, 80, 0), bob.Watch(false)
	bob.Refused(winding(hut, 1), wire.Forbidden, "needs Modify")
	r.Anonymous().Refused(winding(hut, 1), wire.Anonymous, "wind_up")
	ada.Refused(winding(hut, 0), wire.Conflict, "Wind it for a second or more.")
	offered := ada.Must(&wire.InspectEntity{Entity: hut}).Affordances
	if got := fmt.Sprint(offered[len(offered)-1]); !strings.Contains(got,
		"Wind wind_up Everything Entity [{Seconds Seconds Number} {Word Word Text}]") {
		t.Errorf("the inspector is offered %s", got)
	}
	if got := extras(r.EntityOf(ada.Must(winding(hut, 1)))); !strings.Contains(got, `"secret":{"Word":"hush"}`) {
		t.Errorf("its owner sees %s", got)
	}
	r.Seconds(3)
	watcher.Agrees()
	if got := extras(bob.Inspect(hut)); !strings.Contains(got, `"Rung":1`) || strings.Contains(got, "hush") {
		t.Errorf("a stranger sees %s", got)
	}
}

func TestASystemWakesItsRegionAndAWorldWithoutItKeepsItsComponents(t *testing.T) {
	r, loaded := testworld.New(t, "World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1"), map[engine.Entity]bool{}
	r.Plug(bells(loaded))
	ada := r.Join("ada")
	hut := ada.Build(shipped.Hut, 5000, 5000)
	wound := extras(r.EntityOf(ada.Must(winding(hut, 20))))

	r.Plug()
	ada.Must(&wire.PlaceEntity{Entity: hut, At: testworld.At(5010, 5000)})
	ada.Refused(winding(hut, 1), wire.Malformed, "cannot do wind_up")
	r.Seconds(5)
	r.Restart()
	if got, public := extras(ada.Inspect(hut)), extras(r.Anonymous().Inspect(hut)); got != wound ||
		strings.Contains(public, "hush") {
		t.Errorf("it had %s. Its owner now sees %s, and anybody %s", wound, got, public)
	}
	talliesAgree(t, r)

	clear(loaded)
	r.Plug(bells(loaded))
	var most int
	for range 25 {
		r.Seconds(1)
		most = max(most, len(loaded))
	}
	if most != 1 || len(loaded) != 0 {
		t.Errorf("its region held %d bells at most, and now %d", most, len(loaded))
	}
	if got, want := extras(ada.Inspect(hut)), strings.Replace(wound, `"Rung":0`, `"Rung":1`, 1); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatAPluginCannotReadIsKept(t *testing.T) {
	r := testworld.New(t)
	r.Plug(bells(map[engine.Entity]bool{}))
	ada := r.Join("ada")
	hut := ada.Build(shipped.Hut, 80, 0)
	wound := extras(r.EntityOf(ada.Must(winding(hut, 20))))
	r.Plug(func(r *engine.Registry) { engine.RegisterComponent[secret](r, "bell", engine.Public) })
	ada.Must(&wire.RenameEntity{Entity: hut, Name: "Belfry"})
	if r.Restart(); extras(ada.Inspect(hut)) != wound {
		t.Errorf("it has %s, and had %s", extras(ada.Inspect(hut)), wound)
	}
}

//nolint:lll // a raw string cannot be broken
func TestAgentsAndScriptsUseAPluginsAction(t *testing.T) {
	r := testworld.New(t)
	r.Plug(bells(map[engine.Entity]bool{}))
	ada := r.Join("ada")
	hut := ada.Build(shipped.Hut, 80, 0)
	agent := ada.Must(&wire.CreateAgent{Name: "Tin", Script: `function think(w)
		if w.trigger == "created" then return {actions = {{kind = "wind_up", entity = w.self.body, seconds = 9, word = "tick"}}} end
	end`}).Agent
	source := fmt.Sprintf(`print(world.windUp{seconds = 9, word = "tock"}) print((world.windUp{entity = %q, seconds = 1}))
		print(world.moveTo(90, 0, {route = true}))`, hut)
	clock := ada.Build(ada.Design("Clock", 1, fmt.Sprintf(`"Scripts":[{"Path":"/main.lua","Source":%q}],"Components":{
		"movement":{"SpeedMetersPerSecond":8},"computer":{},"script":{"ScriptPath":"/main.lua","AutoStart":true}}`, source)), 70, 0)
	r.Seconds(1)
	r.Prints(clock, "true", "nil", "true")
	if got := ada.AtRest(clock); got.Components.Transform.Position.X != 90 || !strings.Contains(extras(got), "tock") {
		t.Errorf("the clock is at %v, past a hut or not, and has %s", got.Components.Transform.Position, extras(got))
	}
	if got := extras(ada.Inspect(agent.Body)); !strings.Contains(got, "tick") ||
		ada.Inspect(hut).Components.Extras != nil {
		t.Errorf("the agent has %s, and the hut %s", got, extras(ada.Inspect(hut)))
	}
}
