// Package goods is the arithmetic of items. Nothing here changes an inventory: each function returns a new one or
// an error, so that a caller can check every end of a deal before it commits to any.
package goods

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/components"
)

// MaxKinds is how many kinds of item one request may name: as many as the largest inventory has slots.
const MaxKinds = 64

// Bundle is a count of each of some items. Every count is over zero.
type Bundle map[string]int

// Parse checks items as a caller wrote them. An item's name may be in any letter case.
func Parse(written map[string]float64) (Bundle, error) {
	if len(written) > MaxKinds {
		return nil, fmt.Errorf("that names %d kinds of item, which is over MaxItemKinds (%d)", len(written), MaxKinds)
	}
	bundle := Bundle{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		item, count := strings.ToLower(name), written[name]
		if err := CheckName(item); err != nil {
			return nil, err
		}
		switch {
		case bundle[item] != 0:
			return nil, fmt.Errorf("the item %s is named twice", item)
		case count < 1 || count != math.Trunc(count):
			return nil, fmt.Errorf("the count of %s must be a whole number of at least 1, not %v", item, count)
		case count > components.MaxStackCount:
			return nil, fmt.Errorf("the count of %s is over MaxStackCount (%d)", item, components.MaxStackCount)
		}
		bundle[item] = int(count)
	}
	return bundle, nil
}

// Collect adds all that an inventory holds to the bundle.
func (b Bundle) Collect(inventory *components.Inventory) {
	for _, stack := range inventory.Stacks {
		b[stack.Item] += stack.Count
	}
}

// Less returns what is left of the bundle once as much of another as it has is taken out.
func (b Bundle) Less(other Bundle) Bundle {
	left := Bundle{}
	for item, count := range b {
		if count > other[item] {
			left[item] = count - other[item]
		}
	}
	return left
}

// Plus returns the sum of two bundles.
func (b Bundle) Plus(other Bundle) Bundle {
	sum := Bundle{}
	maps.Copy(sum, b)
	for item, count := range other {
		sum[item] += count
	}
	return sum
}

func (b Bundle) items() []string { return slices.Sorted(maps.Keys(b)) }

// String lists the bundle for a person, as "2 stone, 3 wood".
func (b Bundle) String() string {
	var parts []string
	for _, item := range b.items() {
		parts = append(parts, fmt.Sprintf("%d %s", b[item], item))
	}
	return strings.Join(parts, ", ")
}

func stackOf(inventory *components.Inventory, item string) int {
	return slices.IndexFunc(inventory.Stacks, func(s components.Stack) bool { return s.Item == item })
}

// Trade returns an inventory after it has given up one bundle and then received another.
// The error continues a sentence that starts with the holder's name.
func Trade(inventory components.Inventory, out, in Bundle) (components.Inventory, error) {
	inventory.Stacks = slices.Clone(inventory.Stacks)
	for _, item := range out.items() {
		switch i := stackOf(&inventory, item); {
		case i < 0:
			return inventory, fmt.Errorf("holds no %s", item)
		case inventory.Stacks[i].Count < out[item]:
			return inventory, fmt.Errorf("holds %d %s, not %d", inventory.Stacks[i].Count, item, out[item])
		default:
			inventory.Stacks[i].Count -= out[item]
		}
	}
	inventory.Stacks = slices.DeleteFunc(inventory.Stacks, func(s components.Stack) bool { return s.Count == 0 })
	inventory, left := Fill(inventory, in)
	for _, item := range left.items() {
		if stackOf(&inventory, item) < 0 {
			return inventory, fmt.Errorf("has no free slot for %s: its Slots are %d", item, inventory.Slots)
		}
	}
	if len(left) > 0 {
		return inventory, fmt.Errorf("would hold more %s than MaxStackCount (%d)", left.items()[0], components.MaxStackCount)
	}
	return inventory, nil
}

// Fill returns an inventory with as much of a bundle as fits, and what is left over. A new stack takes the lowest
// free slot.
func Fill(inventory components.Inventory, in Bundle) (filled components.Inventory, left Bundle) {
	inventory.Stacks, left = slices.Clone(inventory.Stacks), Bundle{}
	slices.SortFunc(inventory.Stacks, func(a, b components.Stack) int { return cmp.Compare(a.Slot, b.Slot) })
	for _, item := range in.items() {
		i, taken := stackOf(&inventory, item), 0
		if i < 0 && len(inventory.Stacks) < inventory.Slots {
			for i = 0; i < len(inventory.Stacks) && inventory.Stacks[i].Slot == i; i++ {
			}
			inventory.Stacks = slices.Insert(inventory.Stacks, i, components.Stack{Slot: i, Item: item})
		}
		if i >= 0 {
			taken = min(in[item], components.MaxStackCount-inventory.Stacks[i].Count)
			inventory.Stacks[i].Count += taken
		}
		if taken < in[item] {
			left[item] = in[item] - taken
		}
	}
	return inventory, left
}

// Sound reports whether an inventory is one that could have come about.
func Sound(inventory *components.Inventory) bool {
	slots := map[int]bool{}
	for i, s := range inventory.Stacks {
		if s.Count < 1 || s.Count > components.MaxStackCount || s.Slot < 0 || s.Slot >= inventory.Slots || slots[s.Slot] ||
			stackOf(inventory, s.Item) != i {
			return false
		}
		slots[s.Slot] = true
	}
	return true
}

// gathered is the items that only the land gives.
var gathered = []string{"wood", "stone", "berries", "water"}

// Stock returns what a thing starts with when a player builds it, and adds to cost the part of that which must come
// out of the builder's own inventory. An item with a login name before a colon is that player's coin, and is left
// out for anyone else. Another realm's coin is left out for everybody.
func Stock(declared components.Inventory, loginName string, cost Bundle) components.Inventory {
	declared.Stacks = slices.DeleteFunc(slices.Clone(declared.Stacks), func(s components.Stack) bool {
		minter, _, isCoin := strings.Cut(s.Item, ":")
		return isCoin && !strings.EqualFold(minter, loginName)
	})
	for _, stack := range declared.Stacks {
		if slices.Contains(gathered, stack.Item) {
			cost[stack.Item] += stack.Count
		}
	}
	return declared
}
