package scripting

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

type function = sandbox.Func[*process]

// library is all that a script can call beside Lua's own functions.
func library() sandbox.Library[*process] {
	return sandbox.Library[*process]{
		JSON: true, Require: (*process).require, Clock: (*process).seconds,
		Print: func(p *process, line string) {
			p.owe(p.world.Print(p.machine, wire.Line{ProcessID: p.record.ID, Level: wire.LevelInfo, Text: line}))
		},
		Tables: map[string]map[string]function{
			"fs": {
				"read": filing((*process).read), "exists": filing((*process).exists), "list": filing((*process).list),
				"usage": (*process).usage,
				"write": editing(writer), "append": editing(appender),
				"mkdir":  editing(func(*sandbox.Call) action.Editor { return (*disk.Disk).MakeFolder }),
				"remove": editing(func(*sandbox.Call) action.Editor { return action.Removing }),
			},
			"schedule": {
				"after": scheduler(false), "every": scheduler(true), "cancel": (*process).cancel, "sleep": (*process).sleep,
			},
			"events": {
				"on": (*process).on, "off": (*process).off, "emit": (*process).emit, "send": (*process).send,
				"wait": (*process).wait,
			},
			"world": {
				"self": (*process).self, "time": (*process).time, "get": (*process).get, "nearby": (*process).nearby,
				"nearest":  (*process).nearest,
				"heightAt": (*process).heightAt, "biomeAt": (*process).biomeAt, "hasPermission": (*process).hasPermission,
				"nameOf": (*process).nameOf, "inventory": (*process).inventory, "energy": (*process).energy,
				"clearance":      (*process).clearance,
				"declareSetting": (*process).declareSetting, "setting": (*process).setting,

				"moveTo": doing(4, (*process).moveTo), "stop": doing(1, (*process).stop),
				"setPart": doing(3, (*process).setPart), "resetPart": doing(2, (*process).resetPart),
				"show": doing(2, (*process).show), "hide": doing(2, (*process).hide),
				"give": doing(4, (*process).give), "offer": doing(4, (*process).offer), "carry": doing(2, (*process).carry),
				"ask":       doing(5, (*process).ask),
				"followers": (*process).followers, "stopGroup": commanding(new(wire.StopGroup)),
				"moveGroup":  commanding(new(wire.MoveGroup), "x", "y", "z", "target", "spreadMeters"),
				"setRoutine": commanding(new(wire.SetRoutine), "places", "random"),
				"say":        saying(components.ChatPublic), "sayNearby": saying(components.ChatLocal),
				"tell": saying(components.ChatDirect),
			},
		},
	}
}

// Calls lists the functions of each table, as "fs.read".
func Calls() (names []string) {
	for table, functions := range library().Tables {
		for name := range maps.Keys(functions) {
			names = append(names, table+"."+name)
		}
	}
	slices.Sort(names)
	return names
}

// done is the result of a call that has nothing to give.
func done(err error) (sandbox.Value, error) {
	if err != nil {
		return nil, err
	}
	return sandbox.Bool(true), nil
}

func entityArg(call *sandbox.Call, i int) (id components.EntityID, err error) {
	if text, isThing := call.Arg(i).Field("id").Text(); isThing {
		err = id.UnmarshalText([]byte(text))
		return id, err
	}
	err = id.UnmarshalText([]byte(call.Text(i)))
	return id, err
}

func ownerArg(call *sandbox.Call, i int) (owner components.OwnerID, err error) {
	err = owner.UnmarshalText([]byte(call.Text(i)))
	return owner, err
}

// pieceArg is the piece that an argument names, or the machine itself if there is no such argument.
func (p *process) pieceArg(call *sandbox.Call, i int) (ecs.Entity, error) {
	if call.Arg(i).IsNil() {
		return p.machine.Entity, nil
	}
	call.Charge(500)
	return p.api.Piece(call.Text(i))
}

// options reads a script's table, and keeps the first thing that is wrong with it.
type options struct {
	sandbox.Ref
	err *error
}

// optionsOf refuses a table that has a field beyond some names, since a misspelt one would silently do nothing.
func optionsOf(table sandbox.Ref, err *error, names ...string) options {
	o := options{table, err}
	if !table.IsNil() && table.Kind() != sandbox.KindTable {
		o.refuse("expected a table of %s, and not a %s", strings.Join(names, ", "), table.Kind())
	}
	for key := range table.Pairs() {
		if name, _ := key.Text(); !slices.Contains(names, name) {
			o.refuse("%s is not one of the fields, which are %s", components.Quote(name), strings.Join(names, ", "))
			break
		}
	}
	return o
}

func (o options) refuse(format string, figures ...any) {
	if *o.err == nil {
		*o.err = fmt.Errorf(format, figures...)
	}
}

func (o options) number(name string, otherwise float64) float64 {
	return o.numberOf(name, o.Field(name), otherwise)
}

func (o options) numberOf(name string, field sandbox.Ref, otherwise float64) float64 {
	number, ok := field.Number()
	if ok && !math.IsNaN(number) && !math.IsInf(number, 0) {
		return number
	}
	if !field.IsNil() {
		o.refuse("%s must be a finite number", name)
	}
	return otherwise
}

func (o options) text(name string) string {
	text, ok := o.Field(name).Text()
	if !ok && !o.Field(name).IsNil() {
		o.refuse("%s must be a string", name)
	}
	return strings.Clone(text)
}

// axis reads one of the numbers of a vector or a colour, by its name or its position.
func (o options) axis(name string, of sandbox.Ref, letter string, position int, otherwise float64) float64 {
	if of.Kind() != sandbox.KindTable {
		o.refuse("%s must be a table", name)
	}
	return components.Round(o.numberOf(name, of.Field(letter), o.numberOf(name, of.Index(position), otherwise)))
}

func (o options) vector(name string) components.Vec3 {
	of := o.Field(name)
	return components.Vec3{X: o.axis(name, of, "x", 1, 0), Y: o.axis(name, of, "y", 2, 0), Z: o.axis(name, of, "z", 3, 0)}
}

func member[T components.Enum](o options, name string, otherwise T) T {
	if o.Field(name).IsNil() {
		return otherwise
	}
	value, err := components.ParseFold[T](o.text(name))
	if err != nil {
		o.refuse("%s: %v", name, err)
	}
	return value
}
