package account

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// The length of a passphrase, in characters.
const (
	MinPassphraseLength = 10
	MaxPassphraseLength = 256
)

// Passphrase is what is kept of a passphrase: its argon2id hash, with the costs at which that was taken, so that a
// later release can raise them.
type Passphrase struct {
	Salt      [16]byte
	Hash      []byte
	Passes    uint32
	MemoryKiB uint32
}

// CheckPassphrase refuses one that is too short or too long.
func CheckPassphrase(text string) error {
	if length := utf8.RuneCountInString(norm.NFC.String(text)); length < MinPassphraseLength ||
		length > MaxPassphraseLength {
		return fmt.Errorf("a passphrase has from MinPassphraseLength (%d) to MaxPassphraseLength (%d) characters, and "+
			"that has %d",
			MinPassphraseLength, MaxPassphraseLength, length)
	}
	return nil
}

// NewPassphrase hashes a passphrase, which takes tens of milliseconds and of megabytes.
func NewPassphrase(text string) *Passphrase {
	p := &Passphrase{Passes: 2, MemoryKiB: 19 << 10}
	_, _ = rand.Read(p.Salt[:]) // it never fails
	p.Hash = p.hash(text)
	return p
}

// Matches costs as much as NewPassphrase.
func (p *Passphrase) Matches(text string) bool {
	return subtle.ConstantTimeCompare(p.hash(text), p.Hash) == 1
}

// Same reports whether two are one setting of a passphrase, or both none.
func (p *Passphrase) Same(other *Passphrase) bool {
	return p == other || p != nil && other != nil && p.Salt == other.Salt
}

// hash normalises first: two devices may spell one accented letter differently.
func (p *Passphrase) hash(text string) []byte {
	return argon2.IDKey([]byte(norm.NFC.String(text)), p.Salt[:], p.Passes, p.MemoryKiB, 1, 32)
}
