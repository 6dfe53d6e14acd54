package goods

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"github.com/throng/throng/components"
)

// A coin is login:anything in the realm that minted it, and login.tag:anything everywhere else. No login name has a
// dot, so nobody can mint the second.

// RealmTag names the realm that minted a coin. Stored items hold it, so how it is derived can never change.
type RealmTag string

const realmTagLength = 12

var qualifiedCoin = regexp.MustCompile(fmt.Sprintf(`^([^.:]+)\.([0-9a-f]{%d})(:.*)$`, realmTagLength))

// TagOf returns a world's tag. It comes from the id, since a realm may have no name, or change it.
func TagOf(planet components.PlanetID) RealmTag {
	sum := sha256.Sum256(planet[:])
	return RealmTag(hex.EncodeToString(sum[:])[:realmTagLength])
}

// IsLocalCoin reports whether an item is a coin that names no realm, and so one that a login of this realm can mint.
func IsLocalCoin(item string) bool {
	minter, _, isCoin := strings.Cut(item, ":")
	return isCoin && components.LoginName.Check(minter) == nil
}

// Qualify returns the name that an item of this realm has in every other.
func (t RealmTag) Qualify(item string) string {
	if !IsLocalCoin(item) {
		return item
	}
	return strings.Replace(item, ":", "."+string(t)+":", 1)
}

// Localize undoes Qualify. Another realm's coin keeps its name.
func (t RealmTag) Localize(item string) string {
	if local, tag := untag(item); tag == t {
		return local
	}
	return item
}

// untag splits a name that Qualify made. Any other comes back whole, with no tag.
func untag(item string) (local string, tag RealmTag) {
	parts := qualifiedCoin.FindStringSubmatch(item)
	if parts == nil || !IsLocalCoin(parts[1]+parts[3]) {
		return item, ""
	}
	return parts[1] + parts[3], RealmTag(parts[2])
}

// CheckName refuses what cannot name an item that is held. A realm's tag does not count towards the length, so that
// every coin that can be minted can travel.
func CheckName(item string) error {
	err := components.ItemName.Check(item)
	if err == nil {
		return nil
	}
	if local, _ := untag(item); components.ItemName.Check(local) == nil {
		return nil
	}
	return err
}

// Rename returns one holder's stacks under other names. Two that come to share a name become one, in the first's slot.
func Rename(stacks []components.Stack, name func(string) string) ([]components.Stack, error) {
	var renamed []components.Stack
	index := map[string]int{}
	for _, s := range stacks {
		s.Item = name(s.Item)
		i, shared := index[s.Item]
		if !shared {
			index[s.Item], renamed = len(renamed), append(renamed, s)
			continue
		}
		renamed[i].Count += s.Count
		if renamed[i].Count > components.MaxStackCount {
			return nil, fmt.Errorf("two stacks in one inventory are both %s, and together are over MaxStackCount (%d): "+
				"move some of it out first", s.Item, components.MaxStackCount)
		}
	}
	return renamed, nil
}
