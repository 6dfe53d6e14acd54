package testworld

import (
	"fmt"
	"maps"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
)

// Agrees holds a watcher's view against the plain answer: every entity of the server's that is in one of its chunks.
func (w *Watcher) Agrees() {
	w.rig.t.Helper()
	w.agrees(func(components.Chunk, components.EntityID) bool { return false })
}

// AgreesSoFar is Agrees for a watcher that may have had only some of a crowded chunk, and must hold none of the rest.
func (w *Watcher) AgreesSoFar() {
	w.rig.t.Helper()
	w.agrees(w.Awaits)
}

func (w *Watcher) agrees(awaits func(components.Chunk, components.EntityID) bool) {
	r, t := w.rig, w.rig.t
	t.Helper()
	view, got, want := w.View(), map[string]string{}, map[string]string{}
	for id, seen := range view.Entities {
		if !seen.Natural.Set {
			got[id.String()] = string(codec.AppendChunk(codec.AppendEntity(nil, &seen.Entity, components.AllKinds),
				seen.Chunk.Value))
		}
	}
	var actor access.Party
	if !w.Player.IsZero() {
		actor = r.World.Party(components.PlayerOwner(w.Player))
	}
	for chunk := range view.Chunks {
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
		var doc components.Entity
		r.World.View(e, components.PublicKinds, &doc)
		public := doc.Components.Extras // a plugin's private components are in no view
		r.World.View(e, components.AllKinds, &doc)
		doc.Components.Extras = public
		kinds := components.PublicKinds
		if access.Rights(actor, r.World.Subject(e, new(access.Property))).Has(components.PermitInspect) {
			kinds = components.AllKinds
		}
		if chunk, _ := r.World.Grid.ChunkOf(e); view.Chunks[chunk] && !awaits(chunk, doc.ID) {
			want[doc.ID.String()] = string(codec.AppendChunk(codec.AppendEntity(nil, &doc, kinds), chunk))
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the view differs from the server's (-want +got):\n%s", cmp.Diff(want, got))
	}
}
