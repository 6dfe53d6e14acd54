package design

import (
	"slices"

	"github.com/throng/throng/components"
)

// What a character's designs need, to leave one catalogue and enter another.

// As returns the same design under another identity.
func (d *Design) As(id components.BlueprintID, author components.OwnerID, name string, superseded bool) *Design {
	if d.ID == id && d.Author == author && d.Name == name && d.Superseded == superseded {
		return d
	}
	same := d.as(id, author)
	same.Name, same.Superseded = name, superseded
	return same
}

// AllBy returns an author's designs, superseded ones among them.
func (c *Catalogue) AllBy(author components.OwnerID) []*Design {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.Clone(c.byAuthor[author])
}

// Includers returns the designs that include one directly.
func (c *Catalogue) Includers(id components.BlueprintID) []*Design {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.Clone(c.includers[id])
}
