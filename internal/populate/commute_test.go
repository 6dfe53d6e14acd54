package populate_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/world"
)

func TestATownOfCommutersHasAMarketAndStreetsThatAreWalked(t *testing.T) {
	dir, disk := t.TempDir(), vfs.NewCrashableMem()
	settings, err := config.Load("", dir, []string{"World.Seed=1", "World.Terrain=Flat"})
	if err != nil {
		t.Fatal(err)
	}
	placed, err := populate.Folder(t.Context(), dir, world.Options{Config: settings, Log: slog.New(slog.DiscardHandler)},
		populate.Plan{Walkers: 300, Buildings: 100, Destinations: 5, SideMeters: 120})
	if err != nil || placed.String() != "placed 300 walkers and 100 buildings; the walkers go between 5 places" {
		t.Fatal(placed, err)
	}
	if _, err := vfs.Clone(vfs.Default, disk, dir, "/world"); err != nil {
		t.Fatal(err)
	}
	r := testworld.New(t, "World.KeepAwake=true")
	r.Recover(disk)
	r.Seconds(60)
	stalls, shoppers, bound := 0, 0, map[int]int{}
	for _, doc := range r.Entities() {
		switch m := doc.Components.Movement; {
		case doc.BlueprintID == shipped.Shop:
			stalls++
		case m == nil:
		case m.Blocked.Set || m.Order.IsZero():
			t.Fatalf("one has %+v", *m)
		case m.Goal.Set:
			bound[m.Stop]++
		case m.Stop == 0 && doc.Components.Transform.Position.Length() < 20:
			shoppers++
		}
	}
	if walking := r.World.Census().Walkers; stalls != 4 || shoppers < 10 || len(bound) != 5 || walking < 200 {
		t.Errorf("%d wait at %d stalls, %d walk, and they are bound for %v", shoppers, stalls, walking, bound)
	}
}

func TestDestinationsThatMakeNoTownAreRefusedByName(t *testing.T) {
	settings := config.Default()
	for _, plan := range []populate.Plan{
		{Walkers: 9, Destinations: 1, SideMeters: 99}, {Walkers: 9, Destinations: -2, SideMeters: 99},
		{Walkers: 9, Destinations: 129, SideMeters: 99}, {Buildings: 9, Destinations: 2, SideMeters: 99},
		{Walkers: 9, Destinations: 2, SideMeters: 1441},
	} {
		if err := plan.Check(&settings); err == nil || !strings.Contains(err.Error(), "--destinations") {
			t.Errorf("%+v gave %v", plan, err)
		}
	}
}
