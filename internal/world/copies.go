package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/storage"
)

// copyValue is what each row of copyIndex holds.
const copyValue = "1"

// copyKey returns a thing's key in copyIndex, or nil if it has none. A piece of a composite is not a copy by itself.
func (w *World) copyKey(who components.Identity, group *components.Group) []byte {
	player, charged := w.Payer(who)
	if _, shipped := design.ShippedNumber(who.BlueprintID); shipped || !charged || group != nil && group.Root != who.ID {
		return nil
	}
	if who.Owner.Kind == components.OwnerGroup { // whose payer can change
		player = tallyKey(who.Owner)
	}
	return copyIndex.key(player[:], who.BlueprintID[:], who.ID[:])
}

func (w *World) listCopy(e ecs.Entity, listed bool) {
	switch key := w.copyKey(w.Identities.Get(e), w.Groups.Get(e)); {
	case key == nil:
	case listed:
		w.writes.batch.Set(key, []byte(copyValue))
	default:
		w.writes.batch.Delete(key)
	}
}

// Copies returns at most some of the things that a player and their agents have built from a player's design, in
// memory or not. It reads the store: see [World.ReadFresh].
func Copies(store *storage.Store, player components.PlayerID, of components.BlueprintID, most int,
) (ids []components.EntityID, err error) {
	prefix := copyIndex.key(player[:], of[:])
	err = store.Scan(prefix, func(key, _ []byte) error {
		if len(ids) == most {
			return storage.ErrStop
		}
		ids = append(ids, components.EntityID(key[len(prefix):]))
		return nil
	})
	return ids, err
}
