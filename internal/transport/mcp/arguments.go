package mcp

import (
	"strings"
	"unicode"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// position is a place that a tool needs.
type position struct {
	X float64  `json:"x" is:"needed" about:"Metres."`
	Z float64  `json:"z" is:"needed" about:"Metres."`
	Y *float64 `json:"y" about:"Height in metres. Leave it out for the ground."`
}

func (p position) place() *wire.Place { return &wire.Place{X: p.X, Y: p.Y, Z: p.Z} }

// somewhere is a place that may be left out.
type somewhere struct {
	X *float64 `json:"x" about:"Metres."`
	Z *float64 `json:"z" about:"Metres."`
	Y *float64 `json:"y" about:"Height in metres. Leave it out for the ground."`
}

// place returns nil if none is given.
func (s somewhere) place() (*wire.Place, error) {
	switch {
	case s == somewhere{}:
		return nil, nil
	case s.X == nil || s.Z == nil:
		return nil, invalid("A position needs both x and z.")
	}
	return &wire.Place{X: *s.X, Y: s.Y, Z: *s.Z}, nil
}

// subject names the thing that a tool is about.
type subject struct {
	EntityID components.EntityID `json:"entityId" is:"needed" about:"The thing's id, from world_look or world_build."`
}

// page is how much of a list is wanted.
type page struct {
	Limit int `json:"limit" range:"1..100" about:"How many to list. Without it, as many as fit in a short answer."`
}

// maxListed is the greatest limit of a page.
const maxListed = 100

// member is a name from a closed set, in any letter case.
type member[T components.Enum] struct{ value T }

func (m *member[T]) UnmarshalText(text []byte) (err error) {
	m.value, err = components.ParseFold[T](string(text))
	return err
}

func (m member[T]) MarshalText() ([]byte, error) { return []byte(word(m.value)), nil }

func (*member[T]) shape() *shape {
	s := &shape{Type: "string"}
	for _, value := range components.Members[T]() {
		s.Enum = append(s.Enum, word(value))
	}
	return s
}

// word spells a member of a closed set for a model: BeveledCube is beveled_cube.
func word[T components.Enum](value T) string {
	var spelt strings.Builder
	for i, letter := range say("%v", value) {
		if i > 0 && unicode.IsUpper(letter) {
			spelt.WriteByte('_')
		}
		spelt.WriteRune(unicode.ToLower(letter))
	}
	return spelt.String()
}

// permissionNames spells a set of permissions as the list that tools take.
func permissionNames(set components.Permission) []string {
	names := []string{}
	for one := components.Permission(1); one <= set; one <<= 1 {
		if set.Has(one) {
			names = append(names, word(one))
		}
	}
	return names
}

// somebody returns the owner that a login name, an owner's id, "world" or "me" stands for.
func (c *call) somebody(name string) (owner components.Optional[components.OwnerID], err error) {
	switch a := c.loop.World.Accounts.ByName(name); {
	case name == "":
		return owner, nil
	case strings.EqualFold(name, "me"): // too short for a login name
		return components.Some(components.PlayerOwner(c.Player)), c.needPlayer("ask about your own")
	case owner.Value.UnmarshalText([]byte(strings.ToLower(name))) == nil:
		return components.Some(owner.Value), nil
	case a != nil:
		return components.Some(a.Owner()), nil
	}
	return owner, wire.Refuse(wire.NotFound, "There is no player %s.", components.Quote(name))
}
