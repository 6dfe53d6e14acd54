// Package account is who may sign in, and with what. It keeps no secret in the clear, and knows nothing of the
// loop, the store or any door.
package account

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/components"
)

// Account is a player, as stored. One that is in a Book is never changed: a changed copy takes its place.
type Account struct {
	ID         components.PlayerID `json:"Id"`
	LoginName  string
	Body       components.EntityID
	Tokens     []Token        // oldest first
	Passphrase *Passphrase    `json:",omitzero"`
	Ban, Mute  *Sanction      `json:",omitzero"`
	Owed       map[string]int `json:",omitempty"` // items that wait for room in the body

	Abroad []Device `json:",omitempty"` // those that have a token only in linked realms
	Resets int      `json:",omitzero"`  // as in a Keyring
	Shared *Keyring `json:",omitzero"`  // as the linked realms last had it
}

// Sanction is something that the operator has done to a player, and lasts until it is lifted.
type Sanction struct {
	Since  time.Time
	Reason string `json:",omitzero"`
}

// Explain finishes a sentence with the reason, if there is one.
func (s *Sanction) Explain(sentence string) string {
	if s.Reason == "" {
		return sentence + "."
	}
	return sentence + ": " + s.Reason
}

// Owner returns the player as an owner.
func (a *Account) Owner() components.OwnerID { return components.PlayerOwner(a.ID) }

const (
	// MaxTokens is how many devices an account may have signed in.
	MaxTokens = 32
	// MaxTokensPerDevice is how many of a device's tokens one realm keeps. Each ticket gives it one.
	MaxTokensPerDevice = 8

	secretBytes = 32
)

// Token is what is kept of a device's secret. The secret is 256 random bits, so a plain hash is enough.
type Token struct {
	Device // whose id names it to its owner, and opens nothing
	Hash   [sha256.Size]byte
}

// NewToken makes a secret for a new device, and what is kept of it.
func NewToken(now time.Time) (secret string, kept Token) {
	var bits [secretBytes]byte
	_, _ = rand.Read(bits[:]) // it never fails
	secret = hex.EncodeToString(bits[:])
	return secret, tokenOf(secret, now)
}

// OwnToken is NewToken for a secret that the device has made itself.
func OwnToken(secret string, now time.Time) (Token, error) {
	if bits, err := hex.DecodeString(secret); err != nil || len(bits) != secretBytes {
		return Token{}, errors.New("a token is 64 random hexadecimal digits")
	}
	return tokenOf(secret, now), nil
}

func tokenOf(secret string, now time.Time) Token {
	device := Device{ID: strings.ToLower(rand.Text()[:12]), CreatedAt: now.UTC().Truncate(time.Second)}
	return Token{device, sha256.Sum256([]byte(secret))}
}

// Accepts returns the id of the account's device that has a secret, if any has.
func (a *Account) Accepts(secret string) (device string, ok bool) {
	hash := sha256.Sum256([]byte(secret))
	for i := range a.Tokens {
		if subtle.ConstantTimeCompare(hash[:], a.Tokens[i].Hash[:]) == 1 {
			return a.Tokens[i].ID, true
		}
	}
	return "", false
}

// CheckLoginName refuses a name that nobody may register.
func CheckLoginName(name string) error {
	if strings.EqualFold(name, "world") {
		return errors.New(`the login name "world" is reserved`)
	}
	return components.LoginName.Check(name)
}

// Book holds every account. The world's goroutine changes it, and any may read it. The zero value is empty.
type Book struct {
	mu     sync.RWMutex
	byID   map[components.PlayerID]*Account
	byName map[string]*Account
}

// Put adds an account, in place of any with its id.
func (b *Book) Put(a *Account) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byID == nil {
		b.byID, b.byName = map[components.PlayerID]*Account{}, map[string]*Account{}
	}
	if old := b.byID[a.ID]; old != nil {
		delete(b.byName, strings.ToLower(old.LoginName))
	}
	b.byID[a.ID], b.byName[strings.ToLower(a.LoginName)] = a, a
}

// ByID returns an account, or nil.
func (b *Book) ByID(id components.PlayerID) *Account {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.byID[id]
}

// ByName returns the account with a login name in any letter case, or nil.
func (b *Book) ByName(name string) *Account {
	if components.LoginName.Check(name) != nil { // some letters outside ASCII fold to letters within it
		return nil
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.byName[strings.ToLower(name)]
}

// All returns every account, in the order of their names.
func (b *Book) All() []*Account {
	b.mu.RLock()
	all := slices.Collect(maps.Values(b.byID))
	b.mu.RUnlock()
	slices.SortFunc(all, func(a, b *Account) int {
		return strings.Compare(strings.ToLower(a.LoginName), strings.ToLower(b.LoginName))
	})
	return all
}

// IDs returns every account's id, in no order.
func (b *Book) IDs() []components.PlayerID {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.Collect(maps.Keys(b.byID))
}
