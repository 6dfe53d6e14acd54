package action

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func declarePlugin(a engine.RegisteredAction) Declaration {
	a.About = cmp.Or(a.About, "Does "+a.Name+".")
	return Declaration{
		Action: a.Action, Request: a.Request,
		empty: func() wire.Action {
			return &wire.PluginAction{Name: a.Name, Request: reflect.New(a.Request).Interface()}
		},
		prepare: func(_ *world.World, r wire.Action) (Action, error) {
			return func(c *Call) (Change, error) { return c.checkPlugin(a, r.(*wire.PluginAction).Request) }, nil
		},
	}
}

func (c *Call) checkPlugin(a engine.RegisteredAction, request any) (Change, error) {
	var subject ecs.Entity
	var err error
	if field := reflect.ValueOf(request).Elem().FieldByName("Entity"); field.IsValid() {
		if subject, err = (pluginCaller{c}).Find(field.Interface().(components.EntityID), a.Needs); err != nil {
			return nil, err
		}
	}
	change, err := a.Check(view{world: c.World}, pluginCaller{c}, request)
	if errors.Is(err, world.ErrWait) {
		return nil, err
	} else if err != nil {
		return nil, wire.AsRefusal(err, wire.Conflict)
	}
	return func(result *wire.Result) {
		if change != nil {
			change(NewTx(c.World))
		}
		if c.Alive(subject) {
			result.Entity = c.describe(subject)
		}
	}, nil
}

// pluginCaller is an [engine.Caller].
type pluginCaller struct{ call *Call }

func (p pluginCaller) Owner() components.OwnerID { return p.call.actor.OwnerID }
func (p pluginCaller) Body() ecs.Entity          { return p.call.body }
func (p pluginCaller) Reach(e ecs.Entity) error  { return p.call.within(p.call.body, e) }

func (p pluginCaller) Find(id components.EntityID, needs components.Permission) (ecs.Entity, error) {
	script := p.call.script
	switch {
	case script == nil:
		return p.call.thing("Entity", id, needs)
	case id.IsZero():
		return p.call.body, nil
	}
	return script.Piece(id.String()) // a script acts as its thing, and has none of its owner's other rights
}

// Act checks a plugin's action as a script's, and carries it out.
func (h *ScriptAPI) Act(d *Declaration, request wire.Action) error {
	call := h.call
	call.script = h
	check, err := d.prepare(call.World, request)
	if err != nil {
		return err
	}
	change, err := check(&call)
	if err == nil {
		change(new(wire.Result))
	}
	return err
}

// pluginAffordances lists the plugins' verbs that a thing has for the caller.
func (c *Call) pluginAffordances(e ecs.Entity, rights components.Permission) (offered []wire.Affordance) {
	for _, a := range c.Registry.Actions() {
		if a.Verb != "" && rights.Has(a.Needs) && (a.Offered == nil || a.Offered(view{world: c.World}, e)) {
			offered = append(offered, wire.Affordance{
				Verb: a.Verb, Action: a.Name, Audience: components.AudienceEverything, Subject: "Entity",
				Fields: inputFields(a.Request),
			})
		}
	}
	return offered
}

// inputFields lists what a person is asked for: the fields that are text, numbers or places.
func inputFields(request reflect.Type) (fields []wire.Field) {
	for _, f := range Fields(request) {
		switch zero := reflect.Zero(f.Type); {
		case f.Type.Kind() == reflect.String:
			fields = append(fields, field(f.Wire, f.Name, components.InputText))
		case zero.CanInt() || zero.CanFloat():
			fields = append(fields, field(f.Wire, f.Name, components.InputNumber))
		case f.Type == reflect.TypeFor[components.Vec3]():
			fields = append(fields, field(f.Wire, f.Name, components.InputPosition))
		}
	}
	return fields
}
