package world

import (
	"encoding/binary"
	"hash/maphash"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/intern"
)

// Identities holds who each thing in memory is, and finds one by its id. The things of a crowd differ only in the
// counter that their ids start with, so they share the rest.
type Identities struct {
	entities *ecs.World
	rows     []identityRow // by Entity.Index
	shared   intern.Pool[components.Identity]

	// byHash has the index of one thing for each hash of an id. Any other with that hash is in collided.
	byHash   map[uint32]uint32
	collided map[components.EntityID]ecs.Entity
	hash     func(components.EntityID) uint32
}

type identityRow struct {
	counter uint32
	rest    intern.Ref
}

func newIdentities(entities *ecs.World) *Identities {
	seed := maphash.MakeSeed() // so that nobody can choose ids that collide
	return &Identities{
		entities: entities, byHash: map[uint32]uint32{}, collided: map[components.EntityID]ecs.Entity{},
		hash: func(id components.EntityID) uint32 { return uint32(maphash.Comparable(seed, id)) },
	}
}

// Get returns who a thing is. It panics if the thing has gone.
func (t *Identities) Get(e ecs.Entity) components.Identity {
	if !t.entities.Alive(e) {
		panic("world: the identity of a thing that has gone")
	}
	who := *t.shared.Get(t.rows[e.Index()].rest)
	who.ID = t.idAt(e.Index())
	return who
}

func (t *Identities) idAt(index uint32) components.EntityID {
	id := t.shared.Get(t.rows[index].rest).ID
	binary.BigEndian.PutUint32(id[:], t.rows[index].counter)
	return id
}

func (t *Identities) find(id components.EntityID) (ecs.Entity, bool) {
	if index, found := t.byHash[t.hash(id)]; found && t.idAt(index) == id {
		return t.entities.At(index), true
	}
	e, found := t.collided[id]
	return e, found
}

// add gives a new thing an identity whose id no other has.
func (t *Identities) add(e ecs.Entity, who components.Identity) {
	for int(e.Index()) >= len(t.rows) {
		t.rows = append(t.rows, identityRow{})
	}
	t.set(e, who)
	hash := t.hash(who.ID)
	if _, taken := t.byHash[hash]; taken {
		t.collided[who.ID] = e
	} else {
		t.byHash[hash] = e.Index()
	}
}

// set changes anything about a thing but its id.
func (t *Identities) set(e ecs.Entity, who components.Identity) {
	row := &t.rows[e.Index()]
	row.counter = binary.BigEndian.Uint32(who.ID[:])
	binary.BigEndian.PutUint32(who.ID[:], 0)
	row.rest = t.shared.Swap(row.rest, who)
}

func (t *Identities) remove(e ecs.Entity) {
	id := t.idAt(e.Index())
	if _, found := t.collided[id]; found {
		delete(t.collided, id)
	} else {
		delete(t.byHash, t.hash(id))
	}
	t.set(e, components.Identity{})
}
