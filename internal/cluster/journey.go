package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/realm"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

var errGone = wire.Refuse(wire.Conflict, "This realm has been declared gone, so nobody can travel to or from it.")

// Travel takes a player's character to another realm.
func (k *Link) Travel(caller action.Caller, to string, done func(wire.Onward, error)) {
	err := k.spawnAmong(k.leaving, func() {
		ctx, cancel := context.WithTimeout(k.ctx, k.journeyTimeout())
		defer cancel()
		onward, err := k.travel(ctx, caller, to)
		if errors.Is(err, errNotStored) {
			err = cmp.Or[error](k.HostFault(), errUnwritable)
		}
		done(onward, told(err))
	})
	if err != nil {
		done(wire.Onward{}, err)
	}
}

// writeFault returns a refusal while the registry is known to take no writes.
func (k *Link) writeFault() error {
	if fault := k.HostFault(); fault != nil || !k.unwritable.Load() {
		return fault
	}
	return errUnwritable
}

// writable is writeFault for a journey, whose character would be frozen for as long as the fault lasts. One beat may
// have failed by chance, so it waits for another.
func (k *Link) writable(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, k.timeout)
	defer cancel()
	for k.HostFault() == nil && k.unwritable.Load() && rest(ctx, pause) {
	}
	return k.writeFault()
}

func (k *Link) travel(ctx context.Context, caller action.Caller, typed string) (none wire.Onward, err error) {
	r, err := k.reached()
	if err = cmp.Or(k.writable(ctx), k.world.Stays.Frozen(caller.Player), err); err != nil {
		return none, err
	}
	to, far, err := k.find(ctx, r, typed)
	switch {
	case err != nil:
		return none, err
	case k.gone.Load():
		return none, errGone
	case far.Gone:
		return none, wire.Refuse(wire.NotFound, "The realm %s is gone for good.", far.Name)
	}
	s := world.Stay{Player: caller.Player, Name: k.world.Accounts.ByID(caller.Player).LoginName}
	if was := k.world.Stays.OfPlayer(caller.Player); was != nil {
		s = *was
	} else {
		s.Character = k.characterOf(caller.Player)
	}
	e, ticket, err := k.journey(ctx, r, caller, s, to)
	switch now := k.world.Stays.OfPlayer(caller.Player); {
	case now == nil || now.State == world.Here && err != nil:
		return none, err
	case now.State == world.Here && e.Refusal != "":
		return none, wire.Refuse(e.Code, "%s refused your character, which is still here: %s", far.Name, e.Refusal)
	case now.State == world.Here:
		return none, unavailable("%s did not answer, so your character is still here.", far.Name)
	case now.State == world.Away && ticket != "":
		return wire.Onward{Realm: far.Name, URL: far.URL, Ticket: ticket}, nil
	}
	err = k.Follow(ctx, caller)
	if refusal, ok := errors.AsType[*wire.Refusal](err); ok && refusal.Ticket != "" && refusal.Realm == far.Name {
		return refusal.Onward, nil
	}
	return none, cmp.Or[error](err, unavailable("The journey failed, so your character is still here."))
}

// journey offers a character and settles the offer. Whatever it leaves unsettled, the sweep finishes.
func (k *Link) journey(ctx context.Context, r *registry, caller action.Caller, s world.Stay, to string) (e entry,
	ticket string, err error) {
	unlock, err := k.characters.lock(ctx, s.Character)
	if err != nil {
		return e, "", err
	}
	defer unlock()
	if e, err = k.settle(ctx, s.Character, 0); err != nil {
		return e, "", err
	}
	was := k.world.Stays.OfCharacter(s.Character)
	if was != nil {
		s = *was
	}
	former, captured := s.Revision, new(action.Character)
	s.State, s.Realm, s.Revision = world.Leaving, to, former+1
	// The name is new at each attempt, so that a late write of an earlier one cannot replace it.
	name := fmt.Sprintf("%v.%d.%s", s.Character, s.Revision, rand.Text()[:8])
	s.Snapshots = []string{e.Snapshot, name}
	if err := k.loop.Await(k.ctx, caller, action.Freeze(was, s, captured)); err != nil {
		return e, "", err
	}
	k.reach("frozen")
	s = *k.world.Stays.OfCharacter(s.Character)
	offer := e.heldBy(k.name)
	offer.Phase, offer.To, offer.Revision, offer.Snapshot = offered, to, s.Revision, name
	// nothing has been offered, so going home needs no registry
	if err := k.store(ctx, r, &s, captured, &offer); err != nil {
		k.discard(r, name)
		return e, "", cmp.Or(k.do(action.Thaw(s, former)), err)
	}
	k.reach("stored")
	k.Refresh(s.Player)
	if offer, err = r.commit(ctx, offer); err == nil {
		k.reach("offered")
		ticket, _ = k.ask(ctx, to, offer, caller) // the registry says what came of it
	}
	e, err = k.settle(ctx, s.Character, offer.sequence)
	return e, ticket, err
}

// store puts a frozen character in the object store, as a portable file, and completes the offer of it.
func (k *Link) store(ctx context.Context, r *registry, s *world.Stay, captured *action.Character, offer *entry) error {
	var data []byte
	c, err := realm.Compose(k.world, captured, &portable.Character{ID: s.Character, Name: s.Name},
		realm.Links{Pets: s.Pets, Items: s.Items})
	file := portable.File{Revision: s.Revision}
	if err == nil {
		file.Collections = c.Collections
		file.Snapshot, err = portable.Seal(c.Character)
	}
	if err == nil {
		data, err = file.Encode()
	}
	if err != nil {
		return wire.Refuse(wire.Conflict, "Your character cannot be packed: %v.", err)
	}
	// A pet's id is filed before anybody else knows it, so that the pet comes home as the agent that it was.
	if !maps.Equal(s.Pets, c.Links.Pets) {
		s.Pets = c.Links.Pets
		if err := k.do(action.Restate(*s)); err != nil {
			return err
		}
	}
	offer.Hash, offer.Bytes = file.Snapshot.Hash(), len(data)
	return r.upload(ctx, offer.Snapshot, data)
}

// discard removes a snapshot that no entry names, in its own time. If NATS is away, the snapshot is left behind.
func (k *Link) discard(r *registry, name string) {
	k.spawn(func() {
		if err := r.discard(k.ctx, name); err != nil && k.ctx.Err() == nil {
			k.faults.report(slog.LevelWarn, "a snapshot was left in the object store", fmt.Errorf("%s: %w", name, err))
		}
	})
}

// Follow settles what it can of a frozen account, and says where its character is.
func (k *Link) Follow(ctx context.Context, caller action.Caller) error {
	player := caller.Player
	ctx, cancel := context.WithTimeout(ctx, 2*k.timeout)
	defer cancel()
	defer context.AfterFunc(k.ctx, cancel)()
	e, err := k.settleAlone(ctx, k.world.Stays.OfPlayer(player).Character, 0)
	// the audit is about to end the doubt
	for err == nil && k.world.Stays.Doubted() && k.world.Stays.OfPlayer(player).State == world.Here && rest(ctx, pause) {
	}
	s, frozen := k.world.Stays.OfPlayer(player), k.world.Stays.Frozen(player)
	if frozen == nil || s.State == world.Here || s.State == world.Leaving {
		if fault := k.writeFault(); frozen != nil && fault != nil {
			return unavailable("%v %v", frozen, fault)
		}
		return frozen
	}
	holder, ticket := s.Realm, ""
	if err == nil && e.sequence != 0 {
		holder = e.Realm
	}
	if holder == k.name {
		return unavailable("Your character is frozen until the operator of a linked realm reclaims it. Sign in at the " +
			"realm that you came from.")
	}
	far := k.heard(holder)
	if r, away := k.reached(); away == nil && err == nil {
		if fresh, err := r.listing(ctx, holder); err == nil && fresh.sequence != 0 {
			far = fresh
		}
		ticket, _ = k.ask(ctx, holder, e, caller) // without one, they are still told where
	}
	refusal := wire.Refuse(wire.Elsewhere, "Your character is in the realm %s", far.Name)
	if far.URL != "" {
		refusal.Sentence += ", at " + far.URL
	}
	if refusal.Sentence += "."; ticket == "" {
		refusal.Sentence += " That cannot be reached from here just now."
	}
	refusal.Onward = wire.Onward{Realm: far.Name, URL: far.URL, Ticket: ticket}
	return refusal
}
