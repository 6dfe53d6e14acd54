package action

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	// MaxInstructionsBytes is the size of a character's description, which is sent with each of its thoughts.
	MaxInstructionsBytes = 4000
	// linesInspected is how much of a conversation's past its player is shown.
	linesInspected = 32
)

var errNotModel = wire.Refuse(wire.Invalid, "Only an agent whose brain is model has Instructions and Allowed.")

// cleanInstructions cleans each line of a description as chat is cleaned, and measures the whole.
func cleanInstructions(text string) (string, error) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = components.CleanLine(line)
	}
	switch text = strings.Clone(strings.TrimSpace(strings.Join(lines, "\n"))); {
	case text == "":
		return "", wire.Refuse(wire.Invalid, "Instructions is empty: describe the character in a few sentences.")
	case len(text) > MaxInstructionsBytes:
		return "", wire.Refuse(wire.OverLimit, "The instructions are %d bytes, which is over MaxInstructionsBytes (%d).",
			len(text), MaxInstructionsBytes)
	}
	return text, nil
}

func newPersona(w *world.World, r *wire.CreateAgent) (persona world.Persona, err error) {
	if w.Config.Models.Url == "" {
		return persona, wire.Refuse(wire.Invalid, "This world has no language model. Ask its operator to set "+
			"Models.Url and Models.Name, or give the agent another brain.")
	}
	persona.Allowed = *cmp.Or(r.Allowed, new(DefaultAbilities))
	persona.Instructions, err = cleanInstructions(r.Instructions)
	return persona, err
}

func prepareInstruct(_ *world.World, r *wire.InstructAgent) (_ Action, err error) {
	var instructions string
	if r.Instructions != "" {
		instructions, err = cleanInstructions(r.Instructions)
	} else if r.Allowed == nil && !r.Forget {
		err = wire.Refuse(wire.Invalid, "There is nothing to change: give Instructions, Allowed or Forget.")
	}
	return func(c *Call) (Change, error) {
		a, err := c.ownAgent(r.Agent, "instruct")
		if err == nil && !a.IsModel() {
			err = errNotModel
		}
		return func(result *wire.Result) {
			next := world.Persona{Instructions: cmp.Or(instructions, a.Instructions), Allowed: *cmp.Or(r.Allowed, &a.Allowed)}
			if r.Forget {
				c.Agents.Forget(a)
			}
			if r.Forget || next != a.Persona { // a request that is sent again costs no thought
				a.Persona = next
				c.Agents.ClearFailures(a)
				c.WakeAgent(a, components.TriggerReprogrammed)
			}
			result.Agent = new(c.describeAgent(a))
		}, err
	}, err
}

func inspectAgent(c *Call, r *wire.InspectAgent) (Change, error) {
	a, err := c.ownAgent(r.Agent, "look into")
	return func(result *wire.Result) {
		mind := &wire.Mind{
			Instructions: a.Instructions, Thoughts: slices.Clone(a.Thoughts), Unread: remarksIn(a.Unread),
			Conversation: remarksIn(a.Past[max(0, len(a.Past)-linesInspected):]),
		}
		for i := range mind.Thoughts { // what becomes of a plan is filled in later
			mind.Thoughts[i].Decided = slices.Clone(mind.Thoughts[i].Decided)
		}
		if a.IsModel() {
			mind.Allowed = new(a.Allowed)
		}
		result.Agent, result.Mind = new(c.describeAgent(a)), mind
	}, err
}

func remarksIn(lines []*world.Remark) (remarks []wire.Remark) {
	for _, line := range lines {
		remarks = append(remarks, line.Remark)
	}
	return remarks
}
