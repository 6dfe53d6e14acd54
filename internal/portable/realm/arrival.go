package realm

import (
	"crypto/rand"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
	"github.com/throng/throng/internal/world"
)

// Incoming is a revision of a character, checked, and how an account is to take it.
type Incoming struct {
	*portable.Character
	Revision    int
	ContentHash portable.Hash
	Collections portable.Collections

	// Replace and Newcomer are those of [action.Arrival].
	Replace, Newcomer bool
	// Agents is which agents its pets were, if it has been in this account before.
	Agents map[portable.PetID]components.AgentID
}

// Plan is an arrival that has passed every check that needs no tick. Its Action makes the rest.
type Plan struct {
	action.Arrival
	Action  action.Action
	Links   Links
	Renamed []Renaming
}

// Renaming is a design whose name was taken.
type Renaming struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// PlanArrival validates a character for a world, and chooses its ids there. It changes nothing, and is for any
// goroutine but the world's. there is a capture of the account.
func PlanArrival(w *world.World, there *action.Character, in Incoming) (*Plan, error) {
	if here := w.Config.World.Ruleset; in.Ruleset != here {
		return nil, portable.RulesetMismatch.Because("the character has the ruleset %s, and the realm has %s",
			in.Ruleset, here)
	}
	p := &Plan{Links: Links{Pets: map[portable.PetID]components.AgentID{}}}
	p.Player, p.Health, p.Replace, p.Newcomer, p.Seen = there.Player, components.Round(in.Health), in.Replace, in.Newcomer,
		there.Own
	p.Collected = world.Collected{
		Player: p.Player, Biomes: in.Collections[portable.Biomes], Species: in.Collections[portable.Species],
	}
	p.Passage = &world.Passage{
		Player: p.Player, Nonce: newNonce(), Character: in.ID, Revision: in.Revision, ContentHash: in.ContentHash,
		Pets: p.Links.Pets,
	}

	p.Pets = make([]action.Pet, len(in.Pets))
	owners := map[portable.PetID]components.OwnerID{{}: components.PlayerOwner(p.Player)}
	figures := map[portable.PetID]*world.Figure{{}: &p.Figure}
	for i, pet := range in.Pets {
		local := &p.Pets[i]
		*local = localPet(&pet, in.Agents[pet.ID])
		if was := w.Agents.ByOwner(local.Owner()); was == nil || was.Master != p.Player {
			local.ID = components.AgentID(uuid.New())
		}
		p.Links.Pets[pet.ID], owners[pet.ID], figures[pet.ID] = local.ID, local.Owner(), &local.Figure
	}
	err := p.placeItems(goods.TagOf(w.Planet), in.Items, owners, figures)
	if err == nil {
		err = p.placeDesigns(w, in.Character, owners)
	}
	if err == nil {
		p.Action, err = action.PrepareArrival(w, &p.Arrival)
	}
	return p, named(err)
}

// placeItems gives each holder its stacks. A coin that this realm minted has its own name again.
func (plan *Plan) placeItems(
	tag goods.RealmTag, items []portable.Item,
	owners map[portable.PetID]components.OwnerID, figures map[portable.PetID]*world.Figure,
) (err error) {
	type stack struct {
		container portable.PetID
		name      string
	}
	mapped := map[stack]bool{}
	for _, item := range items {
		holder := figures[item.Container]
		holder.Stacks = append(holder.Stacks, components.Stack{Slot: item.Slot, Item: item.Name, Count: item.Count})
		if local := (stack{item.Container, tag.Localize(item.Name)}); !mapped[local] { // a second joins the first
			mapped[local] = true
			place := mapping.Place{Holder: owners[item.Container], Slot: item.Slot}
			m := mapping.Mapping{Item: item.ID, Place: place, Identity: local.name}
			plan.Links.Items = append(plan.Links.Items, m)
		}
	}
	for _, holder := range figures {
		holder.Stacks, err = goods.Rename(holder.Stacks, tag.Localize)
		if err != nil {
			return portable.OverLimit.Because("%v", err)
		}
	}
	return nil
}

// newNonce starts with the time, so that a journal is in order and a saved file says when it was made.
func newNonce() string {
	return time.Now().UTC().Format("20060102T150405.000000Z") + rand.Text()[:16]
}

func localPet(pet *portable.Pet, id components.AgentID) action.Pet {
	local := action.Pet{
		ID: id, Name: pet.Name, Brain: pet.Brain, Figure: world.Figure{Health: components.Round(pet.Health)},
		Files: disk.Edit{}, Memory: map[string]jsontext.Value{},
	}
	for _, f := range pet.Files {
		entry := disk.Entry{Kind: disk.File, Text: string(f.Data)}
		if f.Folder {
			entry.Kind = disk.Folder
		}
		local.Files[disk.Path(f.Path)] = entry
	}
	for _, m := range pet.Memory {
		local.Memory[string(m.Key)] = m.Value
	}
	return local
}
