package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// characterOf returns the id under which an account first sets out. It follows from the account, so that a realm
// knows its own character even from a backup that is older than that journey.
func (k *Link) characterOf(player components.PlayerID) (id portable.CharacterID) {
	id.Derive(slices.Concat(k.world.Planet[:], player[:]))
	return id
}

// untravelled lists the accounts that, for all that this realm knows, have never travelled.
func (k *Link) untravelled() []components.PlayerID {
	return slices.DeleteFunc(k.world.Accounts.IDs(), func(player components.PlayerID) bool {
		return k.world.Stays.OfPlayer(player) != nil
	})
}

// recognise returns the stay of a character that the registry has, or nil if it has never been here. If it is an
// account's that has no stay, that is given one of revision zero, which every entry outranks.
func (k *Link) recognise(id portable.CharacterID) (*world.Stay, error) {
	if s := k.world.Stays.OfCharacter(id); s != nil {
		return s, nil
	}
	for _, player := range k.untravelled() {
		if k.characterOf(player) == id {
			name := k.world.Accounts.ByID(player).LoginName
			err := k.do(action.Restate(world.Stay{Player: player, Character: id, Name: name, State: world.Here}))
			k.shareLater(player, 0)
			return k.world.Stays.OfCharacter(id), err
		}
	}
	return nil, nil
}

// raise brings an entry that is behind a stay up to what the stay knows. If it was only the read that was behind, the
// swap fails. The snapshot stays, as the last that there is.
func (k *Link) raise(ctx context.Context, r *registry, e *entry, holder string, revision int) (err error) {
	raised := e.heldBy(holder)
	raised.Revision = revision
	if e.Realm != k.name || holder != k.name { // another realm may have a copy that this outranks
		defer k.markRebuilt() // even after an error, it may have been written
	}
	*e, err = r.commit(ctx, raised)
	return err
}

// markRebuilt has the other realms hold their characters against the registry, once they hear the next beat.
func (k *Link) markRebuilt() { k.rebuiltAt.Store(time.Now().UnixMicro()) }

// recheck is for when the registry may have changed unheard, or have been lost or restored.
func (k *Link) recheck() {
	k.keyrings.missed.Store(true)
	k.askForAudit()
}

func (k *Link) askForAudit() {
	select {
	case k.unaudited <- struct{}{}:
	default:
	}
}

// audit, when asked, holds every character that is here against the registry, and then ends any doubt of them. It goes
// on to those that have left, whose stays may know more than a registry that was restored.
func (k *Link) audit() {
	for rest(k.ctx, pause) {
		select {
		case <-k.unaudited:
		case <-k.ctx.Done():
			return
		}
		gone := k.gone.Load()
		if _, away := k.reached(); away != nil || !k.confirm(k.present(gone)) {
			k.askForAudit()
			rest(k.ctx, sweepEvery)
			continue
		}
		k.endDoubt(gone)
		if !k.confirm(characters(k.world.Stays.In(world.Away))) {
			k.askForAudit()
			rest(k.ctx, k.journeyTimeout())
		}
	}
}

// present lists the characters of which this realm has a copy. One that is leaving cannot act until it is settled,
// and that asks the registry.
func (k *Link) present(gone bool) []portable.CharacterID {
	states := []world.StayState{world.Here, world.Superseded}
	if gone {
		states = append(states, world.Leaving)
	}
	ids := characters(k.world.Stays.In(states...))
	for _, player := range k.untravelled() {
		ids = append(ids, k.characterOf(player))
	}
	return ids
}

func characters(stays []*world.Stay) (ids []portable.CharacterID) {
	for _, s := range stays {
		ids = append(ids, s.Character)
	}
	return ids
}

// confirm settles some characters, and reports false if that must be tried again.
func (k *Link) confirm(ids []portable.CharacterID) bool {
	settling, all := errgroup.WithContext(k.ctx)
	settling.SetLimit(MaxJourneys)
	for _, id := range ids {
		settling.Go(func() error {
			ctx, cancel := context.WithTimeout(all, k.journeyTimeout())
			defer cancel()
			_, err := k.settleAlone(ctx, id, 0)
			if s := k.world.Stays.OfCharacter(id); s != nil &&
				(s.State == world.Superseded || s.State == world.Away && lasting(err)) {
				return nil
			}
			return err
		})
	}
	return settling.Wait() == nil
}

// lasting reports whether an error is a refusal that another try would only repeat.
func lasting(err error) bool {
	refusal, ok := errors.AsType[*wire.Refusal](err)
	return ok && refusal.Code != wire.Unavailable
}

// endDoubt frees the characters that an audit has passed, unless the realm was found to be gone while it ran.
func (k *Link) endDoubt(auditedAsGone bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if auditedAsGone == k.gone.Load() {
		k.markAlive()
		k.world.Stays.Doubt(false)
	}
}
