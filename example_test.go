package throng_test

import (
	"fmt"
	"log"
	"log/slog"
	"os"

	"github.com/throng/throng"
	"github.com/throng/throng/components"
	"github.com/throng/throng/engine"
)

// A world inside a program, with no listener and one small plugin.
func Example() {
	type Cheers struct{ Count int }
	var cheers *engine.Component[Cheers]
	plugin := func(r *engine.Registry) {
		cheers = engine.RegisterComponent[Cheers](r, "cheers", engine.Public)
		engine.RegisterAction(r, engine.Action{Name: "cheer"},
			func(v engine.View, caller engine.Caller, _ struct{}) (func(engine.Tx), error) {
				had, _ := cheers.Get(v, caller.Body())
				return func(tx engine.Tx) { cheers.Set(tx, caller.Body(), Cheers{had.Count + 1}) }, nil
			})
	}

	dir, err := os.MkdirTemp("", "world")
	check(err)
	defer os.RemoveAll(dir)
	world, err := throng.Open(throng.Config{
		Dir: dir, Plugins: []engine.Plugin{plugin}, Settings: []string{"World.Terrain=Flat"},
		Log: slog.New(slog.DiscardHandler),
	})
	check(err)
	defer world.Close()

	ada, err := world.Join("ada")
	check(err)
	_, err = world.Do(ada, "move_entity", map[string]components.Vec3{"Target": {X: 12, Z: 5}})
	check(err)
	check(world.Step(10 * components.TicksPerSecond))
	_, err = world.Do(ada, "cheer", nil)
	check(err)
	check(world.Read(func(v engine.View) {
		body, _ := v.Lookup(ada.Body)
		had, _ := cheers.Get(v, body)
		fmt.Println(v.Thing(body).Components.Transform.Position, had.Count)
	}))
	_, err = world.Do(ada, "demolish_entity", map[string]components.EntityID{"Entity": ada.Body})
	fmt.Println(err)
	// Output:
	// {12 1 5} 1
	// A body is never demolished.
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
