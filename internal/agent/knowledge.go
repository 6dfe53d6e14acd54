package agent

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// How far an agent sees things and claims, and the grid on which it sees the ground.
const (
	SightMeters        = 64
	groundRadiusMeters = 52
	groundStepMeters   = 4
)

// knowledge is what an agent knows at one instant. It shares nothing that the world changes. What can be worked out
// from the seed is left for the thinker.
type knowledge struct {
	agent     world.Agent
	now       components.Ticks
	seed      uint64
	brain     disk.Entry
	at        components.Vec3
	inventory goods.Bundle
	things    []world.Sight
	overrides map[components.Chunk]wild.NaturalOverrides
	claims    []claimSeen
	questions []*world.Prompt // the newest last
	newcomers []components.PlayerID

	sights []world.Sight // things, with the natural objects, once they have been worked out
}

type claimSeen struct {
	*world.Claim
	inSight []components.Chunk
	rights  components.Permission
}

// know takes in at most some of the things about an agent.
func know(w *world.World, a *world.Agent, body ecs.Entity, most int) knowledge {
	k := knowledge{
		agent: *a, now: w.Now(), seed: w.Random.Uint64(), brain: w.Machine(body).Disk.At(world.BrainPath),
		at:        w.Position(body),
		inventory: goods.Bundle{}, overrides: map[components.Chunk]wild.NaturalOverrides{},
	}
	k.agent.Memory, k.agent.Results = maps.Clone(a.Memory), slices.Clone(a.Results)
	k.inventory.Collect(w.Inventories.Get(body))
	open := w.Prompts.For(a.Owner())
	k.questions = slices.Clone(open[max(0, len(open)-w.Config.Limits.MaxAgentHistory):])
	byType := func(who world.Label) (string, bool) { return who.Type, true }
	around := w.Around(k.at, SightMeters, world.Sought{Not: body, Made: true, Crowd: most, Most: most, Kind: byType})
	found := world.Fairly(around.Found, most, w.KindOf)
	k.things = make([]world.Sight, len(found))
	for i, glimpse := range found {
		k.things[i] = w.Look(glimpse, k.at)
		k.things[i].Stock = w.StockSeenBy(a.Owner(), glimpse.Entity)
	}
	for chunk := range w.Chunks(geom.Around(k.at, SightMeters)) {
		if overrides := w.NaturalOverrides(chunk); overrides != nil {
			k.overrides[chunk] = overrides
		}
		if held := w.Claims.At(chunk); held != nil {
			i := slices.IndexFunc(k.claims, func(seen claimSeen) bool { return seen.Claim == held })
			if i < 0 {
				i, k.claims = len(k.claims), append(k.claims,
					claimSeen{Claim: held, rights: access.Rights(w.Party(a.Owner()), w.Claims.Subject(chunk))})
			}
			k.claims[i].inSight = append(k.claims[i].inSight, chunk)
		}
	}
	return k
}

// designsOf lists the designs that an agent knows by name. It is safe on any goroutine.
func designsOf(w *world.World, a *world.Agent) []*design.Design {
	return w.Designs.By(a.Owner(), components.PlayerOwner(a.Master), components.OwnerID{})
}

func authorOf(d **design.Design) string { return (*d).Author.String() }

func listOf[T any](items []T, value func(*T) sandbox.Value) sandbox.List {
	list := make(sandbox.List, len(items))
	for i := range items {
		list[i] = value(&items[i])
	}
	return list
}

// table is the argument of think. It uses only what any goroutine may read of the world.
func (k *knowledge) table(w *world.World) sandbox.Map {
	type number = sandbox.Number
	a, limits := &k.agent, &w.Config.Limits
	designs := world.Fairly(designsOf(w, a), limits.MaxQueryResults, authorOf)
	return sandbox.Map{
		"trigger": sandbox.Word(a.LastTrigger), "time": number(k.now.Seconds()),
		"master":    sandbox.Text(components.PlayerOwner(a.Master)),
		"chunkSize": number(w.ChunkSize()), "maxActions": number(limits.MaxAgentActionsPerThought),
		"self": sandbox.Map{
			"id": sandbox.Text(a.ID), "owner": sandbox.Text(a.Owner()), "body": sandbox.Text(a.Body),
			"name": sandbox.String(a.Name),
			"x":    number(k.at.X), "y": number(k.at.Y), "z": number(k.at.Z), "inventory": sandbox.Counts(k.inventory),
		},
		"memory": recall(a.Memory), "lastResults": listOf(a.Results, outcomeTable), "ground": k.ground(w.Terrain),
		"nearby":    listOf(k.nearby(w), func(s *world.Sight) sandbox.Value { return s.Table() }),
		"questions": listOf(k.questions, questionTable),
		"newcomers": listOf(k.newcomers, func(player *components.PlayerID) sandbox.Value {
			who := components.PlayerOwner(*player)
			return sandbox.Map{"who": sandbox.Text(who), "name": sandbox.String(w.NameOf(who))}
		}),
		"heard": listOf(a.Heard, func(line **wire.Chat) sandbox.Value {
			said := *line
			return sandbox.Map{
				"scope": sandbox.Word(said.Scope), "who": sandbox.Text(said.From), "name": sandbox.String(w.NameOf(said.From)),
				"text": sandbox.String(said.Text),
			}
		}),
		"designs": listOf(designs, func(d **design.Design) sandbox.Value {
			return sandbox.Map{
				"id": sandbox.Text((*d).ID), "name": sandbox.String((*d).Name), "type": sandbox.String((*d).EntityType),
			}
		}),
		"claims": listOf(k.claims, func(c *claimSeen) sandbox.Value {
			return sandbox.Map{
				"id": sandbox.Text(c.ID), "owner": sandbox.Text(c.Owner), "mine": sandbox.Bool(c.Owner == a.Owner()),
				"canEnter": sandbox.Bool(c.rights.Has(components.PermitUse)),
				"canBuild": sandbox.Bool(c.rights.Has(components.PermitBuild)),
				"chunks": listOf(c.inSight, func(chunk *components.Chunk) sandbox.Value {
					return sandbox.Map{"x": number(chunk.X), "z": number(chunk.Z)}
				}),
			}
		}),
	}
}

func recall(memory map[string]jsontext.Value) sandbox.Map {
	table := make(sandbox.Map, len(memory))
	for key, text := range memory {
		table[key], _ = sandbox.DecodeJSON(text) // it was encoded from such a value
	}
	return table
}

func questionTable(open **world.Prompt) sandbox.Value {
	p := *open
	table := sandbox.Map{
		"id": sandbox.Text(p.PromptID), "from": sandbox.Text(p.From), "who": sandbox.Text(p.Asker),
		"question": sandbox.String(p.Question),
		"answers":  listOf(p.Answers, func(answer *string) sandbox.Value { return sandbox.String(*answer) }),
		"fields": listOf(p.Fields, func(f *wire.Field) sandbox.Value {
			return sandbox.Map{"name": sandbox.String(f.Name), "label": sandbox.String(f.Label), "kind": sandbox.Word(f.Kind)}
		}),
	}
	if p.Offer != nil {
		table["give"], table["take"] = sandbox.Counts(p.Offer.Give), sandbox.Counts(p.Offer.Take)
	}
	return table
}

func outcomeTable(o *world.Outcome) sandbox.Value {
	table := sandbox.Map{"kind": sandbox.String(o.Kind), "success": sandbox.Bool(o.Error == "")}
	if o.Error != "" {
		table["error"] = sandbox.String(o.Error)
	}
	if !o.Entity.IsZero() {
		table["entity"] = sandbox.Text(o.Entity)
	}
	if !o.Design.IsZero() {
		table["design"] = sandbox.Text(o.Design)
	}
	if !o.Order.IsZero() {
		table["order"] = sandbox.Text(o.Order)
	}
	if o.Sent > 0 {
		table["sent"] = sandbox.Number(o.Sent)
	}
	return table
}

func (k *knowledge) nearby(w *world.World) []world.Sight {
	sights, area := k.things, geom.Around(k.at, SightMeters).Within(w.Bounds())
	for o := range w.Terrain.Objects(area.MinX, area.MinZ, area.MaxX, area.MaxZ) {
		if t, stands := k.overrides[grid.ChunkAt(o.At.X, o.At.Z, w.ChunkSize())].Of(o); stands &&
			world.Apart(k.at, o.At) <= SightMeters {
			sights = append(sights, world.SeeWild(&t, k.at, k.now))
		}
	}
	for chunk := range w.Chunks(area) {
		for t := range k.overrides[chunk].Planted(w.Terrain, area) {
			if world.Apart(k.at, t.At) <= SightMeters {
				sights = append(sights, world.SeeWild(&t, k.at, k.now))
			}
		}
	}
	slices.SortStableFunc(sights, func(a, b world.Sight) int { return cmp.Compare(a.DistanceMeters, b.DistanceMeters) })
	k.sights = world.Fairly(sights, w.Config.Limits.MaxQueryResults, kindOf)
	return k.sights
}

func kindOf(s *world.Sight) string {
	if s.Natural.Set {
		return s.Natural.Value.Kind.String()
	}
	return s.Type
}

func (k *knowledge) ground(land *terrain.Terrain) sandbox.Map {
	const points = 2*groundRadiusMeters/groundStepMeters + 1
	corner := func(middle float64) float64 {
		return math.Round(middle/groundStepMeters)*groundStepMeters - groundRadiusMeters
	}
	x, z, rows := corner(k.at.X), corner(k.at.Z), make(sandbox.List, points)
	for row := range rows {
		heights := make(sandbox.List, points)
		for column := range heights {
			heights[column] = sandbox.Number(components.Round(land.HeightAt(x+float64(column*groundStepMeters),
				z+float64(row*groundStepMeters))))
		}
		rows[row] = heights
	}
	return sandbox.Map{
		"height": sandbox.Number(components.Round(land.HeightAt(k.at.X, k.at.Z))),
		"biome":  sandbox.Word(land.BiomeAt(k.at.X, k.at.Z)),
		"x":      sandbox.Number(x), "z": sandbox.Number(z), "step": sandbox.Number(groundStepMeters), "heights": rows,
	}
}
