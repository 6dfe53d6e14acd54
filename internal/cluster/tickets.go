package cluster

import (
	"crypto/rand"
	"crypto/sha256"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/throng/throng/components"
)

// The bounds on tickets. Beyond the count, a player's oldest ends.
const (
	TicketSeconds       = 300
	MaxTicketsPerPlayer = 4
)

type ticketHash [sha256.Size]byte

// tickets is those that this realm has issued. They are never stored, so a restart cannot make a spent one good.
type tickets struct {
	mu       sync.Mutex
	live     map[ticketHash]ticket
	byPlayer map[components.PlayerID][]ticketHash // oldest first
	prunedAt time.Time
}

// bearer is who a ticket is for.
type bearer struct {
	player components.PlayerID
	device string
}

type ticket struct {
	bearer
	expires time.Time
}

func (t *tickets) issue(to bearer, now time.Time) string {
	const lifetime = TicketSeconds * time.Second
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.live == nil {
		t.live, t.byPlayer = map[ticketHash]ticket{}, map[components.PlayerID][]ticketHash{}
	}
	if now.Sub(t.prunedAt) > lifetime {
		t.prunedAt = now
		maps.DeleteFunc(t.live, func(_ ticketHash, old ticket) bool { return !now.Before(old.expires) })
		maps.DeleteFunc(t.byPlayer, func(_ components.PlayerID, own []ticketHash) bool {
			return !slices.ContainsFunc(own, t.isLive)
		})
	}
	own := slices.DeleteFunc(t.byPlayer[to.player], func(hash ticketHash) bool { return !t.isLive(hash) })
	if len(own) == MaxTicketsPerPlayer {
		delete(t.live, own[0])
		own = own[1:]
	}
	secret := rand.Text()
	hash := sha256.Sum256([]byte(secret))
	t.live[hash], t.byPlayer[to.player] = ticket{to, now.Add(lifetime)}, append(own, hash)
	return secret
}

func (t *tickets) isLive(hash ticketHash) bool { return !t.live[hash].player.IsZero() }

func (t *tickets) spend(secret string, now time.Time) (bearer, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	hash := sha256.Sum256([]byte(secret))
	found := t.live[hash]
	delete(t.live, hash)
	return found.bearer, now.Before(found.expires)
}

// Redeem spends a ticket.
func (k *Link) Redeem(secret string) (player components.PlayerID, device string, ok bool) {
	to, ok := k.tickets.spend(secret, time.Now())
	return to.player, to.device, ok
}
