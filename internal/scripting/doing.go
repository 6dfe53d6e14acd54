package scripting

import (
	"cmp"
	"errors"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

// What a change costs, in instructions: any at all, and each part of a thing that is reshaped.
const (
	changeCost = 200
	partCost   = 100
)

// deed is a change to a piece, whose arguments have been read.
type deed func(piece ecs.Entity) (sandbox.Value, error)

// doing makes a function that changes the world. Its last argument may name a piece.
func doing(pieceAt int, read func(*process, *sandbox.Call) (deed, error)) function {
	return func(p *process, call *sandbox.Call) (sandbox.Value, error) {
		call.Charge(changeCost)
		change, err := read(p, call)
		piece, missing := p.pieceArg(call, pieceAt)
		if err = cmp.Or(err, missing); err != nil {
			return nil, err
		}
		p.changing = true
		value, err := change(piece)
		if p.changing = false; err == nil {
			p.touch(piece)
		}
		return value, err
	}
}

func (p *process) moveTo(call *sandbox.Call) (deed, error) {
	place := wire.Place{X: call.Number(1), Z: call.Number(2)}
	var err error
	route := false
	if call.Arg(3).Kind() == sandbox.KindTable {
		o := optionsOf(call.Arg(3), &err, "y", "route")
		if route = o.Field("route").Truthy(); !o.Field("y").IsNil() {
			place.Y = new(o.number("y", 0))
		}
	} else if !call.Arg(3).IsNil() {
		place.Y = new(call.Number(3))
	}
	return func(e ecs.Entity) (sandbox.Value, error) { return done(p.api.MoveTo(e, place, route)) }, err
}

func (p *process) clearance(call *sandbox.Call) (sandbox.Value, error) {
	call.Charge(changeCost)
	place := wire.Place{X: call.Number(1), Z: call.Number(2)}
	piece, err := p.pieceArg(call, 3)
	if err != nil {
		return nil, err
	}
	meters, err := p.api.Clearance(piece, place)
	return sandbox.Number(meters), err
}

func (p *process) stop(*sandbox.Call) (deed, error) {
	return func(e ecs.Entity) (sandbox.Value, error) { return done(p.api.Stop(e)) }, nil
}

func (p *process) setPart(call *sandbox.Call) (_ deed, err error) {
	id, o := strings.Clone(call.Text(1)),
		optionsOf(call.Table(2), &err, "hidden", "colour", "color", "offset", "rotation", "motion")
	// A field that is left out stays as it is, and one that is false goes back to the design's.
	return func(e ecs.Entity) (sandbox.Value, error) {
		state := p.api.Part(e, id)
		for key, value := range o.Pairs() {
			switch name, _ := key.Text(); name {
			case "hidden":
				state.Hidden = value.Truthy()
			case "offset":
				if state.Offset = (components.Vec3{}); value.Truthy() {
					state.Offset = o.vector(name)
				}
			case "rotation":
				if state.Rotation = (components.Vec3{}); value.Truthy() {
					state.Rotation = o.vector(name)
				}
			case "motion":
				state.Motion = p.motionOf(value, o.err)
			default:
				state.Colour = o.colour(name)
			}
		}
		if *o.err != nil {
			return nil, *o.err
		}
		return p.reshape(call, e, state)
	}, err
}

func (p *process) resetPart(call *sandbox.Call) (deed, error) {
	state := components.PartState{PartID: call.Text(1)}
	return func(e ecs.Entity) (sandbox.Value, error) { return p.reshape(call, e, state) }, nil
}

func (p *process) reshape(call *sandbox.Call, e ecs.Entity, state components.PartState) (sandbox.Value, error) {
	d, _ := p.world.Designs.Get(p.world.Identities.Get(e).BlueprintID)
	if call.Charge(len(d.Parts)); design.Collides(state) || design.Collides(p.api.Part(e, state.PartID)) {
		call.Charge(partCost * len(d.Parts))
	}
	return done(p.api.SetPart(e, state))
}

func (p *process) motionOf(table sandbox.Ref, err *error) *components.PartMotion {
	if !table.Truthy() {
		return nil
	}
	o := optionsOf(table, err, "channel", "kind", "amount", "period", "periodSeconds")
	motion := &components.PartMotion{
		Channel: member(o, "channel", components.ChannelRotationY), Kind: member(o, "kind", components.MotionSpin),
		PeriodSeconds: components.Round(o.number("period", o.number("periodSeconds", 1))), Since: p.world.Now(),
	}
	const turn = 360
	motion.Amount = components.Round(o.number("amount", turn))
	return motion
}

func (o options) colour(name string) *components.PartColour {
	of := o.Field(name)
	if !of.Truthy() {
		return nil
	}
	if hex, isText := of.Text(); isText {
		colour, ok := design.ParseColour(hex)
		if !ok {
			o.refuse("%s is not a colour: write #rgb, #rrggbb or #rrggbbaa", components.Quote(hex))
		}
		return &components.PartColour{
			R: components.Round(colour.R), G: components.Round(colour.G), B: components.Round(colour.B),
			A: components.Round(colour.A),
		}
	}
	return &components.PartColour{
		R: o.axis(name, of, "r", 1, 0), G: o.axis(name, of, "g", 2, 0), B: o.axis(name, of, "b", 3, 0),
		A: o.axis(name, of, "a", 4, 1),
	}
}

func (p *process) show(call *sandbox.Call) (_ deed, err error) {
	o := optionsOf(call.Table(1), &err, "label", "kind", "source", "text", "value", "max", "rate", "colour", "color")
	shown := components.Readout{
		Label: o.text("label"), Text: o.text("text"), Source: member(o, "source", components.SourceGiven),
		Colour: cmp.Or(o.colour("colour"), o.colour("color")),
		Value:  components.Round(o.number("value", 0)), Max: components.Round(o.number("max", 0)),
		RatePerSecond: o.number("rate", 0),
	}
	shown.Kind = member(o, "kind", design.LikelyKind(&shown, !o.Field("value").IsNil()))
	call.Charge(len(shown.Label) + len(shown.Text))
	return func(e ecs.Entity) (sandbox.Value, error) { return done(p.api.Show(e, shown)) }, err
}

func (p *process) hide(call *sandbox.Call) (deed, error) {
	label := call.Text(1)
	call.Charge(len(label))
	return func(e ecs.Entity) (sandbox.Value, error) { return sandbox.Bool(p.api.Hide(e, label)), nil }, nil
}

func (p *process) give(call *sandbox.Call) (deed, error) {
	who, err := ownerArg(call, 1)
	items := wire.Items{strings.Clone(call.Text(2)): 1}
	if !call.Arg(3).IsNil() {
		items = wire.Items{strings.Clone(call.Text(2)): call.Number(3)}
	}
	return func(e ecs.Entity) (sandbox.Value, error) { return done(p.api.Give(e, who, items)) }, err
}

func itemsOf(table sandbox.Ref, err *error) wire.Items {
	o, items := options{table, err}, wire.Items{}
	if !table.IsNil() && table.Kind() != sandbox.KindTable {
		o.refuse("items are a table of counts, such as {wood = 3}")
	}
	for key, count := range table.Pairs() {
		name, _ := key.Text()
		if items[strings.Clone(name)] = o.numberOf("a count", count, 0); len(items) > goods.MaxKinds {
			break // it is refused by name
		}
	}
	return items
}

func promptResult(id components.PromptID, err error) (sandbox.Value, error) {
	return sandbox.Text(id), err
}

func (p *process) offer(call *sandbox.Call) (deed, error) {
	who, err := ownerArg(call, 1)
	give, take := itemsOf(call.Arg(2), &err), itemsOf(call.Arg(3), &err)
	return func(e ecs.Entity) (sandbox.Value, error) { return promptResult(p.api.Offer(e, who, give, take)) }, err
}

func (p *process) ask(call *sandbox.Call) (deed, error) {
	who, err := ownerArg(call, 1)
	asked, answers, limits := wire.Prompt{Question: strings.Clone(call.Text(2))}, call.Table(3), &p.world.Config.Limits
	for i := range min(answers.Len(), limits.MaxPromptAnswers+1) {
		answer, isText := answers.Index(i + 1).Text()
		if asked.Answers = append(asked.Answers, strings.Clone(answer)); !isText {
			return nil, errors.New("each answer must be a string")
		}
		call.Charge(len(answer))
	}
	for i := range min(call.Arg(4).Len(), limits.MaxPromptFields+1) {
		o := optionsOf(call.Arg(4).Index(i+1), &err, "name", "label", "kind")
		asked.Fields = append(asked.Fields,
			wire.Field{Name: o.text("name"), Label: o.text("label"), Kind: member(o, "kind", components.InputText)})
		call.Charge(len(asked.Fields[i].Label))
	}
	call.Charge(len(asked.Question))
	return func(ecs.Entity) (sandbox.Value, error) { return promptResult(p.api.Ask(who, asked)) }, err
}

func (p *process) carry(call *sandbox.Call) (deed, error) {
	who, err := ownerArg(call, 1)
	return func(e ecs.Entity) (sandbox.Value, error) {
		seconds, err := p.api.Carry(e, who)
		return sandbox.Number(seconds), err
	}, err
}

func saying(scope components.ChatScope) function {
	return func(p *process, call *sandbox.Call) (sandbox.Value, error) {
		line := &wire.Say{Scope: scope, Text: call.Text(1)}
		if scope == components.ChatDirect {
			line.To, line.Text = line.Text, call.Text(2)
		}
		call.Charge(changeCost + len(line.To) + len(line.Text))
		return done(p.api.Say(line))
	}
}
