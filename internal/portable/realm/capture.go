// Package realm joins portable characters to a world.
//
// For a world that is running or stopped, each step being off the tick but for the actions:
//
//   - Out: [action.CaptureCharacter] or [action.RemoveCharacter], then [Compose].
//   - In: [action.CaptureCharacter], then [PlanArrival], then its Action.
//
// For a stopped world and a store: [Folder.Export], [Folder.Import], [Folder.Recover].
package realm

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
	"github.com/throng/throng/internal/world"
)

// Shipped designs are core:throng:design:<number>.
const (
	coreNamespace = "core:throng"
	designKind    = "design"
)

// Links is which of a realm's agents and stacks a character's pets and items are.
type Links struct {
	Pets  map[portable.PetID]components.AgentID
	Items []mapping.Mapping
}

// Composed is a character that has been read from a realm.
type Composed struct {
	*portable.Character
	Collections portable.Collections
	Links       Links
	// Reused is the stacks whose slots held other items when the links were made.
	Reused []mapping.Resolution
}

// Compose makes a portable character of what was captured. What no realm holds, its id, name and extensions, is that of
// prior; with none, it is a new character. Pets and items keep the ids that known gives them.
func Compose(w *world.World, captured *action.Character, prior *portable.Character, known Links) (*Composed, error) {
	c := &portable.Character{FormatVersion: portable.CharacterFormatVersion, Ruleset: w.Config.World.Ruleset}
	if prior != nil {
		c.ID, c.Name, c.Extensions = prior.ID, prior.Name, prior.Extensions
	} else {
		c.ID.Mint()
		c.Name = w.Accounts.ByID(captured.Player).LoginName
	}
	out := &Composed{
		Character: c, Links: Links{Pets: map[portable.PetID]components.AgentID{}},
		Collections: portable.Collections{
			portable.Biomes: captured.Collected.Biomes, portable.Species: captured.Collected.Species,
		},
	}
	petIDs := map[components.AgentID]portable.PetID{}
	for id, agent := range known.Pets {
		petIDs[agent] = id
	}
	holders := map[components.OwnerID]portable.PetID{}
	tag := goods.TagOf(w.Planet)
	seen, err := out.hold(nil, tag, components.PlayerOwner(captured.Player), portable.PetID{}, captured.Stacks)
	if err != nil {
		return nil, err
	}
	for _, pet := range captured.Pets {
		id := petIDs[pet.ID]
		if id.IsZero() {
			id.Mint()
		}
		out.Links.Pets[id], holders[pet.Owner()] = pet.ID, id
		c.Pets = append(c.Pets, composePet(id, &pet))
		seen, err = out.hold(seen, tag, pet.Owner(), id, pet.Stacks)
		if err != nil {
			return nil, err
		}
	}
	out.Links.Items = mapping.Identify(known.Items, seen)
	for i, m := range out.Links.Items {
		c.Items[i].ID = m.Item
	}
	out.Reused = slices.DeleteFunc(mapping.Resolve(known.Items, seen), func(r mapping.Resolution) bool {
		return r.Answer != mapping.Reused
	})

	p := packer{
		captured: captured, authors: holders, listed: map[*design.Design]bool{},
		refs: map[components.BlueprintID]portable.Ref{},
	}
	for _, d := range captured.Own {
		p.listed[d] = !d.Superseded
	}
	c.Looks, c.Health = p.ref(captured.Looks), captured.Health
	for _, d := range captured.Own {
		if p.listed[d] {
			p.ref(d.ID)
		}
	}
	c.Designs = p.designs
	return out, p.err
}

// hold adds a holder's stacks to the character's items, with no ids yet, and in the same order to those seen.
// The character's coins name their realm. A mapping is one realm's, and has the name that the item has there.
func (c *Composed) hold(
	seen []mapping.Mapping, tag goods.RealmTag, holder components.OwnerID, container portable.PetID,
	stacks []components.Stack,
) ([]mapping.Mapping, error) {
	stacks, err := goods.Rename(stacks, tag.Qualify)
	if err != nil {
		return nil, portable.OverLimit.Because("%v", err)
	}
	for _, s := range stacks {
		c.Items = append(c.Items, portable.Item{Container: container, Slot: s.Slot, Name: s.Item, Count: s.Count})
		place := mapping.Place{Holder: holder, Slot: s.Slot}
		seen = append(seen, mapping.Mapping{Place: place, Identity: tag.Localize(s.Item)})
	}
	return seen, nil
}

func composePet(id portable.PetID, pet *action.Pet) portable.Pet {
	out := portable.Pet{ID: id, Name: pet.Name, Brain: pet.Brain, Health: pet.Health}
	for _, path := range slices.Sorted(maps.Keys(pet.Files)) {
		entry := pet.Files[path]
		out.Files = append(out.Files, portable.PetFile{
			Path: string(path), Folder: entry.Kind == disk.Folder, Data: []byte(entry.Text),
		})
	}
	for _, key := range slices.Sorted(maps.Keys(pet.Memory)) {
		out.Memory = append(out.Memory, portable.Memory{Key: []byte(key), Value: pet.Memory[key]})
	}
	return out
}

// packer turns a realm's designs into a character's, each after those that it includes.
type packer struct {
	captured *action.Character
	authors  map[components.OwnerID]portable.PetID
	listed   map[*design.Design]bool
	refs     map[components.BlueprintID]portable.Ref
	designs  []portable.Design
	err      error
}

func (p *packer) ref(id components.BlueprintID) portable.Ref {
	if number, isShipped := design.ShippedNumber(id); isShipped {
		return portable.Ref(portable.ContentID{Namespace: coreNamespace, Kind: designKind, Number: uint32(number)}.String())
	}
	if ref, done := p.refs[id]; done || p.err != nil {
		return ref
	}
	d := p.captured.Designs[id]
	if d == nil {
		p.err = portable.MissingContent.Because("the realm has lost the design %v", id)
		return ""
	}
	out := contentOf(d, p.ref)
	if out.Name, out.Borrowed = d.Name, !p.listed[d]; !out.Borrowed {
		out.Author = p.authors[d.Author]
	}
	out, err := out.Keyed()
	if err != nil {
		p.err = err
	}
	p.refs[id], p.designs = out.Key, append(p.designs, out)
	return out.Key
}

// placeFields is the fields of a realm's design that say where it stands there, and so are in no definition.
var placeFields = []string{"Id", "Name", "Author", "Superseded", "Hidden", "Includes"}

// contentOf returns a design's definition and includes.
func contentOf(d *design.Design, ref func(components.BlueprintID) portable.Ref) (out portable.Design) {
	var fields map[string]jsontext.Value
	_ = json.Unmarshal(codec.Append(nil, d), &fields) // it is an object
	for _, name := range placeFields {
		delete(fields, name)
	}
	out.Definition = codec.Append(nil, fields)
	for _, i := range d.Includes {
		out.Includes = append(out.Includes,
			portable.Include{Design: ref(i.BlueprintID), Offset: i.Offset, Rotation: i.Rotation, Tag: i.Tag})
	}
	return out
}
