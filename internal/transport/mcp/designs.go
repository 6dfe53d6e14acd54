package mcp

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func designTools() []tool {
	return []tool{
		define("world_list_designs", "List designs", reads,
			"Designs to build. They are the world's own houses, doors, shops and so on, and then players'. Sizes "+
				"are [x, y, z] in metres.",
			`{"search":"house"}`, listDesigns),
		define("world_get_design", "Read a design", reads,
			"Reads a design, or a piece of it. That is some parts, one script or one field. A long answer is "+
				"cut short unless full is set.",
			`{"designId":"7468726f-6e67-8000-8000-00000000000d"}`, getDesign),
		previewTool(),
		define("world_create_design", "Save a design", adds,
			"Saves a design: see world_guide, topic inn. It is of shapes, rooms, walls, stairs, roofs and signs. "+
				"The origin is on the ground, y is up and the front faces "+
				"+z. Parts reach at most 16 m sideways; "+
				"a walker needs a gap 0.7 m wide and 1.9 m high, and climbs steps of 0.5 m. Saving again under the same name "+
				"replaces or revises it. Preview it first.",
			`{"name":"Bell","entityType":"bell","parts":[{"id":"post","position":[0,1,0],"scale":[0.2,2,0.2]},`+
				`{"id":"bell","shape":"cone","material":"gold","position":[0,2.2,0],"scale":[0.6,0.5,0.6]}],"capability":{"verb":"Ring","computer":true}}`, createDesign),
		patchTool(),
		define("world_delete_design", "Delete a design", destroys,
			"Deletes a design. It must be yours, and nothing may be built from it or include it.", "", deleteDesign),
		define("world_set_body", "Change your looks", adds,
			`Changes your looks. You get the looks and speed of a design whose entityType is "character", at most 3 m each way.`,
			`{"designId":"7468726f-6e67-8000-8000-000000000003"}`, setBody),
	}
}

// designFields is what a design is made of, as its author wrote it.
type designFields struct {
	EntityType *unread[string]     `json:"entityType,omitzero" about:"One lower-case word, such as house or lamp. building if left out."`
	Parts      *unread[[]entry]    `json:"parts,omitzero" about:"Up to 256, once the shorthand is expanded."`
	Capability *unread[capability] `json:"capability,omitzero" about:"What it can do."`
	Scripts    *unread[[]script]   `json:"scripts,omitzero" about:"Files that each one starts with. They need capability.computer."`
	Includes   *unread[[]include]  `json:"includes,omitzero" about:"Other designs, built with this one as things of their own."`
	Materials  *unread[[]drawing]  `json:"materials,omitzero" about:"Up to 8 SVG patterns, for parts' surface."`
}

type createArguments struct {
	Name *unread[string] `json:"name,omitzero" is:"needed" about:"Up to 64 characters."`
	designFields
	DesignID *unread[components.BlueprintID] `json:"designId,omitzero" about:"A design that this replaces, if it is yours, or forks."`
	Strays   strays                          `json:",embed"`
}

var outcomes = map[components.DesignSaveOutcome]string{
	components.DesignCreated:  "It is new.",
	components.DesignReplaced: "It replaces your earlier one, under the same id.",
	components.DesignRevised: "It has a new id, because the earlier one is in use. What is already built changes " +
		"only when it is upgraded: world_upgrade_entity does one, and world_patch_design with upgrade all of yours.",
	components.DesignForked:    "It is your own copy of somebody else's.",
	components.DesignUnchanged: "The very same design already exists, so nothing was saved.",
}

func createDesign(c *call, in *createArguments) (answer, error) {
	result, err := c.act(&wire.CreateBlueprint{Design: jsontext.Value(encode(in)), Spelling: design.MCP})
	if err != nil {
		return answer{}, err
	}
	return c.saved(result.Design, func(a answer) answer { return a.then("Build it with world_build.") }), nil
}

// saved words what became of a design, and its review.
func (c *call) saved(saved *wire.SavedDesign, more func(answer) answer) answer {
	return c.reviewed(review.Report{Findings: saved.Findings, Floors: saved.Floors}, func() answer {
		a := tell(object{"designId": saved.ID, "name": saved.Name, "outcome": saved.Outcome},
			"%s has the designId %v (%v). %s", quote(saved.Name), saved.ID, saved.Outcome, outcomes[saved.Outcome])
		if saved.NameAsked != "" {
			a.data["nameAsked"] = saved.NameAsked
			a.add("The name %s was given to nothing.", quote(saved.NameAsked))
		}
		return more(a)
	})
}

// floorsInBrief returns the floors as data, with no more words than their line has.
func floorsInBrief(floors review.Floors) []review.CamelFloor {
	const mostDoorsNamed = 4
	brief, explained := floors.Camel(), false
	for i := range brief {
		f := &brief[i]
		if f.Doors = f.Doors[:min(len(f.Doors), mostDoorsNamed)]; explained {
			f.Why = ""
		}
		explained = explained || f.Why != ""
	}
	return brief
}

// reviewed adds a review's floors, and the gravest of its findings, to an answer.
func (c *call) reviewed(report review.Report, opening func() answer) answer {
	all := review.Camel(report.Findings)
	slices.SortStableFunc(all, func(a, b review.CamelFinding) int { return cmp.Compare(b.Severity, a.Severity) })
	const mostPartsNamed = 8
	for i := range all {
		all[i].Parts = all[i].Parts[:min(len(all[i].Parts), mostPartsNamed)]
	}
	return c.fit(len(all), 0, func(n int) answer {
		a := opening()
		if len(report.Floors) > 0 {
			a.data["floors"] = floorsInBrief(report.Floors)
			a.add("%v", report.Floors)
		}
		if a.data["findings"] = all[:n]; n == 0 {
			a.add("The review found nothing amiss.")
		}
		for _, f := range all[:n] {
			a.add("- %v (%s): %s", f.Severity, f.Code, f.Message)
		}
		a.leftOut(len(all)-n, "mend these findings and preview it again.")
		return a
	})
}

// sizeOf measures a design with all that it includes.
func (c *call) sizeOf(d *design.Design) vector {
	var corners []components.Vec3
	for _, p := range c.loop.World.Designs.PiecesOf(d) {
		box := world.BoxOf(p.Design, components.Transform{Position: p.Offset, Yaw: p.YawDegrees})
		area := box.Footprint()
		corners = append(corners, components.Vec3{X: area.MinX, Y: p.Offset.Y + box.Min.Y, Z: area.MinZ},
			components.Vec3{X: area.MaxX, Y: p.Offset.Y + box.Max.Y, Z: area.MaxZ})
	}
	size := pointOf(form.Around(corners...).Size())
	return vector{size.X, size.Y, size.Z}
}

type listArguments struct {
	Search string                 `json:"search" about:"Part of a name or an entityType."`
	After  components.BlueprintID `json:"after" about:"An earlier answer's next."`
	page
}

type listing struct {
	DesignID   components.BlueprintID `json:"designId"`
	Name       string                 `json:"name"`
	EntityType string                 `json:"entityType"`
	Author     string                 `json:"author,omitzero"`
	Size       vector                 `json:"size,omitzero"`
	Superseded bool                   `json:"superseded,omitzero"`

	said string
}

func listDesigns(c *call, in *listArguments) (answer, error) {
	result, err := c.act(&wire.ListBlueprints{Search: in.Search, After: in.After})
	if err != nil {
		return answer{}, err
	}
	done := c.work()
	all := make([]listing, len(result.Designs))
	for i, d := range result.Designs {
		l := listing{
			DesignID: d.ID, Name: d.Name, EntityType: d.EntityType, Superseded: d.Superseded,
			said: say("%v %s, %s", d.ID, quote(d.Name), d.EntityType),
		}
		if whole, still := c.loop.World.Designs.Get(d.ID); still {
			l.Size = c.sizeOf(whole)
			l.said += say(" %s", encode(l.Size))
		}
		if !d.Author.IsWorld() {
			l.Author = c.loop.World.NameOf(d.Author)
			l.said += ", by " + called(d.Author, l.Author)
		}
		if d.Superseded {
			l.said += ", since revised"
		}
		all[i] = l
	}
	done()
	return c.fit(len(all), in.Limit, func(n int) answer {
		a, next := tell(object{"designs": all[:n]}, "Designs: %d.", n), result.Next
		for _, l := range all[:n] {
			a.add("- %s", l.said)
			a.foreign = a.foreign || l.Author != ""
		}
		if n < len(all) {
			next = all[n-1].DesignID
		}
		if !next.IsZero() {
			a.data["next"], a.next = next, say("There are more: call again with after %v, or with a search.", next)
		}
		return a
	}), nil
}

type namedDesign struct {
	DesignID components.BlueprintID `json:"designId" is:"needed" about:"From world_list_designs."`
}

func deleteDesign(c *call, in *namedDesign) (answer, error) {
	result, err := c.act(&wire.DeleteBlueprint{BlueprintID: in.DesignID})
	if err != nil {
		return answer{}, err
	}
	gone := result.Design
	return tell(object{"designId": gone.ID, "name": gone.Name, "outcome": gone.Outcome}, "%s is deleted.",
		quote(gone.Name)), nil
}

func setBody(c *call, in *namedDesign) (answer, error) {
	_, err := c.act(&wire.SetBody{BlueprintID: in.DesignID})
	return tell(object{"designId": in.DesignID}, "Your body now has that design's looks and speed."), err
}
