// Package mapping says which portable item a stack in a realm is. A realm knows a stack only by its holder and its
// slot, which another item may later take, so a mapping also records what the item was. It stores nothing.
package mapping

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable"
)

// Place is a slot of a player or an agent in one realm.
type Place struct {
	Holder components.OwnerID `json:"holder"`
	Slot   int                `json:"slot"`
}

// Mapping joins a portable item to a place. Among a character's active ones in a realm, no item or place is repeated.
type Mapping struct {
	Item portable.ItemID `json:"item,omitzero"`
	Place
	Identity string `json:"identity"` // the item's name
	Retired  Reason `json:"retired,omitzero"`
}

// Reason is why a mapping is no longer active.
type Reason string

// The reasons.
const (
	GUIDReused       Reason = "guid_reused"       // another item has its place
	Moved            Reason = "moved"             // the item is in another place
	Absent           Reason = "absent"            // the item has gone, and its place is empty
	CharacterRebound Reason = "character_rebound" // the character is no longer that account's
)

// Answer is what is known of a place that holds an item.
type Answer string

// The answers.
const (
	Known    Answer = "Known"
	Reused   Answer = "Reused" // it is mapped to an item with another identity
	Unmapped Answer = "Unmapped"
)

// Resolution is the answer for one stack. Only one that is Known has an Item.
type Resolution struct {
	Mapping
	Answer Answer `json:"answer"`
}

func byPlace(mappings []Mapping) map[Place]Mapping {
	index := make(map[Place]Mapping, len(mappings))
	for _, m := range mappings {
		index[m.Place] = m
	}
	return index
}

// Resolve answers for each stack that has been seen, by its place and identity.
func Resolve(active, seen []Mapping) []Resolution {
	mapped, answers := byPlace(active), make([]Resolution, len(seen))
	for i, stack := range seen {
		answers[i] = Resolution{Mapping{Place: stack.Place, Identity: stack.Identity}, Unmapped}
		if m, found := mapped[stack.Place]; found && m.Identity == stack.Identity {
			answers[i] = Resolution{m, Known}
		} else if found {
			answers[i].Answer = Reused
		}
	}
	return answers
}

// Identify gives an Item to each of all of a character's stacks. One that is not Known is an item with the same
// identity that has left its place, if there is one, and otherwise is new.
func Identify(active, seen []Mapping) []Mapping {
	answers, there := Resolve(active, seen), byPlace(seen)
	strayed := map[string][]portable.ItemID{}
	for _, m := range active {
		if there[m.Place].Identity != m.Identity {
			strayed[m.Identity] = append(strayed[m.Identity], m.Item)
		}
	}
	identified := make([]Mapping, len(seen))
	for i, a := range answers {
		switch ids := strayed[a.Identity]; {
		case a.Answer == Known:
		case len(ids) > 0:
			a.Item, strayed[a.Identity] = ids[0], ids[1:]
		default:
			a.Item.Mint()
		}
		identified[i] = a.Mapping
	}
	return identified
}

// Retire returns, each with its reason, the active mappings that all of a character's identified stacks do not confirm.
func Retire(active, identified []Mapping) (retired []Mapping) {
	there, held := byPlace(identified), map[portable.ItemID]bool{}
	for _, m := range identified {
		held[m.Item] = true
	}
	for _, m := range active {
		switch now, taken := there[m.Place]; {
		case now == m:
			continue
		case held[m.Item] && now.Item != m.Item:
			m.Retired = Moved
		case taken:
			m.Retired = GUIDReused
		default:
			m.Retired = Absent
		}
		retired = append(retired, m)
	}
	return retired
}
