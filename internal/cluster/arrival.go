package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/realm"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// receive claims a character and lands it, or hands it back. It claims even what it has claimed before: that swap
// proves the entry fresh, and stops an earlier handing back from being written late.
func (k *Link) receive(ctx context.Context, r *registry, e *entry, s world.Stay) (agreed bool, err error) {
	from := e.Realm
	if e.Phase == arriving {
		from = e.From
	}
	claim := e.heldBy(k.name)
	claim.Phase, claim.From = arriving, from
	if e.Phase == offered && e.To != k.name { // it is this realm's own offer, which its restored rows do not know of
		claim.Recalled = recall{e.To, e.Revision}
	}
	if *e, err = r.commit(ctx, claim); err != nil {
		return false, err
	}
	k.reach("claimed")
	if s.State == world.Here {
		if err := k.restate(s, world.Superseded, s.Revision, k.name); err != nil {
			return false, err
		}
	}
	refusal, err := k.land(ctx, r, *e, s)
	if refusal == nil {
		return false, err
	}
	k.Log.Info("a character was refused", "character", e.id, "from", from, "cause", refusal.Sentence)
	back := e.heldBy(from)
	back.Refusal, back.Code = refusal.Sentence, refusal.Code
	*e, err = r.commit(ctx, back)
	return true, err
}

// land brings a claimed character into the world. A refusal is this realm's last word; an error is worth another try.
func (k *Link) land(ctx context.Context, r *registry, e entry, s world.Stay) (*wire.Refusal, error) {
	if noRoom := cmp.Or(k.world.DiskLow(), k.world.MemoryLow()); noRoom != nil {
		return wire.AsRefusal(noRoom, wire.Unavailable), nil
	}
	data, err := r.download(ctx, e)
	if errors.Is(err, jetstream.ErrObjectNotFound) && rest(ctx, pause) { // a replica may be a moment behind
		if data, err = r.download(ctx, e); errors.Is(err, jetstream.ErrObjectNotFound) {
			return unavailable("Its snapshot is not in the object store."), nil
		}
	}
	if err != nil {
		return nil, err
	}
	file, c, err := portable.ReadFile(bytes.NewReader(data))
	if err == nil && (file.Snapshot.Hash() != e.Hash || c.ID != e.id) {
		err = portable.HashMismatch.Because("the snapshot is not the one that the registry names")
	}
	if err != nil {
		return judge(err)
	}
	// A newcomer's account is made only once all has passed that can be checked without one.
	there, stranger := &action.Character{Player: components.PlayerID(uuid.New())}, s.Player.IsZero()
	if stranger {
		s = world.Stay{Player: there.Player, Character: c.ID, Name: c.Name, State: world.Away, Realm: e.From}
	} else if err := k.do(action.CaptureCharacter(s.Player, there)); err != nil {
		return judge(err)
	}
	plan, err := realm.PlanArrival(k.world, there, realm.Incoming{
		Character: c, Revision: e.Revision, ContentHash: e.Hash, Collections: file.Collections, Replace: true,
		Newcomer: stranger, Agents: s.Pets,
	})
	if err == nil && stranger {
		err = k.do(action.Lodge(s))
	}
	if err != nil {
		return judge(err)
	}
	k.shareLater(s.Player, 0)
	k.reach("lodged")
	s.State, s.Revision, s.Realm, s.Pets, s.Items = world.Here, e.Revision, "", plan.Links.Pets, plan.Links.Items
	if err := k.do(action.Land(plan.Action, s)); err != nil {
		return judge(err)
	}
	k.reach("landed")
	return nil, nil
}

// judge tells a refusal from a failure that will pass. A stop is the second kind: its step may have been taken.
func judge(err error) (*wire.Refusal, error) {
	refusal := wire.AsRefusal(err, wire.Conflict)
	switch {
	case refusal.Code == wire.Unavailable || refusal.Sentence == action.ErrOvertaken.Sentence:
		return nil, errors.New(refusal.Sentence)
	case refusal.Code == wire.Denied: // at home, that code would say that their own token is wrong
		return wire.Refuse(wire.Forbidden, "%s", refusal.Sentence), nil
	}
	return refusal, nil
}
