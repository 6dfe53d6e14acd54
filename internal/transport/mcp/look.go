package mcp

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func lookTools() []tool {
	return []tool{
		define("world_look", "Look about", reads,
			"Lists free land and things near you or x and z. It also says whose land it is, and "+
				"counts each type of thing. "+
				"In a crowded place the list has people first and then the nearest of each type: narrow it with type or owner.",
			`{"x":80,"z":-16,"radius":20,"type":"tree"}`, look),
		pictureTool(),
		define("world_inspect", "Inspect a thing or land", reads,
			"A thing, a claim or your body. field picks one field. Of a thing it gives the owner, place and "+
				"components, what you may do with it and by which tools. "+
				"With neither, your own body and inventory. Inventories and grants show only with the inspect permission.",
			`{"x":80,"z":-16}`, inspect),
		define("world_history", "Read the history", reads,
			"What has happened, newest first. That is what has been built, claimed, designed and so on.",
			`{"kind":"entity_built","actor":"me"}`, recall),
	}
}

// The reach of a look.
const (
	defaultLookMeters = 48
	// thingsPerAction is how many things may be considered for the cost of one more action.
	thingsPerAction = 500
	// freeLandChunks is how far a look searches for land to claim.
	freeLandChunks = 6
)

// playerType is what a look calls a player's body, among the other characters.
const playerType = "player"

type lookArguments struct {
	somewhere
	Radius float64 `json:"radius" range:"1..128" about:"Metres. 48 if left out."`
	Type   string  `json:"type" about:"Only this type, as the counts name it: player, tree, building and so on."`
	Owner  string  `json:"owner" about:"Only what this login name or owner id owns, or \"me\"."`
	page
}

// sight is a line of a look.
type sight struct {
	EntityID components.EntityID `json:"entityId"`
	Type     string              `json:"type"`
	Name     string              `json:"name,omitzero"`
	Owner    string              `json:"owner,omitzero"`
	X        float64             `json:"x"`
	Z        float64             `json:"z"`
	Distance float64             `json:"distance"`
	Use      string              `json:"use,omitzero"`
	Follows  string              `json:"follows,omitzero"` // "order" or "routine"
	Blocked  string              `json:"blocked,omitzero"`

	said string
}

// self is the caller's body.
type self struct {
	LoginName string              `json:"loginName"`
	Body      components.EntityID `json:"body"`
	Position  point               `json:"position"`
	Walking   bool                `json:"walking,omitzero"`
}

func selfOf(w *action.Call) self {
	who := w.Identities.Get(w.Body())
	return self{who.Name, who.ID, pointOf(w.Position(w.Body())), w.Movements.Get(w.Body()).Goal.Set}
}

func (s self) String() string {
	return say("You are %s, %s at %v.", s.LoginName, map[bool]string{false: "standing", true: "walking"}[s.Walking],
		s.Position)
}

// scene is all that a look has found.
type scene struct {
	you    *self
	at     components.Vec3
	claim  *claim
	vacant []components.Chunk
	counts map[string]int
	total  int
	sights []sight // people, then what was built, then nature; within each, nearest first
}

func look(c *call, in *lookArguments) (answer, error) {
	in.Radius, in.Type = cmp.Or(in.Radius, defaultLookMeters), strings.ToLower(in.Type)
	owner, err := c.somebody(in.Owner)
	if err != nil {
		return answer{}, err
	}
	place, err := in.place()
	if err != nil {
		return answer{}, err
	}
	s, err := read(c, func(w *action.Call) (s scene, err error) {
		if c.Account != nil {
			s.you, s.at = new(selfOf(w)), w.Position(w.Body())
		}
		if place != nil || c.Account == nil {
			if s.at, err = action.Locate(w.World, "The place", cmp.Or(place, &wire.Place{})); err != nil {
				return s, err
			}
		}
		if err := w.Need(geom.Around(s.at, in.Radius), w.LoadLimiter); err != nil {
			return s, err
		}
		if held := w.Claims.At(w.Grid.ChunkAt(s.at.X, s.at.Z)); held != nil {
			s.claim = new(c.claimOf(w.Describe(held), nil))
		}
		s.vacant = vacantAbout(w, s.at)
		s.gather(w, in, owner)
		return s, nil
	})
	if err != nil {
		return answer{}, err
	}
	free, unread := c.bestOf(s.vacant, s.at), c.inboxes.news(c.Player)
	return c.fit(len(s.sights), in.Limit, func(n int) answer {
		a := c.setting(&s, free)
		if unread > 0 {
			a.data["unread"], a.next = unread, "Something has been said: world_listen."
		}
		s.list(&a, in.Radius, n)
		return a
	}), nil
}

func (s *scene) gather(w *action.Call, in *lookArguments, owner components.Optional[components.OwnerID]) {
	wordOf := func(who world.Label) (word string, wanted bool) {
		switch word = who.Type; {
		case who.IsPerson():
			word = playerType
		case word == playerType: // a design's type is its author's choice, and must not pass it off as a person
			word = "model_of_player"
		}
		return word, in.Type == "" || in.Type == word
	}
	sought := world.Sought{Owner: owner, Not: w.Body(), Made: in.Type == playerType, Most: maxListed, Kind: wordOf}
	around := w.Around(s.at, in.Radius, sought)
	w.Surcharge = around.Considered / thingsPerAction
	type typed struct {
		world.Glimpse
		word string
	}
	var people, built, wild []typed
	s.counts = map[string]int{}
	for word, count := range around.Passed {
		s.counts[word], s.total = count, s.total+count
	}
	for _, g := range around.Found {
		word, group := w.KindOf(&g), &wild
		if g.Wild == nil {
			word, _ = wordOf(w.LabelOf(g.Entity))
			group = &built
		}
		if word == playerType {
			group = &people
		}
		if in.Type == "" || in.Type == word {
			s.counts[word]++
			*group = append(*group, typed{g, word})
		}
	}
	all := slices.Concat(people, built, wild)
	s.total += len(all)
	for _, t := range world.Fairly(all, maxListed, func(t *typed) string { return t.word }) {
		one := sightOf(w, w.Look(t.Glimpse, s.at), t.word)
		if t.Wild == nil {
			one.noteWalk(w, t.Entity)
		}
		s.sights = append(s.sights, one)
	}
}

// noteWalk adds what a thing follows, or what has stopped one of the caller's.
func (s *sight) noteWalk(w *action.Call, e ecs.Entity) {
	switch order, blocked := w.SeenOrder(e), w.Movements.Get(e).Blocked; {
	case order != nil && order.Routine:
		s.Follows, s.said = "routine", s.said+", on a routine"
	case order != nil:
		s.Follows, s.said = "order", s.said+", under way with a group"
	case blocked.Set && w.Actor().Holds(w.Party(w.LabelOf(e).Owner)):
		s.Blocked = word(blocked.Value.Reason)
		s.said += ", blocked by " + cmp.Or(hindrances[blocked.Value.Reason], s.Blocked)
	}
}

func sightOf(w *action.Call, seen world.Sight, word string) sight {
	tenths := func(meters float64) float64 { return cmp.Or(math.Round(meters*10)/10, 0) }
	s := sight{
		EntityID: seen.ID, Type: word, X: tenths(seen.At.X), Z: tenths(seen.At.Z), Distance: tenths(seen.DistanceMeters),
		said: word,
	}
	if !seen.Natural.Set {
		s.Name, s.said = seen.Name, word+" "+quote(seen.Name)
	}
	if !seen.Owner.IsWorld() && word != playerType {
		s.Owner = w.NameOf(seen.Owner)
		s.said += " of " + called(seen.Owner, s.Owner)
	}
	s.said += say(", %v m away at x %v, z %v", s.Distance, s.X, s.Z)
	if seen.Verb != "" && (seen.Ripe || !seen.Natural.Set) {
		s.Use, s.said = seen.Verb, s.said+", use: "+quote(seen.Verb)
	}
	return s
}

// setting words the place itself.
func (c *call) setting(s *scene, free *spot) answer {
	ground := c.loop.World.Terrain
	at, biome := pointOf(components.Vec3{X: s.at.X, Y: ground.HeightAt(s.at.X, s.at.Z), Z: s.at.Z}),
		word(ground.BiomeAt(s.at.X, s.at.Z))
	a := answer{data: object{"ground": at, "biome": biome, "claim": s.claim}}
	if s.you != nil {
		a.data["you"] = s.you
		a.add("%v", *s.you)
	}
	a.add("At %v the ground is %s, %v m above the sea, and is %s.", at, biome, at.Y, whose(s.claim))
	if a.foreign = s.claim != nil && s.claim.Owner.Kind == components.OwnerAgent; free != nil {
		a.data["freeLand"] = free
		a.add("The nearest dry, level chunk that looks free to claim or build on has its middle at x %v, z %v.",
			free.X, free.Z)
	}
	return a
}

// maxTypesCounted bounds the counts, since designs may have any number of types.
const maxTypesCounted = 16

func (s *scene) list(a *answer, radius float64, n int) {
	types := slices.SortedFunc(maps.Keys(s.counts), func(x, y string) int {
		return cmp.Or(s.counts[y]-s.counts[x], strings.Compare(x, y))
	})
	counts := map[string]int{}
	for i, word := range types {
		if i >= maxTypesCounted && word != playerType {
			word = "of other types"
		}
		counts[word] += s.counts[types[i]]
	}
	shown := world.Fairly(slices.Clone(s.sights), n, func(one *sight) string { return one.Type })
	slices.SortStableFunc(shown, func(x, y sight) int { return cmp.Compare(x.Distance, y.Distance) })
	a.data["radius"], a.data["counts"], a.data["entities"] = radius, counts, shown
	a.add("Within %v m: %s.", radius, counted(counts))
	for _, one := range shown {
		a.add("- %v %s", one.EntityID, one.said)
		a.foreign = a.foreign || one.Name != ""
	}
	a.leftOut(s.total-n, "give a type, an owner, a smaller radius or a limit.")
}

// vacantAbout returns the chunks near a place that nobody holds, and on which nothing is known to stand.
func vacantAbout(w *action.Call, at components.Vec3) (vacant []components.Chunk) {
	for chunk := range w.Chunks(geom.Around(at, freeLandChunks*w.ChunkSize())) {
		if w.Claims.At(chunk) == nil && len(w.Grid.Still(chunk)) == 0 && w.Bounds().Union(w.ChunkRect(chunk)) == w.Bounds() {
			vacant = append(vacant, chunk)
		}
	}
	return vacant
}

// spot is a place on the map.
type spot struct {
	X float64 `json:"x"`
	Z float64 `json:"z"`
}

// bestOf returns the middle of the nearest of some chunks that is dry and about level, or nil. It runs off the tick.
func (c *call) bestOf(chunks []components.Chunk, from components.Vec3) *spot {
	const dryMeters, gentleSlope = 0.3, 0.1
	size := float64(c.config.World.ChunkSizeMeters)
	middle := func(chunk components.Chunk) components.Vec3 {
		return components.Vec3{X: (float64(chunk.X) + 0.5) * size, Z: (float64(chunk.Z) + 0.5) * size}
	}
	slices.SortStableFunc(chunks, func(a, b components.Chunk) int {
		return cmp.Compare(world.Apart(middle(a), from), world.Apart(middle(b), from))
	})
	for _, chunk := range chunks {
		at, heights := middle(chunk), make([]float64, 9)
		for i := range heights {
			heights[i] = c.loop.World.Terrain.HeightAt(at.X+float64(i%3-1)*size/3, at.Z+float64(i/3-1)*size/3)
		}
		if lowest := slices.Min(heights); lowest > dryMeters && slices.Max(heights)-lowest < gentleSlope*size {
			return &spot{at.X, at.Z}
		}
	}
	return nil
}
