package mcp

import (
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/wire"
)

// maxUpgrades is how many copies one call upgrades.
const maxUpgrades = 32

func patchTool() tool {
	return define("world_patch_design", "Change a design", adds,
		"Changes a saved design's parts. It can upgrade built copies, and add and remove scripts. It is saved "+
			"as world_create_design would save it. A shorthand entry's id names all the parts that it made.",
		`{"designId":"7468726f-6e67-8000-8000-00000000000d","change":[{"id":"leaf","colour":"#036"}],"remove":["letterbox"]}`,
		patchDesign)
}

// looseEntry publishes an entry without repeating its fields.
type looseEntry = map[string]jsontext.Value

type patchFields struct {
	Change        *unread[[]looseEntry] `json:"change,omitzero" about:"Each has an id, and the fields to change as world_create_design has them, or move: [x, y, z]. With a shorthand shape it replaces the entry."`
	Add           *unread[[]looseEntry] `json:"add,omitzero" about:"New parts, as world_create_design takes them."`
	Remove        *unread[[]string]     `json:"remove,omitzero" about:"Ids of parts."`
	Name          *unread[string]       `json:"name,omitzero"`
	EntityType    *unread[string]       `json:"entityType,omitzero"`
	Capability    *unread[looseEntry]   `json:"capability,omitzero" about:"Only the fields to change. 0, false or empty text takes one away."`
	Scripts       *unread[[]script]     `json:"scripts,omitzero" about:"Each is added, or replaces the one at its path."`
	RemoveScripts *unread[[]string]     `json:"removeScripts,omitzero" about:"Paths."`
	Includes      *unread[[]include]    `json:"includes,omitzero" about:"The whole new list."`
	Materials     *unread[[]drawing]    `json:"materials,omitzero" about:"Drawings to add."`
}

type patchArguments struct {
	namedDesign
	patchFields
	Upgrade bool `json:"upgrade" about:"Also upgrade up to 32 of your built copies in place. Alone, it does only that."`
}

func patchDesign(c *call, in *patchArguments) (answer, error) {
	if in.Upgrade && reflect.ValueOf(in.patchFields).IsZero() {
		return c.upgradeAlone(in.DesignID)
	}
	result, err := c.act(&wire.PatchBlueprint{
		BlueprintID: in.DesignID, Patch: jsontext.Value(encode(in.patchFields)), Spelling: design.MCP,
	})
	if err != nil {
		return answer{}, err
	}
	saved := result.Design
	if !in.Upgrade {
		return c.saved(saved, func(a answer) answer { return a.then("Use this designId from now on.") }), nil
	}
	// The design is saved, so nothing that follows may make the answer a refusal.
	done, err := c.upgradeCopies(in.DesignID, saved.ID)
	return c.saved(saved, func(a answer) answer {
		if saved.Outcome == components.DesignRevised { // its usual words say how to upgrade
			a.lines[0] = say("%s has the new designId %v (%v).", quote(saved.Name), saved.ID, saved.Outcome)
		}
		if err == nil {
			return done.tell(a, saved.ID)
		}
		a.data["upgradeError"] = err.Error()
		a.add("Nothing was upgraded: %v", err)
		return a
	}), nil
}

// upgradeAlone brings copies to the latest revision of a design, whichever revision is named.
func (c *call) upgradeAlone(id components.BlueprintID) (answer, error) {
	result, err := c.act(&wire.GetBlueprint{BlueprintID: id})
	if err != nil {
		return answer{}, err
	}
	if latest := c.loop.World.Designs.Latest(result.Blueprint); latest != nil {
		id = latest.ID
	}
	done, err := c.upgradeCopies(id, id)
	return done.tell(answer{data: object{"designId": id}}, id), err
}

type failedUpgrade struct {
	EntityID components.EntityID `json:"entityId"`
	Error    string              `json:"error"`
}

// upgrades is what became of the copies of a design.
type upgrades struct {
	upgraded, untried int
	failed            []failedUpgrade
}

// upgradeCopies hands in an upgrade for each of the caller's copies of any revision of a design. Each is charged alone.
func (c *call) upgradeCopies(of, to components.BlueprintID) (done upgrades, err error) {
	result, err := c.act(&wire.ListCopies{BlueprintID: of, Except: to})
	if err != nil {
		return done, err
	}
	var pending []func() (wire.Result, error)
	for _, one := range result.Copies[:min(len(result.Copies), maxUpgrades)] {
		pending = append(pending, c.begin(&wire.UpgradeEntity{Entity: one.ID, BlueprintID: to}))
	}
	done.untried = len(result.Copies) - len(pending)
	for i, wait := range pending {
		switch _, err := wait(); {
		case err == nil:
			done.upgraded++
		case wire.AsRefusal(err, wire.Internal).Code == wire.RateLimited:
			done.untried++
		default:
			done.failed = append(done.failed, failedUpgrade{result.Copies[i].ID, err.Error()})
		}
	}
	return done, nil
}

func (u upgrades) tell(a answer, to components.BlueprintID) answer {
	const mostExplained = 4
	a.data["upgraded"] = u.upgraded
	a.add("Copies upgraded in place: %d.", u.upgraded)
	for _, f := range u.failed[:min(len(u.failed), mostExplained)] {
		a.add("- %v was not: %s", f.EntityID, f.Error)
	}
	if len(u.failed) > 0 {
		a.data["failed"], a.data["failedCount"], a.foreign = u.failed[:min(len(u.failed), mostExplained)], len(u.failed), true
		a.next = say("%d failed. Mend that, or try one with world_upgrade_entity and the blueprintId %v.", len(u.failed), to)
	}
	if u.untried > 0 {
		a.data["untried"] = u.untried
		a.add("%d more were not tried: wait a moment, and call again with only this designId and upgrade.", u.untried)
	}
	return a
}
