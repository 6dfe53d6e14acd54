package world

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

func TestIdentitiesEqualAMapEvenWhenHashesCollide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entities := ecs.NewWorld()
		all := newIdentities(entities)
		all.hash = func(id components.EntityID) uint32 { return uint32(id[3] % 3) }
		type held struct {
			ecs.Entity
			components.Identity
		}
		want := map[components.EntityID]held{}
		idOf := func(n int) components.EntityID { return components.EntityID{3: byte(n / 2), 15: byte(n % 2)} }
		for range 60 {
			who := components.Identity{
				ID: idOf(rapid.IntRange(0, 11).Draw(t, "id")), Name: rapid.SampledFrom([]string{"", "a", "b"}).Draw(t, "name"),
			}
			switch was, there := want[who.ID]; {
			case !there:
				want[who.ID] = held{entities.Create(0), who}
				all.add(want[who.ID].Entity, who)
			case rapid.Bool().Draw(t, "renamed"):
				want[who.ID] = held{was.Entity, who}
				all.set(was.Entity, who)
			default:
				all.remove(was.Entity)
				entities.Destroy(was.Entity)
				delete(want, who.ID)
			}
			for n := range 12 {
				e, found := all.find(idOf(n))
				if h, there := want[idOf(n)]; found != there || e != h.Entity || there && all.Get(e) != h.Identity {
					t.Fatalf("%v is %v, and should be %+v", idOf(n), e, h)
				}
			}
			if len(all.byHash)+len(all.collided) != len(want) || all.shared.Len() > min(len(want), 6) {
				t.Fatalf("%d, %d and %d are kept for %d", len(all.byHash), len(all.collided), all.shared.Len(), len(want))
			}
		}
	})
}
