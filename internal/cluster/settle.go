package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/world"
)

// sweepEvery is how often journeys that were cut off are tried again.
const sweepEvery = 250 * time.Millisecond

var errStale = errors.New("the registry's answer is out of date")

// settleAlone is settle for a caller who does not hold the character's lock.
func (k *Link) settleAlone(ctx context.Context, id portable.CharacterID, sequence uint64) (entry, error) {
	unlock, err := k.characters.lock(ctx, id)
	if err != nil {
		return entry{}, err
	}
	defer unlock()
	return k.settle(ctx, id, sequence)
}

// settle takes steps until this realm and the registry agree on a character, and returns its entry, which is no older
// than a sequence. It keeps nothing between steps, so it finishes a journey from wherever a crash left it.
func (k *Link) settle(ctx context.Context, id portable.CharacterID, sequence uint64) (entry, error) {
	for wait := time.Millisecond; ; {
		r, err := k.reached()
		if err != nil {
			return entry{}, err
		}
		e, err := r.entry(ctx, id)
		if err == nil && e.sequence < sequence {
			err = errStale
		}
		s := k.world.Stays.OfCharacter(id)
		if err == nil && e.sequence != 0 {
			s, err = k.recognise(id)
		}
		if err == nil {
			var agreed bool
			if agreed, err = k.step(ctx, r, &e, s); agreed && err == nil {
				return e, nil
			}
			sequence = max(sequence, e.sequence)
		}
		if lasting(err) {
			return e, err
		}
		if err != nil {
			if wait = min(2*wait, sweepEvery); !rest(ctx, wait) {
				return e, err
			}
		}
	}
}

// step does the one thing that is due, given a character's entry and its stay, which is nil if it has never been here.
// If it commits an entry, e is that one.
func (k *Link) step(ctx context.Context, r *registry, e *entry, s *world.Stay) (agreed bool, err error) {
	if s == nil {
		s = &world.Stay{State: world.Away}
	}
	gone := k.gone.Load()
	// An offer of what has already landed here is a restored registry's, and must not replace the character.
	landed := s.State == world.Here && e.Revision == s.Revision
	ours := e.Realm == k.name || e.To == k.name && landed
	switch {
	case s.State == world.Leaving:
		return false, k.resolve(ctx, r, e, *s)
	case e.Revision < s.Revision && s.State == world.Here && !gone:
		return false, k.raise(ctx, r, e, k.name, s.Revision)
	case e.sequence == 0:
		// It has yet to travel, or the entry is lost and is its holder's to write. A holder on a release that raises
		// nothing can do without an entry, but would wait for ever on one that is behind.
		return true, nil
	case e.Revision < s.Revision && !gone:
		return false, k.raise(ctx, r, e, s.Realm, s.Revision)
	case e.Revision < s.Revision:
		return false, errStale
	case !gone && landed && e.Recalled == recall{k.name, s.Revision}:
		// Two copies have one revision, and the one that arrived is the later.
		return false, k.restate(*s, world.Here, s.Revision+1, "")
	case !gone && e.Snapshot != "" && (e.To == k.name && !landed || ours && e.Revision > s.Revision):
		// The second is also a realm that was restored from a backup, whose copy is older than the registry's.
		return k.receive(ctx, r, e, *s)
	case s.State == world.Away:
		return true, nil
	case ours && (e.Snapshot == "" || !gone):
		if landed && e.Phase == held {
			return true, nil
		}
		if *e, err = r.commit(ctx, e.heldBy(k.name)); err != nil {
			return false, err
		}
		if k.reach("held"); s.State != world.Here || s.Revision != e.Revision {
			err = k.restate(*s, world.Here, e.Revision, "")
		}
		return true, err
	case s.State == world.Here:
		k.Log.Warn("a character is frozen, since the registry does not count this realm's copy", "character", e.id, "holder",
			e.Realm)
		return true, k.restate(*s, world.Superseded, s.Revision, e.Realm)
	}
	return true, nil
}

func (k *Link) restate(s world.Stay, state world.StayState, revision int, realm string) error {
	s.State, s.Revision, s.Realm = state, revision, realm
	return k.do(action.Restate(s))
}

// resolve moves on a journey from this realm, whose own goroutine has offered it, or has gone.
func (k *Link) resolve(ctx context.Context, r *registry, e *entry, s world.Stay) (err error) {
	ours, same := e.Realm == k.name, e.Revision == s.Revision
	switch {
	case e.Revision < s.Revision || same && ours && e.Phase == offered:
		// The offer is taken back. If it was never seen, this swap is what stops it from being written late.
		e.Recalled = recall{s.Realm, s.Revision}
		return k.raise(ctx, r, e, k.name, s.Revision)
	case same && e.Phase == arriving && e.From == k.name:
		_, err = k.ask(ctx, e.Realm, *e, action.Caller{})
		return told(err)
	}
	for _, name := range s.Snapshots {
		if name != "" && name != e.Snapshot {
			k.discard(r, name)
		}
	}
	if ours && e.Phase == held && (same || e.Snapshot == "") { // with no snapshot, this copy is all that there is
		return k.do(action.Thaw(s, e.Revision))
	}
	if same && ours { // it was reclaimed from this realm under the very revision that it set out with
		s.Revision--
	}
	var leaving action.Character
	if err = k.do(action.CaptureCharacter(s.Player, &leaving)); err != nil {
		return err
	}
	if err = k.do(action.Depart(s, s.Realm, action.EncodeSuperseded(leaving.Own))); err == nil {
		k.reach("departed")
	}
	return err
}

// sweep finishes the journeys that were cut off.
func (k *Link) sweep() {
	for rest(k.ctx, sweepEvery) {
		for _, s := range k.world.Stays.In(world.Leaving) {
			k.pursue(s.Character)
		}
	}
}

// pursue settles a journey on a goroutine of its own, if none is at it, so that a dead realm holds up no other's.
func (k *Link) pursue(id portable.CharacterID) {
	now, cancel := context.WithCancel(k.ctx)
	cancel()
	if unlock, err := k.characters.lock(now, id); err == nil {
		k.spawn(func() {
			defer unlock()
			ctx, cancel := context.WithTimeout(k.ctx, k.timeout+k.timeout/2)
			defer cancel()
			_, _ = k.settle(ctx, id, 0) // the next sweep tries again
		})
	}
}
