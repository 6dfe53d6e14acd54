package testworld

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wire/compact"
	"github.com/throng/throng/internal/world"
)

// Agrees holds a watcher's view against the plain answer: every entity of the server's that is in one of its chunks.
func (w *Watcher) Agrees() {
	w.rig.t.Helper()
	w.agrees(func(components.Chunk, components.EntityID) fidelity { return exact })
}

// AgreesSoFar is Agrees for a watcher that may be behind. With JSON, it may have had only some of a crowded chunk, and
// must hold none of the rest. With binary, a chunk may be paused, or its walkers' legs rough or late. Neither holds for
// the body or the pinned things of a watcher whose link is not stalled.
func (w *Watcher) AgreesSoFar(pinned ...components.EntityID) {
	w.rig.t.Helper()
	if a := w.rig.World.Accounts.ByID(w.Player); a != nil {
		pinned = append(pinned, a.Body)
	}
	w.agrees(func(chunk components.Chunk, id components.EntityID) fidelity {
		switch awaits := w.Awaits(chunk, id); {
		case w.decoder == nil && awaits:
			return absent
		case w.decoder == nil || !w.Link.Stalled && slices.Contains(pinned, id) && w.inView(id):
			return exact
		case awaits:
			return unknown
		case !w.Exact(chunk):
			return butForLegs
		}
		return exact
	})
}

func (w *Watcher) inView(id components.EntityID) bool {
	e, here := w.rig.World.Lookup(id)
	if !here {
		return false
	}
	chunk, _ := w.rig.World.Grid.ChunkOf(e)
	return w.view.Chunks[chunk]
}

// fidelity is how well a view must have an entity.
type fidelity int

const (
	exact fidelity = iota
	butForLegs
	unknown
	absent
)

func (f fidelity) write(into map[string]string, doc components.Entity, kinds components.Kind, in components.Chunk) {
	if m := doc.Components.Movement; f == butForLegs && m != nil {
		doc.Components.Transform, doc.Components.Movement = nil, new(compact.Gait(*m))
	}
	if f != unknown {
		into[doc.ID.String()] = string(codec.AppendChunk(codec.AppendEntity(nil, &doc, kinds), in))
	}
}

func (w *Watcher) agrees(due func(components.Chunk, components.EntityID) fidelity) {
	r, t := w.rig, w.rig.t
	t.Helper()
	view, got, want := w.View(), map[string]string{}, map[string]string{}
	for id, seen := range view.Entities {
		if at := seen.Components.Transform.Position; seen.Natural.Set {
			if ground := r.World.Terrain.HeightAt(at.X, at.Z); math.Abs(at.Y-ground) > 0.01 {
				t.Fatalf("%v is seen at %v, on ground at %v", id, at, ground)
			}
		} else {
			due(seen.Chunk.Value, id).write(got, seen.Entity, components.AllKinds, seen.Chunk.Value)
		}
	}
	var actor access.Party
	if !w.Player.IsZero() {
		actor = r.World.Party(components.PlayerOwner(w.Player))
	}
	for chunk := range view.Chunks {
		var patch terrain.Patch
		if r.World.Terrain.Fill(&patch, chunk); !slices.EqualFunc(patch.HeightsMm[:], view.Heights[chunk],
			func(mm int32, meters float64) bool { return float64(mm)/1000 == meters }) {
			t.Fatalf("the ground of chunk %v is not seen as it is", chunk)
		}
		if claim := r.World.Claims.At(chunk); claim != nil {
			want[fmt.Sprint(chunk)] = fmt.Sprint(*r.World.Describe(claim))
		}
	}
	for chunk, claim := range view.Claims {
		public := *claim
		public.Grants = nil
		got[fmt.Sprint(chunk)] = fmt.Sprint(public)
	}
	for e := range r.World.All() {
		var doc world.Viewed
		r.World.View(e, components.PublicKinds, &doc)
		public := doc.Components.Extras // a plugin's private components are in no view
		r.World.View(e, components.AllKinds, &doc)
		doc.Components.Extras = public
		kinds := components.PublicKinds
		if access.Rights(actor, r.World.Subject(e, new(access.Property))).Has(components.PermitInspect) {
			kinds = components.AllKinds
		}
		if chunk, _ := r.World.Grid.ChunkOf(e); view.Chunks[chunk] && due(chunk, doc.ID) != absent {
			due(chunk, doc.ID).write(want, doc.Entity, kinds, chunk)
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the view differs from the server's (-want +got):\n%s", cmp.Diff(want, got))
	}
}
