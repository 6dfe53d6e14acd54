package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/wire"
)

func TestABrainCommandsOnlyItsOwnThings(t *testing.T) {
	k := newKeeper(t, "function think() end")
	players := k.Carts(1, 1010, 1012)[0]
	built := k.does(`{kind = "spawn_blueprint", blueprint = "Cart", x = 1012, z = 1004},
		{kind = "spawn_blueprint", blueprint = "Cart", x = 1014, z = 1004}`)
	got := k.does(fmt.Sprintf(`{kind = "move_group", entities = {"%v", "%v"}, x = 1010, z = 1100},
		{kind = "move_group", entities = {"nonsense"}, x = 1010, z = 1100},
		{kind = "stop_group"},
		{kind = "set_routine", within = {center = w.self, radiusMeters = 20}, places = {{x = 1010, z = 1100, waitSeconds = 9}}}`,
		built[0].Entity, players))
	if len(got) != 4 || !strings.Contains(got[0].Error, "needs Control") || !strings.Contains(got[1].Error, "entry 1") ||
		!strings.Contains(got[2].Error, "No things are named") || got[3].Sent != 2 {
		t.Fatalf("it gave %+v", got)
	}
	if order := k.Must(&wire.InspectEntity{Entity: built[1].Entity}).Order; order == nil || order.ID != got[3].Order ||
		order.Places[0].WaitSeconds != 9 {
		t.Errorf("its cart follows %+v", order)
	}
	k.reprogram(`function think(w) print(w.lastResults[4].order, w.lastResults[4].sent) end`)
	k.prints(fmt.Sprint(got[3].Order, " 2"))
}
