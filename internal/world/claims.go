package world

import (
	"maps"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
)

// Claim is land that somebody holds, as it is stored. One that is in the world is never changed: a changed copy
// takes its place.
type Claim struct {
	ID     components.ClaimID `json:"Id"`
	Owner  components.OwnerID
	Chunks []components.Chunk
	components.Ownership
}

// Claims is every claim. All are in memory, since a walker must know of one before its ground is loaded.
type Claims struct {
	byChunk map[components.Chunk]*holding
	claimed map[components.PlayerID]int                // chunks
	seats   map[components.PlayerID][]components.Chunk // the first of each claim
	// shared is the claims that each group of players owns, or has a grant on.
	shared map[components.OwnerID]map[components.ClaimID]*Claim
}

func newClaims() Claims {
	return Claims{
		map[components.Chunk]*holding{}, map[components.PlayerID]int{}, map[components.PlayerID][]components.Chunk{},
		map[components.OwnerID]map[components.ClaimID]*Claim{},
	}
}

// concerning returns the claims that a group of players owns or has a grant on, in the order of their ids.
func (l *Claims) concerning(group components.OwnerID) []*Claim {
	return slices.SortedFunc(maps.Values(l.shared[group]), func(a, b *Claim) int { return a.ID.Compare(b.ID) })
}

// groups returns the groups of players that own a claim, or have a grant on it.
func (c *Claim) groups() []components.OwnerID {
	all := []components.OwnerID{c.Owner}
	for _, g := range c.Grants {
		all = append(all, g.To)
	}
	return slices.DeleteFunc(all, func(o components.OwnerID) bool { return o.Kind != components.OwnerGroup })
}

// At returns the claim on a chunk, or nil.
func (l *Claims) At(chunk components.Chunk) *Claim {
	if h := l.byChunk[chunk]; h != nil {
		return h.Claim
	}
	return nil
}

// Text returns the claim on a chunk as watchers are told of it, or nil. The bytes never change.
func (l *Claims) Text(chunk components.Chunk) []byte {
	if h := l.byChunk[chunk]; h != nil {
		return h.text
	}
	return nil
}

// ChunksHeld returns how much land a player, their agents and the groups that they own hold.
func (l *Claims) ChunksHeld(player components.PlayerID) int { return l.claimed[player] }

// OfPlayer returns the claims of a player, their agents and the groups that they own.
func (l *Claims) OfPlayer(player components.PlayerID) (held []*Claim) {
	for _, chunk := range l.seats[player] {
		held = append(held, l.At(chunk))
	}
	return held
}

// Describe returns what anyone may know of a claim.
func (w *World) Describe(c *Claim) *wire.Claim {
	return &wire.Claim{ID: c.ID, Owner: c.Owner, OwnerName: w.NameOf(c.Owner), Chunks: c.Chunks, Public: c.Public}
}

// PutClaim adds a claim on free land, or replaces one that has the same id and chunks.
func (w *World) PutClaim(c *Claim) {
	old := w.Claims.At(c.Chunks[0])
	w.reclaim(c, func() {
		if old != nil {
			w.unseat(old)
		}
		w.file(c)
	}, &wire.ClaimUpdate{Claim: w.Describe(c)})
	w.writes.batch.Set(claimRows.key(c.ID[:]), codec.Append(nil, c))
	if old != nil && old.Owner != c.Owner {
		if last := w.OwningPlayer(old.Owner); last != w.OwningPlayer(c.Owner) {
			w.Announce(Notice{Message: &wire.ClaimUpdate{Claim: w.Describe(c)}, Players: []components.PlayerID{last}})
		}
		w.announceGroup(old.Owner)
	}
	if old == nil || old.Owner != c.Owner {
		w.announceGroup(c.Owner)
	}
}

// ReleaseClaim frees a claim's land.
func (w *World) ReleaseClaim(c *Claim) {
	w.reclaim(c, func() {
		for _, chunk := range c.Chunks {
			delete(w.Claims.byChunk, chunk)
		}
		w.unseat(c)
	}, &wire.ClaimUpdate{Released: c.ID})
	w.writes.batch.Delete(claimRows.key(c.ID[:]))
	w.announceGroup(c.Owner)
}

// unseat takes a claim out of the lists that file put it in.
func (w *World) unseat(c *Claim) {
	w.Claims.claimed[w.OwningPlayer(c.Owner)] -= len(c.Chunks)
	unlist(w.Claims.seats, w.OwningPlayer(c.Owner), c.Chunks[0])
	for _, group := range c.groups() {
		if delete(w.Claims.shared[group], c.ID); len(w.Claims.shared[group]) == 0 {
			delete(w.Claims.shared, group)
		}
	}
}

func (w *World) file(c *Claim) {
	owningPlayer := w.OwningPlayer(c.Owner)
	if w.Claims.claimed[owningPlayer] += len(c.Chunks); !owningPlayer.IsZero() {
		w.Claims.seats[owningPlayer] = append(w.Claims.seats[owningPlayer], c.Chunks[0])
	}
	for _, group := range c.groups() {
		if w.Claims.shared[group] == nil {
			w.Claims.shared[group] = map[components.ClaimID]*Claim{}
		}
		w.Claims.shared[group][c.ID] = c
	}
	h := &holding{Claim: c, property: w.property(c.Owner, &c.Ownership), text: codec.Append(nil, w.Describe(c))}
	for _, chunk := range c.Chunks {
		w.Claims.byChunk[chunk] = h
	}
}

// reclaim makes a change to who holds or may enter some land, and tells the walkers and watchers whom it concerns.
func (w *World) reclaim(c *Claim, change func(), news *wire.ClaimUpdate) {
	w.reviewThingsOn(c)
	w.refence(c, change)
	w.Announce(Notice{Message: news, Players: []components.PlayerID{w.OwningPlayer(c.Owner)}, Chunks: c.Chunks})
}

// reviewThingsOn has it asked again who may inspect each thing on a claim.
func (w *World) reviewThingsOn(c *Claim) {
	for _, chunk := range c.Chunks {
		w.Spend(1 + len(w.Grid.Still(chunk)) + len(w.Grid.Moving(chunk)))
		for e := range w.In(chunk) {
			if w.Kinds(e)&components.PrivateKinds != 0 {
				w.changes.unshown.Mark(e, regranted)
			}
		}
	}
}

// refence makes a change to who may enter a claim, and sweeps again the legs that touch it.
func (w *World) refence(c *Claim, change func()) {
	areas := make([]geom.Rect, len(c.Chunks))
	for i, chunk := range c.Chunks {
		areas[i] = w.ChunkRect(chunk)
	}
	w.disturb(areas, func() {
		change()
		for _, area := range areas {
			w.Ground.Forget(area)
		}
	})
}

func (w *World) disturb(areas []geom.Rect, change func()) {
	if len(areas) == 0 {
		change()
		return
	}
	w.alterGround(areas[0], func() { w.disturb(areas[1:], change) })
}

// claimCommon gives the world the land where newcomers appear.
func (w *World) claimCommon() {
	common := &Claim{ID: w.NewGUID(), Ownership: components.Ownership{Public: components.PermitUse}}
	for chunk := range w.Chunks(w.Common()) {
		common.Chunks = append(common.Chunks, chunk)
	}
	w.PutClaim(common)
}

// SurveyClaims visits every stored claim. Like [World.Survey], it is for any goroutine but the world's.
func (w *World) SurveyClaims(visit func(*Claim)) error { return scanRows(w.store, claimRows, visit) }
