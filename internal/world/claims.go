package world

import (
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

// ChunksHeld returns how much land a player and their agents hold.
func (l *Claims) ChunksHeld(player components.PlayerID) int { return l.claimed[player] }

// OfPlayer returns the claims of a player and their agents.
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

// PutClaim adds a claim on free land, or replaces one that has the same id, owning player and chunks.
func (w *World) PutClaim(c *Claim) {
	w.reclaim(c, func() { w.file(c) }, &wire.ClaimUpdate{Claim: w.Describe(c)})
	w.writes.batch.Set(claimRows.key(c.ID[:]), codec.Append(nil, c))
}

// ReleaseClaim frees a claim's land.
func (w *World) ReleaseClaim(c *Claim) {
	w.reclaim(c, func() {
		for _, chunk := range c.Chunks {
			delete(w.Claims.byChunk, chunk)
		}
		w.Claims.claimed[w.OwningPlayer(c.Owner)] -= len(c.Chunks)
		unlist(w.Claims.seats, w.OwningPlayer(c.Owner), c.Chunks[0])
	}, &wire.ClaimUpdate{Released: c.ID})
	w.writes.batch.Delete(claimRows.key(c.ID[:]))
}

func (w *World) file(c *Claim) {
	if w.Claims.byChunk[c.Chunks[0]] == nil {
		owningPlayer := w.OwningPlayer(c.Owner)
		if w.Claims.claimed[owningPlayer] += len(c.Chunks); !owningPlayer.IsZero() {
			w.Claims.seats[owningPlayer] = append(w.Claims.seats[owningPlayer], c.Chunks[0])
		}
	}
	h := &holding{Claim: c, property: w.property(c.Owner, &c.Ownership), text: codec.Append(nil, w.Describe(c))}
	for _, chunk := range c.Chunks {
		w.Claims.byChunk[chunk] = h
	}
}

// reclaim makes a change to who holds or may enter some land, and tells the walkers and watchers whom it concerns.
func (w *World) reclaim(c *Claim, change func(), news *wire.ClaimUpdate) {
	areas := make([]geom.Rect, len(c.Chunks))
	for i, chunk := range c.Chunks {
		areas[i] = w.ChunkRect(chunk)
		for e := range w.In(chunk) {
			if w.Kinds(e)&components.PrivateKinds != 0 {
				w.changes.unshown.Mark(e, regranted)
			}
		}
	}
	w.disturb(areas, func() {
		change()
		for _, area := range areas {
			w.Ground.Forget(area)
		}
	})
	w.Announce(Notice{Message: news, Players: []components.PlayerID{w.OwningPlayer(c.Owner)}, Chunks: c.Chunks})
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
