package realm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/world"
)

// placer finds or makes a realm's design for each of a character's, after those that it includes. One that the realm
// has already keeps its id, so a character that comes home finds what it built still made from its own designs.
type placer struct {
	*Plan
	world   *world.World
	owners  map[portable.PetID]components.OwnerID
	carried map[portable.Ref]*portable.Design
	placed  map[portable.Ref]*design.Design
	// scratch is the designs that have been placed, for the next to include.
	scratch *design.Catalogue
	// seen is the account's designs, by content.
	seen          map[portable.Ref][]*design.Design
	claimed       map[components.BlueprintID]bool
	taken, wanted map[title]bool
}

// title is what no two designs that are listed share.
type title struct {
	author components.OwnerID
	name   string
}

func (plan *Plan) placeDesigns(w *world.World, c *portable.Character,
	owners map[portable.PetID]components.OwnerID) error {
	plan.Designs = map[components.BlueprintID]*design.Design{}
	p := placer{
		Plan: plan, world: w, owners: owners, carried: map[portable.Ref]*portable.Design{},
		placed:  map[portable.Ref]*design.Design{},
		scratch: design.NewCatalogue(), seen: map[portable.Ref][]*design.Design{}, claimed: map[components.BlueprintID]bool{},
		taken: map[title]bool{}, wanted: map[title]bool{},
	}
	for _, d := range p.Seen {
		if key := contentKey(contentOf(d, localRef)); !d.Hidden {
			p.seen[key] = append(p.seen[key], d)
		}
		if !p.Replace && !d.Superseded {
			p.taken[title{d.Author, d.Name}] = true
		}
	}
	var listed []portable.Ref
	for i, d := range c.Designs {
		if p.carried[d.Key] = &c.Designs[i]; !d.Borrowed {
			listed, p.wanted[title{owners[d.Author], d.Name}] = append(listed, d.Key), true
		}
	}
	for _, ref := range listed {
		if _, err := p.place(ref); err != nil {
			return err
		}
	}
	looks, err := p.place(c.Looks)
	if err == nil {
		p.Looks = looks.ID
	}
	return err
}

func localRef(id components.BlueprintID) portable.Ref { return portable.Ref(id.String()) }

// contentKey is equal for two designs that are the same thing in one realm.
func contentKey(content portable.Design) portable.Ref {
	keyed, _ := content.Keyed() // one that has no key equals none that a character can carry
	return keyed.Key
}

func (p *placer) place(ref portable.Ref) (d *design.Design, err error) {
	if d = p.placed[ref]; d != nil {
		return d, nil
	}
	if ref.Carried() {
		d, err = p.placeCarried(p.carried[ref])
	} else {
		d, err = p.placeShipped(ref)
	}
	if err != nil {
		return nil, err
	}
	if p.placed[ref] = d; !p.claimed[d.ID] {
		p.Designs[d.ID] = d
	}
	p.scratch.Put(d)
	return d, nil
}

func (p *placer) placeShipped(ref portable.Ref) (*design.Design, error) {
	id, _ := portable.ParseContentID(string(ref))
	pieces := p.world.Designs.Pieces(design.ShippedID(uint16(id.Number)))
	if id.Namespace != coreNamespace || id.Kind != designKind || id.Number > math.MaxUint16 || len(pieces) == 0 {
		return nil, portable.MissingContent.Because("the realm does not have %s", ref)
	}
	for _, piece := range pieces {
		p.scratch.Put(piece.Design)
	}
	return pieces[0].Design, nil
}

func (p *placer) placeCarried(c *portable.Design) (*design.Design, error) {
	content, includes := portable.Design{Definition: c.Definition, Includes: slices.Clone(c.Includes)}, []design.Include{}
	for i, include := range c.Includes {
		piece, err := p.place(include.Design)
		if err != nil {
			return nil, err
		}
		content.Includes[i].Design = localRef(piece.ID)
		includes = append(includes, design.Include{
			BlueprintID: piece.ID, Offset: include.Offset, Rotation: include.Rotation, Tag: include.Tag,
		})
	}
	as := title{p.owners[c.Author], c.Name}
	d := p.find(contentKey(content), as, c.Borrowed)
	if d != nil && (c.Borrowed || !p.Replace) {
		return d, nil
	}
	id := components.BlueprintID(uuid.New())
	if d != nil {
		id = d.ID
	} else {
		var err error
		if d, err = p.admit(c, includes); err != nil {
			return nil, err
		}
	}
	if !c.Borrowed {
		as.name = p.name(as)
	}
	d = d.As(id, as.author, as.name, c.Borrowed)
	p.Own, p.claimed[id], p.Designs[id] = append(p.Own, d), true, d
	return d, nil
}

// find returns the realm's design that can stand for one of the character's, or nil.
func (p *placer) find(key portable.Ref, as title, borrowed bool) *design.Design {
	var same *design.Design
	for _, d := range p.seen[key] {
		switch {
		case borrowed && d.Name == as.name:
			return d
		case borrowed || p.claimed[d.ID]:
		case title{d.Author, d.Name} == as && !d.Superseded:
			return d
		case p.Replace:
			same = cmp.Or(same, d)
		}
	}
	if !borrowed {
		return same
	}
	others, _ := p.world.Designs.List(as.name, components.BlueprintID{}, math.MaxInt)
	for _, d := range others {
		if d.Name == as.name && contentKey(contentOf(d, localRef)) == key {
			return d
		}
	}
	return nil
}

// admit puts a design through the one validator.
func (p *placer) admit(c *portable.Design, includes []design.Include) (*design.Design, error) {
	// the tick counts exactly
	if limit := p.world.Config.Limits.MaxDesignsPerPlayer; len(p.Own) >= max(limit, len(p.Seen)) {
		return nil, portable.RealmRefused.Because("The character's designs are over MaxDesignsPerPlayer (%d).", limit)
	}
	var fields map[string]jsontext.Value
	_ = json.Unmarshal(c.Definition, &fields) // it is an object
	for name := range fields {
		if slices.ContainsFunc(placeFields, func(field string) bool { return strings.EqualFold(field, name) }) {
			return nil, portable.ForeignID.Because("the definition of the design %s has the field %s, which is a realm's own",
				components.Quote(c.Name), name)
		}
	}
	// Its own name has been checked with the character, and is given to it once it is admitted.
	fields["Name"], fields["Includes"] = codec.Append(nil, "Carried"), codec.Append(nil, includes)
	draft, problems := design.Readmit(codec.Append(nil, fields), design.LimitsOf(&p.world.Config), p.scratch)
	if problems != nil {
		return nil, portable.RealmRefused.Because("%s: %.2000v", components.Quote(c.Name), problems)
	}
	return draft.Design(), nil
}

// name returns the name that a design asks for, unless that is taken.
func (p *placer) name(asked title) string {
	given := asked
	for n := 2; p.taken[given] || given != asked && p.wanted[given]; n++ {
		suffix := fmt.Sprintf(" (%d)", n)
		given.name = components.CleanLine(fmt.Sprintf("%.*s%s", components.MaxNameLength-len(suffix), asked.name, suffix))
	}
	if p.taken[given] = true; given != asked {
		p.Renamed = append(p.Renamed, Renaming{asked.name, given.name})
	}
	return given.name
}
