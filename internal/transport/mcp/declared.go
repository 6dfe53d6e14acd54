package mcp

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/world"
)

// declaredTools lists the tools that follow from their actions' declarations alone.
func declaredTools(w *world.World) (all []tool) {
	for _, d := range action.Declarations(w) {
		if d.About != "" {
			all = append(all, declaredTool(&d))
		}
	}
	return all
}

func toolOf(actionName string) string { return "world_" + actionName }

func argumentOf(f action.Field) string {
	if f.Name == "Entity" {
		return "entityId"
	}
	return f.Lower
}

func declaredTool(d *action.Declaration) tool {
	s := shapeOfStruct(reflect.TypeFor[struct{}]())
	for _, f := range action.Fields(d.Request) {
		field := shapeOf(f.Type)
		field.Description = f.Tag.Get("about")
		if s.add(argumentOf(f), field); !f.Optional {
			s.Required = append(s.Required, argumentOf(f))
		}
	}
	s.addSession()
	title := cmp.Or(d.Verb, strings.ToUpper(d.Name[:1])+strings.ReplaceAll(d.Name[1:], "_", " "))
	return tool{toolOf(d.Name), title, destroys, d.About, "", s, func(c *call, arguments []byte) (answer, error) {
		return c.runDeclared(d, arguments)
	}, action.Declared(nil, d.Name) == nil}
}

func (c *call) runDeclared(d *action.Declaration, arguments []byte) (answer, error) {
	var given map[string]jsontext.Value
	if err := codec.Decode(arguments, &given); err != nil {
		return answer{}, err
	}
	asked, err := d.Read(func(f action.Field) ([]byte, error) { return given[argumentOf(f)], nil })
	if err != nil {
		return answer{}, err
	}
	result, err := c.act(asked)
	if err != nil {
		return answer{}, err
	}
	a := tell(object{"done": d.Name}, "Done.")
	if undone := result.Undone; undone != nil {
		a = tell(object{"done": d.Name, "undone": undone}, "%s: %s",
			map[bool]string{false: "Undone", true: "Skipped"}[undone.Skipped], undone.Summary)
		a.foreign = true
	}
	if result.Entity != nil {
		thing := entityIn(&result)
		if held := thing.Components.Extras; held != nil {
			a.data["components"], a.foreign = held, true // players may have had a hand in their text
			a.add("%s now has: %s", quote(thing.Name), encode(held))
		}
	}
	if !result.PromptID.IsZero() {
		a.data["promptId"] = result.PromptID
		a = a.then("It awaits their answer, which world_listen with waitSeconds tells you.")
	}
	return a, nil
}
