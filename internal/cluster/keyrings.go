package cluster

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/world"
)

const (
	keyringKeys    = "keyring."
	keyringSubject = "throng.keyring"
)

// sharedKeyring is the registry's word on the ways in to a character's accounts. Each realm that it has visited keeps
// a copy in its own account, so that signing in does not depend on NATS.
type sharedKeyring struct {
	Version int             `json:"version"`
	Keyring account.Keyring `json:"keyring"`
}

// keyringNews tells the other realms to read a keyring again. It carries no authority.
type keyringNews struct {
	Version   int                  `json:"version"`
	Character portable.CharacterID `json:"character"`
	Revision  int                  `json:"revision"`
}

// keyrings is the work of keeping this realm's copies in step.
type keyrings struct {
	accounts locks[components.PlayerID]
	onChange atomic.Pointer[func(components.PlayerID)]
	missed   atomic.Bool // news may have been missed, so every copy is due
	dueLock  sync.Mutex
	due      map[components.PlayerID]int // the least revision that each is known to have reached
}

// OnKeyring has a function called whenever another realm's change has been made to an account here.
func (k *Link) OnKeyring(changed func(components.PlayerID)) { k.keyrings.onChange.Store(&changed) }

// Refresh brings an account's ways in up to date, if the registry answers.
func (k *Link) Refresh(player components.PlayerID) { k.refresh(player, 0) }

// refresh waits for a revision. It reports whether it succeeded; what failed is tried again in the background.
func (k *Link) refresh(player components.PlayerID, revision int) bool {
	unlock, err := k.keyrings.accounts.lock(k.ctx, player)
	if err != nil {
		return false
	}
	defer unlock()
	return k.share(player, revision)
}

// Amend runs a change to an account's ways in, on a fresh copy if one can be had, and shares it.
func (k *Link) Amend(player components.PlayerID, change func() error) (shared bool, err error) {
	unlock, err := k.keyrings.accounts.lock(k.ctx, player)
	if err != nil {
		return false, told(err)
	}
	defer unlock()
	reached := k.share(player, 0)
	if err := change(); err != nil {
		return false, err
	}
	return reached && k.share(player, 0), nil
}

// share merges this realm's copy with the registry's. Its caller holds the account's lock.
func (k *Link) share(player components.PlayerID, revision int) bool {
	s := k.world.Stays.OfPlayer(player)
	if s == nil {
		return true
	}
	ctx, cancel := context.WithTimeout(k.ctx, k.timeout)
	defer cancel()
	for {
		r, err := k.reached()
		if err != nil {
			break
		}
		if k.merge(ctx, r, s, revision) == nil {
			return true
		}
		if !rest(ctx, pause) {
			break
		}
	}
	k.shareLater(player, 0) // the revision may have been lost with NATS's files
	return false
}

func (k *Link) merge(ctx context.Context, r *registry, s *world.Stay, revision int) error {
	key, a := keyringKeys+s.Character.String(), k.world.Accounts.ByID(s.Player)
	var stored sharedKeyring
	var sequence uint64
	found, err := get(ctx, r, key, &stored)
	if err != nil {
		return err
	} else if found != nil {
		sequence = found.Revision()
	}
	base, shared := a.Base(), stored.Keyring
	if shared.Revision < base.Revision { // NATS has lost it, or else the read is stale and the swap will fail
		shared = base
	}
	if shared.Revision < revision {
		return errStale
	}
	merged := account.Merge(base, a.Keyring(), shared)
	if merged.Revision != stored.Keyring.Revision {
		if _, err := swap(ctx, r, key, &sharedKeyring{RegistryProtocolVersion, merged}, sequence); err != nil {
			return err
		}
		news := keyringNews{RegistryProtocolVersion, s.Character, merged.Revision}
		_ = k.conn.Publish(keyringSubject, codec.Append(nil, news)) // a realm also reads it at each sign-in
	}
	if merged.Revision == base.Revision && merged.Same(base) && !a.Unshared() {
		return nil
	}
	err = k.do(action.Amend(s.Player, func(a *account.Account) error {
		a.SetKeyring(merged)
		a.Shared = &merged
		return nil
	}))
	if changed := k.keyrings.onChange.Load(); changed != nil {
		(*changed)(s.Player)
	}
	return err
}

func (k *Link) hearKeyring(message *nats.Msg) {
	var news keyringNews
	if decode(message.Data, RegistryProtocolVersion, &news) != nil {
		return
	}
	if s := k.world.Stays.OfCharacter(news.Character); s != nil {
		k.shareLater(s.Player, news.Revision)
	}
}

func (k *Link) shareLater(player components.PlayerID, revision int) {
	k.keyrings.dueLock.Lock()
	defer k.keyrings.dueLock.Unlock()
	k.keyrings.due[player] = max(k.keyrings.due[player], revision)
}

// shareDue does the sharing that no caller waits for. After a gap in the news it goes through every copy, a few at a
// time, so that fresh news does not wait for all of them.
func (k *Link) shareDue() {
	const copiesPerRound = 256
	var unchecked []*world.Stay
	for rest(k.ctx, pause) {
		if _, away := k.reached(); away != nil {
			continue
		}
		if k.keyrings.missed.Swap(false) {
			unchecked = k.world.Stays.In(world.Here, world.Leaving, world.Away, world.Superseded)
		}
		round := min(len(unchecked), copiesPerRound)
		for _, s := range unchecked[:round] {
			k.shareLater(s.Player, 0)
		}
		unchecked = unchecked[round:]
		k.keyrings.dueLock.Lock()
		due := maps.Clone(k.keyrings.due)
		clear(k.keyrings.due)
		k.keyrings.dueLock.Unlock()
		var sharing errgroup.Group
		sharing.SetLimit(MaxJourneys)
		for player, revision := range due {
			sharing.Go(func() error {
				k.refresh(player, revision)
				return nil
			})
		}
		_ = sharing.Wait() // what failed is due again
	}
}
