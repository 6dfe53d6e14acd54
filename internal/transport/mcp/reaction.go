package mcp

import (
	"maps"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// effectWords follow the name of a piece. Those of an effect that has a text are followed by it.
var effectWords = map[wire.EffectKind]string{
	wire.Opened: "opened", wire.Shut: "shut", wire.ChangedPart: "changed its part", wire.Said: "said",
	wire.Showed: "shows", wire.SetOff: "set off", wire.Carried: "took you aboard",
	wire.Failed:     "failed: world_machine has its script's error, if you may program it",
	wire.Woke:       "is an agent, and answers in its own time: world_listen with waitSeconds",
	wire.Unattended: "runs no script, so nothing came of it",
}

// outcome is [wire.Effect] as this transport spells it.
type outcome struct {
	Kind   wire.EffectKind     `json:"kind"`
	Entity components.EntityID `json:"entityId"`
	Name   string              `json:"name"`
	Text   string              `json:"text,omitzero"`
}

// cameOf says what came of a use or an answer, with the first few of its effects.
func (a *answer) cameOf(result wire.Result, most int) {
	reaction, effects := orZero(result.Reaction), []outcome{}
	for _, e := range reaction.Effects[:most] {
		line := quote(e.Name) + " " + effectWords[e.Kind]
		if e.Text != "" {
			line += " " + quote(e.Text)
		}
		a.add("%s.", line)
		effects = append(effects, outcome(e))
		a.data["effects"], a.foreign = effects, true
	}
	gained := map[string]int{}
	maps.Copy(gained, result.Gained)
	for item, count := range reaction.Gave {
		gained[item] += count
	}
	result.Gained = gained
	if a.spoils(&result); len(result.Paid) > 0 {
		a.data["paid"] = result.Paid
		a.add("You paid %s.", counted(result.Paid))
	}
	if reaction.Unfinished {
		a.data["unfinished"] = true
		a.add("Its script is still at work: world_listen and world_inspect show the rest.")
	}
}

// linesIn counts the lines of chat among some effects.
func linesIn(effects []wire.Effect) (lines int) {
	for _, e := range effects {
		if e.Kind == wire.Said {
			lines++
		}
	}
	return lines
}
