package store

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
)

// Binding is the account that a character is, in one realm. A character has at most one there, and so has an account.
type Binding struct {
	Character portable.CharacterID `json:"character"`
	Realm     components.PlanetID  `json:"realm"`
	Player    components.PlayerID  `json:"player"`
	// Revision is the one that the realm's copy descends from.
	Revision int `json:"revision"`
	// Ticks is the realm's clock at the export that wrote this. A realm whose clock is behind it has been restored.
	Ticks components.Ticks `json:"ticks,omitzero"`
	// Nonce is the marker that the account had when this was written, if it had one.
	Nonce string                                `json:"nonce,omitzero"`
	Pets  map[portable.PetID]components.AgentID `json:"pets"`
}

// binding is a Binding as it is stored.
type binding struct {
	Binding
	Retired int `json:"retired"` // how many of its mappings have been
}

// Binding returns a character's binding in a realm, or nil.
func (s *Store) Binding(realm components.PlanetID, id portable.CharacterID) (b *Binding, err error) {
	err = s.transact(func(t *txn) { b = t.bound(realm, id) })
	return b, err
}

// BindingOf returns an account's binding, or nil.
func (s *Store) BindingOf(realm components.PlanetID, player components.PlayerID) (b *Binding, err error) {
	err = s.transact(func(t *txn) {
		if id, found := get[portable.CharacterID](t, accountIndex.key(realm[:], player[:])); found {
			b = t.bound(realm, id)
		}
	})
	return b, err
}

func (t *txn) bound(realm components.PlanetID, id portable.CharacterID) *Binding {
	if b, _ := get[binding](t, bindingRows.key(realm[:], id[:])); !b.Player.IsZero() {
		return &b.Binding
	}
	return nil
}

// Retired returns a character's retired item mappings in a realm, oldest first.
func (s *Store) Retired(realm components.PlanetID, id portable.CharacterID) (retired []mapping.Mapping, err error) {
	err = s.transact(func(t *txn) { retired = scan[mapping.Mapping](t, retiredRows.key(realm[:], id[:])) })
	return retired, err
}

// Active returns a character's active item mappings in a realm.
func (s *Store) Active(realm components.PlanetID, id portable.CharacterID) (active []mapping.Mapping, err error) {
	err = s.transact(func(t *txn) { active = t.active(realm, id) })
	return active, err
}

func (t *txn) active(realm components.PlanetID, id portable.CharacterID) []mapping.Mapping {
	return scan[mapping.Mapping](t, activeRows.key(realm[:], id[:]))
}

func (b *Binding) activeKey(at mapping.Place) []byte {
	return activeRows.key(b.Realm[:], b.Character[:], []byte{byte(at.Holder.Kind)}, at.Holder.ID[:], number(at.Slot))
}

// bind records a binding, and reconciles the character's mappings with every stack that it has in the realm.
func (t *txn) bind(b Binding, items []mapping.Mapping) {
	account := accountIndex.key(b.Realm[:], b.Player[:])
	if id, taken := get[portable.CharacterID](t, account); taken && id != b.Character {
		other, _ := get[binding](t, bindingRows.key(b.Realm[:], id[:]))
		t.unbind(&other)
		put(t, bindingRows.key(b.Realm[:], id[:]), other)
	}
	key := bindingRows.key(b.Realm[:], b.Character[:])
	row, _ := get[binding](t, key)
	if row.Player == b.Player {
		t.retire(&row, mapping.Retire(t.active(b.Realm, b.Character), items))
	} else if !row.Player.IsZero() {
		t.unbind(&row)
	}
	row.Binding = b
	put(t, key, row)
	put(t, account, b.Character)
	for _, m := range items {
		put(t, b.activeKey(m.Place), m)
	}
}

// unbind leaves a binding with no player, to go on counting its retired mappings.
func (t *txn) unbind(b *binding) {
	active := t.active(b.Realm, b.Character)
	for i := range active {
		active[i].Retired = mapping.CharacterRebound
	}
	t.retire(b, active)
	t.batch.Delete(accountIndex.key(b.Realm[:], b.Player[:]))
	b.Binding = Binding{Character: b.Character, Realm: b.Realm}
}

func (t *txn) retire(b *binding, retired []mapping.Mapping) {
	for _, m := range retired {
		b.Retired++
		t.batch.Delete(b.activeKey(m.Place))
		put(t, retiredRows.key(b.Realm[:], b.Character[:], number(b.Retired)), m)
	}
}
