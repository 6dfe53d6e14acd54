package world

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
	"github.com/throng/throng/internal/wire"
)

// StayState is what an account has of its character. In any state but Here, the account is frozen.
type StayState string

// The states.
const (
	Here       StayState = "here"
	Leaving    StayState = "leaving"    // it has set out, and the journey is not settled
	Away       StayState = "away"       // nothing: the character has been taken out, or has yet to come
	Superseded StayState = "superseded" // a copy that the registry does not count
)

// Stay ties an account to a character that travels between linked realms. One that is filed is never changed.
type Stay struct {
	Player    components.PlayerID
	Character portable.CharacterID
	Name      string // the login name that it first set out under
	State     StayState
	// Revision is the registry's, as of the journey that brought the character or is taking it. Zero is none.
	Revision int
	Realm    string                                `json:",omitzero"` // where it went
	Pets     map[portable.PetID]components.AgentID `json:",omitempty"`
	Items    []mapping.Mapping                     `json:",omitempty"`

	// While it is Leaving, Packed is what its bodies held, where nobody can take from it. Snapshots is the names of the
	// one before this journey's and of this journey's.
	Packed    map[components.OwnerID][]components.Stack `json:",omitempty"`
	Snapshots []string                                  `json:",omitempty"`
}

type Stays struct {
	writes      *pendingWrites
	lock        sync.RWMutex // for the maps, which only the world's goroutine writes
	byPlayer    map[components.PlayerID]*Stay
	byCharacter map[portable.CharacterID]*Stay
	byState     map[StayState]map[*Stay]struct{}
	doubted     atomic.Bool

	// Relay, in a linked realm, is shown each line for all realms. It is set before the first pass, and must not block.
	Relay func(wire.Chat, portable.CharacterID) (taken bool)
}

func (w *World) readStays() error {
	w.Stays.byPlayer, w.Stays.byCharacter = map[components.PlayerID]*Stay{}, map[portable.CharacterID]*Stay{}
	w.Stays.byState = map[StayState]map[*Stay]struct{}{Here: {}, Leaving: {}, Away: {}, Superseded: {}}
	return scanRows(w.store, stayRows, w.Stays.file)
}

func (t *Stays) file(s *Stay) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if was := t.byPlayer[s.Player]; was != nil {
		delete(t.byState[was.State], was)
	}
	t.byPlayer[s.Player], t.byCharacter[s.Character], t.byState[s.State][s] = s, s, struct{}{}
}

// Put adds or replaces a stay. An account's character never becomes another.
func (t *Stays) Put(s Stay) {
	t.file(&s)
	t.writes.batch.Set(stayRows.key(s.Player[:]), codec.Append(nil, &s))
}

// OfPlayer returns an account's stay, or nil if it has never travelled. It is safe on any goroutine.
func (t *Stays) OfPlayer(player components.PlayerID) *Stay {
	t.lock.RLock()
	defer t.lock.RUnlock()
	return t.byPlayer[player]
}

// OfCharacter returns a character's stay, or nil if it has never been here. It is safe on any goroutine.
func (t *Stays) OfCharacter(character portable.CharacterID) *Stay {
	t.lock.RLock()
	defer t.lock.RUnlock()
	return t.byCharacter[character]
}

// In returns those in some states. It is safe on any goroutine.
func (t *Stays) In(states ...StayState) (found []*Stay) {
	t.lock.RLock()
	defer t.lock.RUnlock()
	for _, state := range states {
		found = slices.AppendSeq(found, maps.Keys(t.byState[state]))
	}
	return found
}

// Namesakes returns the accounts that a player may mean by a name, in any letter case: the one that has it, and those
// of travellers who had it at home and were given another here. It is safe on any goroutine.
func (w *World) Namesakes(name string) (found []*account.Account) {
	w.Stays.lock.RLock()
	defer w.Stays.lock.RUnlock()
	holder := w.Accounts.ByName(name)
	if holder == nil { // a traveller is given another name only if theirs is taken
		return nil
	}
	for _, s := range w.Stays.byPlayer {
		if s.Player != holder.ID && strings.EqualFold(s.Name, name) {
			found = append(found, w.Accounts.ByID(s.Player))
		}
	}
	slices.SortFunc(found, func(a, b *account.Account) int { return strings.Compare(a.LoginName, b.LoginName) })
	return slices.Insert(found, 0, holder)
}

// Doubt freezes, or frees, every character here that the registry may have given to another realm. It is safe on any
// goroutine, as Doubted is.
func (t *Stays) Doubt(doubted bool) { t.doubted.Store(doubted) }

// Doubted reports what Doubt was last told.
func (t *Stays) Doubted() bool { return t.doubted.Load() }

// detains reports whether an account holds a character that may not act.
func (t *Stays) detains(s *Stay) bool {
	return s != nil && s.State != Away && (s.State != Here || s.Revision > 0 && t.Doubted())
}

// Frozen refuses an account whose character may not act here. It is safe on any goroutine.
func (t *Stays) Frozen(player components.PlayerID) error {
	s := t.OfPlayer(player)
	switch {
	case s == nil || s.State == Here && !t.detains(s):
		return nil
	case s.State == Here:
		return &wire.Refusal{Code: wire.Unavailable, RetryAfter: time.Second,
			Sentence: "Your character is frozen until the registry of linked realms confirms that it is still this realm's."}
	case s.State == Leaving:
		return &wire.Refusal{Code: wire.Unavailable, RetryAfter: time.Second,
			Sentence: "Your character is frozen until its journey to " + s.Realm +
				" is settled. Sign in here again to learn where it is."}
	}
	refusal := wire.Refuse(wire.Elsewhere,
		"Your character has left this realm, for %s. Sign in here again for a ticket to where it is now.", s.Realm)
	refusal.Realm = s.Realm
	return refusal
}

// Lodge adds an account for a character that is about to arrive. It has no token, and its body is not in the world.
// The common must be loaded.
func (w *World) Lodge(player components.PlayerID, loginName string) {
	a := &account.Account{ID: player, LoginName: loginName, Body: w.NewGUID()}
	w.PutAccount(a)
	doc := w.newBody(shipped.Settler, a.Owner(), a.Body, loginName, w.SpotOnCommon())
	w.bodies.present[player] = &presence{body: w.Create(&doc)}
	w.Withdraw(player)
}

// CloseOffers ends the questions that are put to a player, and the offers that they and their agents have made.
func (w *World) CloseOffers(player components.PlayerID) {
	for _, p := range w.Prompts.open {
		if p.To == player || p.Machine.IsZero() && w.OwningPlayer(p.Asker) == player {
			w.ClosePrompt(p, 0)
		}
	}
}
