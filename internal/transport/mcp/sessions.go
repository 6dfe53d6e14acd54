package mcp

import (
	"crypto/rand"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/wire"
)

// The bounds on sessions. Beyond either, the one that has gone longest unused ends.
const (
	MaxSessions          = 16384
	MaxSessionsPerPlayer = 16
)

const (
	sessionField     = "session"
	maxSessionLength = 256
)

var errNoSession = wire.Refuse(wire.Denied,
	"That session is unknown or has ended: it lapses when unused, when its token is revoked, and when the server "+
		"restarts.")

// sessions is what world_join has handed out, for clients that cannot set headers. They are not stored.
type sessions struct {
	authenticator *auth.Authenticator
	mu            sync.Mutex
	live          *recent[string, *session]
	byPlayer      map[components.PlayerID][]string // the least recently used first
}

type session struct {
	auth.Session
	ended atomic.Bool
	leave func()
}

func newSessions(g *auth.Authenticator, lifetime time.Duration) *sessions {
	all := &sessions{authenticator: g, byPlayer: map[components.PlayerID][]string{}}
	all.live = newRecent(lifetime, MaxSessions, func(key string, s *session) {
		s.leave()
		if all.byPlayer[s.Player] = all.others(s.Player, key); len(all.byPlayer[s.Player]) == 0 {
			delete(all.byPlayer, s.Player)
		}
	})
	return all
}

func (all *sessions) others(player components.PlayerID, key string) []string {
	return slices.DeleteFunc(all.byPlayer[player], func(other string) bool { return other == key })
}

func (all *sessions) start(signedIn auth.Session, now time.Time) (key string) {
	key, s := rand.Text(), &session{Session: signedIn}
	s.leave = all.authenticator.Attend(signedIn, func() { s.ended.Store(true) })
	all.mu.Lock()
	defer all.mu.Unlock()
	if held := all.byPlayer[s.Player]; len(held) >= MaxSessionsPerPlayer {
		all.live.forget(held[0])
	}
	all.byPlayer[s.Player] = append(all.byPlayer[s.Player], key)
	all.live.add(key, s, now)
	return key
}

// resume returns a session as it is used by this visitor, whose address may not be the one that joined.
func (all *sessions) resume(key string, visitor action.Caller, now time.Time) (auth.Session, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	s, held := all.live.use(key, now)
	if !held {
		return auth.Session{}, errNoSession
	} else if s.ended.Load() {
		all.live.forget(key)
		return auth.Session{}, errNoSession
	}
	all.byPlayer[s.Player] = append(all.others(s.Player, key), key)
	resumed := s.Session
	resumed.Caller, resumed.Player, resumed.Device = visitor, s.Player, s.Device
	return resumed, nil
}
