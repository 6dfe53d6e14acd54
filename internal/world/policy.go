package world

import (
	"cmp"
	"fmt"
	"maps"
	"sync/atomic"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
)

// Policy is what the operator has decided while the world ran. One that is in force is never changed.
type Policy struct {
	// Registration, if set, stands in place of AccountApi.OpenRegistration.
	Registration components.Optional[bool] `json:",omitzero"`
	Banned       ratelimit.Networks        `json:",omitempty"`
}

type moderation struct {
	policy   atomic.Pointer[Policy]
	diskLow  atomic.Bool
	silenced map[components.PlayerID]bool
}

// Policy is safe on any goroutine.
func (w *World) Policy() Policy { return *cmp.Or(w.moderation.policy.Load(), &Policy{}) }

// SetPolicy replaces the policy.
func (w *World) SetPolicy(p Policy) {
	w.moderation.policy.Store(&p)
	w.writes.batch.Set(policyRow.key(), codec.Append(nil, p))
}

// Silenced reports whether a player is banned or frozen, so that their scripts and agents must wait.
func (w *World) Silenced(player components.PlayerID) bool {
	return len(w.moderation.silenced) > 0 && w.moderation.silenced[player] ||
		len(w.Stays.byPlayer) > 0 && w.Stays.detains(w.Stays.byPlayer[player])
}

func (w *World) fileAccount(a *account.Account) {
	w.Accounts.Put(a)
	if delete(w.moderation.silenced, a.ID); a.Ban != nil {
		w.moderation.silenced[a.ID] = true
	}
}

// SetDiskLow says whether the disk is nearly full. It is safe on any goroutine.
func (w *World) SetDiskLow(diskLow bool) { w.moderation.diskLow.Store(diskLow) }

// DiskLow returns a refusal while the disk is nearly full. It is safe on any goroutine.
func (w *World) DiskLow() error {
	if !w.moderation.diskLow.Load() {
		return nil
	}
	return &wire.Refusal{Code: wire.Unavailable, RetryAfter: time.Minute, Sentence: fmt.Sprintf(
		"The server's disk has less free than World.DiskFloorBytes (%d), so nothing can be changed until its operator "+
			"makes room.", w.Config.World.DiskFloorBytes)}
}

// Owe keeps for a player the items that their body has no room for. They are added as it next comes into the world.
func (w *World) Owe(player components.PlayerID, items goods.Bundle) {
	if a := w.Accounts.ByID(player); a != nil && len(items) > 0 {
		changed := *a
		changed.Owed = maps.Clone(items)
		for item, count := range a.Owed {
			changed.Owed[item] += count
		}
		w.PutAccount(&changed)
	}
}

func (w *World) repay(a *account.Account, body ecs.Entity) {
	if len(a.Owed) > 0 {
		changed := *a
		var held components.Inventory
		held, changed.Owed = goods.Fill(*w.Inventories.Get(body), a.Owed)
		w.SetInventory(body, held)
		w.PutAccount(&changed)
	}
}

// HideDesign puts a blank in a design's place, and keeps the design aside.
func (w *World) HideDesign(d *design.Design) {
	w.writes.batch.Set(hiddenRows.key(d.ID[:]), codec.Append(nil, d))
	w.redesign(d.Masked())
}

// ShowDesign undoes HideDesign, given what HiddenDesign returned.
func (w *World) ShowDesign(d *design.Design) {
	w.writes.batch.Delete(hiddenRows.key(d.ID[:]))
	w.redesign(d)
}

// HiddenDesign reads a design as it was before it was hidden, or gives nil. It is for any goroutine but the world's.
func (w *World) HiddenDesign(id components.BlueprintID) (d *design.Design, err error) {
	err = scanPrefix(w.store, hiddenRows.key(id[:]), func(found *design.Design) { d = found })
	return d, err
}

// redesign replaces a design that things may be built from, and what they block with it.
func (w *World) redesign(d *design.Design) {
	w.PutDesign(d)
	w.Announce(Notice{Message: &wire.DesignUpdate{ID: d.ID}})
	for e := range w.All() {
		if w.Identities.Get(e).BlueprintID == d.ID {
			delete(w.poses, e)
			w.clearAway(e)
			w.setUp(e)
		}
	}
}

// MarkUndone notes that an event has been undone, or only that its actor's undo has skipped it.
func (w *World) MarkUndone(id components.EventID, skipped bool) {
	w.eventLog.MarkUndone(w.writes.batch, id, skipped)
}
