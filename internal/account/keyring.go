package account

import (
	"cmp"
	"slices"
	"time"
)

// Device is one browser or program that is signed in. It has the same id in every linked realm, and its own tokens in
// each.
type Device struct {
	ID        string `json:"Id"`
	CreatedAt time.Time
	Ticketed  bool `json:",omitzero"` // it first came by a ticket that named no device
}

// Keyring is an account's ways in, which linked realms share. It holds no token.
type Keyring struct {
	Devices    []Device    // oldest first
	Passphrase *Passphrase `json:",omitzero"`
	// Revision counts the changes that have been shared, and Revocations those of them that took a way in away.
	Revision, Revocations int
	Resets                int // by an operator
}

// Has reports whether a device is signed in.
func (k Keyring) Has(id string) bool {
	return slices.ContainsFunc(k.Devices, func(d Device) bool { return d.ID == id })
}

// Locked reports whether there is no way in.
func (k Keyring) Locked() bool { return len(k.Devices) == 0 && k.Passphrase == nil }

// Same reports whether two keyrings have the same ways in, whatever their revisions.
func (k Keyring) Same(other Keyring) bool {
	return k.Resets == other.Resets && k.Passphrase.Same(other.Passphrase) && len(k.Devices) == len(other.Devices) &&
		!slices.ContainsFunc(k.Devices, func(d Device) bool { return !other.Has(d.ID) })
}

// add signs a device in. At the limit the oldest goes, so that a passphrase always gets in. Ticketed ones go first,
// since a realm on an earlier release makes one for each journey.
func (k *Keyring) add(d Device) {
	if k.Has(d.ID) {
		return
	}
	if len(k.Devices) >= MaxTokens {
		oldest := max(0, slices.IndexFunc(k.Devices, func(d Device) bool { return d.Ticketed }))
		k.Devices = slices.Delete(k.Devices, oldest, oldest+1)
	}
	k.Devices = append(k.Devices, d)
	slices.SortStableFunc(k.Devices, byAge)
}

func byAge(a, b Device) int { return a.CreatedAt.Compare(b.CreatedAt) }

// Merge returns the shared keyring with the changes that one realm has made since it saw base.
//
// A device that was signed out stays so. What the realm added counts only if no way in was taken away meanwhile, since
// whoever was shut out may have added it. An operator's reset outranks all else.
func Merge(base, own, shared Keyring) Keyring {
	merged := shared
	merged.Devices = slices.DeleteFunc(slices.Clone(shared.Devices), func(d Device) bool {
		return base.Has(d.ID) && !own.Has(d.ID)
	})
	switch {
	case own.Resets > shared.Resets:
		merged.Devices, merged.Passphrase, merged.Resets = own.Devices, own.Passphrase, own.Resets
	case shared.Revocations == base.Revocations:
		for _, d := range own.Devices {
			if !base.Has(d.ID) {
				merged.add(d)
			}
		}
		if shared.Passphrase.Same(base.Passphrase) {
			merged.Passphrase = own.Passphrase
		}
	}
	if merged.Locked() || merged.Same(shared) {
		return shared
	}
	merged.Revision++
	signedOut := slices.ContainsFunc(shared.Devices, func(d Device) bool { return !merged.Has(d.ID) })
	replaced := shared.Passphrase != nil && !shared.Passphrase.Same(merged.Passphrase)
	if signedOut || replaced || merged.Resets > shared.Resets {
		merged.Revocations++
	}
	return merged
}

// Keyring returns the account's ways in, as this realm has them.
func (a *Account) Keyring() Keyring {
	k := Keyring{Devices: slices.Clone(a.Abroad), Passphrase: a.Passphrase, Resets: a.Resets}
	for _, t := range a.Tokens {
		if !k.Has(t.ID) {
			k.Devices = append(k.Devices, t.Device)
		}
	}
	slices.SortStableFunc(k.Devices, byAge)
	return k
}

// Base returns the keyring as this realm last shared it. It is empty if that was never.
func (a *Account) Base() Keyring { return *cmp.Or(a.Shared, new(Keyring)) }

// Unshared reports whether the ways in have changed since they were last shared.
func (a *Account) Unshared() bool { return !a.Keyring().Same(a.Base()) }

// SetKeyring replaces the ways in. The tokens of a device that is not among them go.
func (a *Account) SetKeyring(k Keyring) {
	a.Tokens = slices.DeleteFunc(slices.Clone(a.Tokens), func(t Token) bool { return !k.Has(t.ID) })
	a.Abroad = slices.DeleteFunc(slices.Clone(k.Devices), func(d Device) bool {
		return slices.ContainsFunc(a.Tokens, func(t Token) bool { return t.ID == d.ID })
	})
	a.Passphrase, a.Resets = k.Passphrase, k.Resets
}

// HasDevice reports whether a device is signed in, here or in a linked realm.
func (a *Account) HasDevice(id string) bool {
	return slices.ContainsFunc(a.Tokens, func(t Token) bool { return t.ID == id }) || Keyring{Devices: a.Abroad}.Has(id)
}

// AddToken files a token, and signs its device in if that is new. Beyond MaxTokensPerDevice the second oldest goes,
// so that a program may keep either its first token or its latest.
func (a *Account) AddToken(token Token) {
	k := a.Keyring()
	k.add(token.Device)
	token.Device = k.Devices[slices.IndexFunc(k.Devices, func(d Device) bool { return d.ID == token.ID })]
	var own []int
	for i, t := range a.Tokens {
		if t.ID == token.ID {
			own = append(own, i)
		}
	}
	if a.Tokens = append(slices.Clone(a.Tokens), token); len(own) >= MaxTokensPerDevice {
		a.Tokens = slices.Delete(a.Tokens, own[1], own[1]+1)
	}
	a.SetKeyring(k)
}

// Reset leaves one token as the only way in.
func (a *Account) Reset(token Token) {
	a.SetKeyring(Keyring{Resets: a.Resets + 1})
	a.AddToken(token)
}
