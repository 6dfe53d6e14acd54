package design

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/components"
)

// shippedPrefix starts the id of every shipped design. The last two bytes are its number.
var shippedPrefix = [14]byte{0x74, 0x68, 0x72, 0x6f, 0x6e, 0x67, 0x80, 0x00, 0x80}

// ShippedID returns the id that the shipped design with a number has in every world.
func ShippedID(number uint16) components.BlueprintID {
	return components.BlueprintID(binary.BigEndian.AppendUint16(slices.Clone(shippedPrefix[:]), number))
}

// ShippedNumber returns the number of a shipped design, or false if the id is not one of theirs.
func ShippedNumber(id components.BlueprintID) (uint16, bool) {
	return binary.BigEndian.Uint16(id[len(shippedPrefix):]), [len(shippedPrefix)]byte(id[:]) == shippedPrefix
}

// Catalogue holds every design of a world. One goroutine changes it, and any may read it. PlanSave and
// CheckDelete belong to that one: they take no lock, and their answers hold only until the next change.
type Catalogue struct {
	mu      sync.RWMutex
	byID    map[components.BlueprintID]*Design
	listing []listed // shipped designs by number, then the rest by id

	byAuthor  map[components.OwnerID][]*Design
	includers map[components.BlueprintID][]*Design
	bytes     map[components.OwnerID]int
}

type listed struct {
	design *Design
	words  string // what a search looks through
}

// NewCatalogue returns an empty catalogue.
func NewCatalogue() *Catalogue {
	return &Catalogue{
		byID:      map[components.BlueprintID]*Design{},
		byAuthor:  map[components.OwnerID][]*Design{},
		bytes:     map[components.OwnerID]int{},
		includers: map[components.BlueprintID][]*Design{},
	}
}

// Put adds a design, in place of any with its id. It checks nothing, and designs may be put in any order.
func (c *Catalogue) Put(d *Design) {
	d.Digest() // now, as a world loads, and not for hundreds at once in the tick that first saves beside them
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := listed{d, strings.ToLower(d.Name + "\n" + d.EntityType)}
	if at, found := c.position(d.ID); found {
		c.unlink(c.listing[at].design)
		c.listing[at] = entry
	} else {
		c.listing = slices.Insert(c.listing, at, entry)
	}
	c.byID[d.ID] = d
	c.bytes[d.Author] += d.Bytes()
	c.byAuthor[d.Author] = append(c.byAuthor[d.Author], d)
	for _, include := range d.Includes {
		if others := c.includers[include.BlueprintID]; len(others) == 0 || others[len(others)-1] != d {
			c.includers[include.BlueprintID] = append(others, d)
		}
	}
}

// Delete removes a design, if it is there. It checks nothing: see CheckDelete.
func (c *Catalogue) Delete(id components.BlueprintID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if at, found := c.position(id); found {
		c.unlink(c.byID[id])
		c.listing = slices.Delete(c.listing, at, at+1)
		delete(c.byID, id)
	}
}

func (c *Catalogue) unlink(d *Design) {
	drop(c.byAuthor, d.Author, d)
	if c.bytes[d.Author] -= d.Bytes(); c.bytes[d.Author] == 0 {
		delete(c.bytes, d.Author)
	}
	for _, include := range d.Includes {
		drop(c.includers, include.BlueprintID, d)
	}
}

func drop[K comparable](index map[K][]*Design, key K, d *Design) {
	if at := slices.Index(index[key], d); at >= 0 {
		index[key] = slices.Delete(index[key], at, at+1)
	}
	if len(index[key]) == 0 {
		delete(index, key)
	}
}

// Count returns how many designs an author has, superseded ones among them.
func (c *Catalogue) Count(author components.OwnerID) int {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return len(c.byAuthor[author])
}

// Bytes returns the memory that an author's designs hold.
func (c *Catalogue) Bytes(author components.OwnerID) int {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.bytes[author]
}

// Get returns the design with an id.
func (c *Catalogue) Get(id components.BlueprintID) (*Design, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	d, ok := c.byID[id]
	return d, ok
}

// List returns at most limit designs whose name or entity type holds search, in any letter case. The zero id starts
// the list; next continues it, even if that design has since been deleted, and is zero on the last page.
func (c *Catalogue) List(search string, after components.BlueprintID, limit int) (page []*Design,
	next components.BlueprintID) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	rest := c.listing
	if !after.IsZero() {
		at, found := c.position(after)
		if found {
			at++
		}
		rest = rest[at:]
	}
	search = strings.ToLower(components.CleanLine(search))
	for _, entry := range rest {
		if !strings.Contains(entry.words, search) || entry.design.Hidden {
			continue
		}
		if len(page) >= limit {
			return page, after
		}
		page, after = append(page, entry.design), entry.design.ID
	}
	return page, components.BlueprintID{}
}

func (c *Catalogue) position(id components.BlueprintID) (int, bool) {
	_, shipped := ShippedNumber(id)
	return slices.BinarySearchFunc(c.listing, id, func(entry listed, id components.BlueprintID) int {
		switch _, entryShipped := ShippedNumber(entry.design.ID); {
		case entryShipped == shipped:
			return entry.design.ID.Compare(id)
		case entryShipped:
			return -1
		default:
			return 1
		}
	})
}

// Revisions returns the designs that share the author and the name of one, which is among them.
func (c *Catalogue) Revisions(of *Design) []*Design {
	return slices.DeleteFunc(c.AllBy(of.Author), func(d *Design) bool {
		return d.Name != of.Name ||
			d.Hidden != of.Hidden
	})
}

// Latest returns the revision that now has a design's name, or nil if none has.
func (c *Catalogue) Latest(of *Design) *Design {
	if !of.Superseded {
		return of
	}
	for _, d := range c.Revisions(of) {
		if !d.Superseded {
			return d
		}
	}
	return nil
}

// By returns the designs of some authors that have not been superseded, in the authors' order.
func (c *Catalogue) By(authors ...components.OwnerID) (designs []*Design) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for _, author := range authors {
		designs = append(designs, c.byAuthor[author]...)
	}
	return slices.DeleteFunc(designs, func(d *Design) bool { return d.Superseded })
}
