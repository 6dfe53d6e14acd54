package mcp

import (
	"cmp"
	"math"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// These types publish the shape of a design, and write a saved one in it. Reading one is the design package's job
// alone, so that what previews is what saves; a test holds the two to the same fields.

// vector is written as [x, y, z].
type vector []float64

// vectorOf leaves out a vector that is the default.
func vectorOf(v, usual components.Vec3) vector {
	if v == usual {
		return nil
	}
	return vector{v.X, v.Y, v.Z}
}

// colour is written as #rrggbb where that loses nothing, and else by its channels.
type colour components.PartColour

func (*colour) shape() *shape { return &shape{Type: "string"} }

func (c colour) MarshalJSON() ([]byte, error) {
	digits := say("#%02x%02x%02x", int(math.Round(c.R*255)), int(math.Round(c.G*255)), int(math.Round(c.B*255)))
	if read, _ := design.ParseColour(digits); colour(read) == c {
		return encode(digits), nil
	}
	return encode(map[string]float64{"r": c.R, "g": c.G, "b": c.B, "a": c.A}), nil
}

type part struct {
	ID       string                             `json:"id,omitzero" about:"Letters, digits, _ and -. Scripts name a part by it."`
	Parent   string                             `json:"parent,omitzero" about:"Another part's id. This one's position and rotation are then relative to it."`
	Tag      string                             `json:"tag,omitzero"`
	Shape    *member[components.PrimitiveShape] `json:"shape,omitzero" about:"cube if left out. Round shapes stand along y; a wedge rises towards -z."`
	Material *member[components.AssetMaterial]  `json:"material,omitzero" about:"wood if left out."`
	Position vector                             `json:"position,omitzero" about:"[x, y, z] of its CENTRE, in metres. A wall 3 m high that stands on the ground has y 1.5."`
	Rotation vector                             `json:"rotation,omitzero" about:"[x, y, z] in degrees."`
	Scale    vector                             `json:"scale,omitzero" about:"Its full size [x, y, z] in metres."`
	Colour   *colour                            `json:"colour,omitzero" about:"#rrggbb or #rrggbbaa, in place of the material's."`
	Color    *colour                            `json:"color,omitzero" about:"The same as colour."`
	Surface  string                             `json:"surface,omitzero" about:"The name of one of materials."`
	Path     []vector                           `json:"path,omitzero" about:"A ribbon's centre line, as [x, y, z] points."`
	Draped   bool                               `json:"draped,omitzero" about:"A ribbon follows the ground."`
	Solid    *bool                              `json:"solid,omitzero" about:"false lets walkers through."`
}

// entry is what an author may write among a design's parts. What is saved is always plain parts.
type entry struct {
	part
	Shape     *entryShape                       `json:"shape" about:"cube if left out. Round shapes stand along y; a wedge rises towards -z. wall, room, floor, stairs and roof take from and to; group takes parts."`
	From      vector                            `json:"from" about:"[x, y, z] at its FOOT: one end of a wall or stairs, or a corner of a room, floor or roof."`
	To        vector                            `json:"to" about:"The other end or the opposite corner, with the same y. For stairs, their top."`
	Height    float64                           `json:"height" about:"Of a wall (2.8), a room (3) or a roof."`
	Thickness float64                           `json:"thickness"`
	Width     float64                           `json:"width" about:"Of stairs (1.4)."`
	Openings  []opening                         `json:"openings"`
	Floor     *member[components.AssetMaterial] `json:"floor" about:"The material of a room's floor."`
	Gable     *member[components.AssetMaterial] `json:"gable" about:"The material of a roof's gable ends."`
	Ridge     string                            `json:"ridge" about:"x or z. Along the longer side if left out."`
	Overhang  float64                           `json:"overhang"`
	Text      string                            `json:"text" about:"Makes a plain part a sign, which reads from +z and from -z."`
	Ink       *colour                           `json:"ink" about:"The colour of its text."`
	Parts     []map[string]jsontext.Value       `json:"parts" about:"A group's entries."`
	Repeat    *repetition                       `json:"repeat"`
	Mirror    string                            `json:"mirror" about:"x, z or xz: adds its image across the origin."`
}

type entryShape struct{}

func (*entryShape) shape() *shape {
	s := new(member[components.PrimitiveShape]).shape()
	s.Enum = append(s.Enum, design.Shorthands()...)
	return s
}

type opening struct {
	Kind   string    `json:"kind" about:"door, window or hole; in a floor, stairwell."`
	Side   string    `json:"side" about:"Of a room: front (+z, if left out), back, left (-x) or right."`
	X      []float64 `json:"x" about:"The x of its middle; several make several. In the wall's middle if left out."`
	Z      []float64 `json:"z" about:"The same, in a wall that runs along z."`
	Width  float64   `json:"width"`
	Height float64   `json:"height"`
	Sill   float64   `json:"sill"`
	Leaf   bool      `json:"leaf" about:"A door gets a solid leaf, for a script to open."`
	From   vector    `json:"from" about:"[x, z] of a stairwell's corner."`
	To     vector    `json:"to"`
}

type repetition struct {
	Count int     `json:"count" is:"needed" about:"With the original."`
	Step  vector  `json:"step" about:"[x, y, z] from each to the next."`
	Turn  float64 `json:"turn" about:"Degrees about the origin's y, from each to the next."`
}

type include struct {
	DesignID components.BlueprintID `json:"designId" is:"needed"`
	Offset   vector                 `json:"offset,omitzero" about:"[x, y, z] in metres."`
	Rotation vector                 `json:"rotation,omitzero" about:"[0, degrees, 0]"`
	Tag      string                 `json:"tag,omitzero"`
}

type drawing struct {
	Name string `json:"name" is:"needed"`
	SVG  string `json:"svg" is:"needed" about:"Plain shapes in a viewBox: no text, style or script."`
}

type script struct {
	Path   string `json:"path" is:"needed"`
	Source string `json:"source" is:"needed" about:"Lua."`
}

type stock struct {
	Item  string `json:"item" is:"needed"`
	Count int    `json:"count"`
}

type caption struct {
	Label  string                           `json:"label,omitzero"`
	Kind   member[components.ReadoutKind]   `json:"kind" about:"If left out, it follows from the other fields."`
	Source member[components.ReadoutSource] `json:"source"`
	Text   string                           `json:"text,omitzero"`
	Value  float64                          `json:"value,omitzero" about:"Its number when the thing is built."`
	Max    float64                          `json:"max,omitzero" about:"The value of a full bar."`
	Rate   float64                          `json:"rate,omitzero" about:"Added to value each second."`
	Colour *colour                          `json:"colour,omitzero"`
	Color  *colour                          `json:"color,omitzero"`
}

type capability struct {
	Speed         float64   `json:"speed,omitzero" about:"m/s, up to 12: it can move."`
	Wander        float64   `json:"wander,omitzero" about:"It strolls within this many metres."`
	Mass          float64   `json:"mass,omitzero" about:"kg: it falls."`
	Slots         int       `json:"slots,omitzero" about:"It holds this many kinds of item."`
	Stock         []stock   `json:"stock,omitzero"`
	Verb          string    `json:"verb,omitzero" about:"Such as Open: it can be used."`
	Hint          string    `json:"hint,omitzero"`
	SensorRange   float64   `json:"sensorRange,omitzero" about:"Metres."`
	Computer      bool      `json:"computer,omitzero" about:"It has files and runs Lua."`
	Run           string    `json:"run,omitzero" about:"The path of the one of scripts that starts when it is built."`
	ProducesWatts float64   `json:"producesWatts,omitzero"`
	ConsumesWatts float64   `json:"consumesWatts,omitzero"`
	StoresJoules  float64   `json:"storesJoules,omitzero"`
	Shows         []caption `json:"shows,omitzero" about:"Captions above it."`
}

// spelt is a design as world_create_design takes it.
type spelt struct {
	Name       string      `json:"name"`
	EntityType string      `json:"entityType"`
	Parts      []part      `json:"parts"`
	Includes   []include   `json:"includes,omitzero"`
	Materials  []drawing   `json:"materials,omitzero"`
	Scripts    []script    `json:"scripts,omitzero"`
	Capability *capability `json:"capability,omitzero"`
}

// unread is an argument that is published as a T, and passed on as it came.
type unread[T any] struct{ jsontext.Value }

func (*unread[T]) shape() *shape {
	s := shapeOf(reflect.TypeFor[T]())
	s.unread = true
	return s
}

// strays, as a field of a tool's arguments, takes those that are not published. They are passed on as they came, for
// the other reader to refuse beside all else that is wrong.
type strays map[string]jsontext.Value

func spell(d *design.Design) spelt {
	var origin components.Vec3
	s := spelt{Name: d.Name, EntityType: d.EntityType, Capability: capabilityOf(d)}
	for _, p := range d.Parts {
		told := part{
			ID: p.ID, Parent: p.Parent, Tag: p.Tag, Shape: &member[components.PrimitiveShape]{p.Shape},
			Material: &member[components.AssetMaterial]{p.Material},
			Position: vectorOf(p.Position, origin), Rotation: vectorOf(p.Rotation, origin),
			Scale:  vectorOf(p.Scale, components.Vec3{X: 1, Y: 1, Z: 1}),
			Colour: (*colour)(p.Colour), Surface: p.Surface, Draped: p.Draped,
		}
		for _, at := range p.Path {
			told.Path = append(told.Path, vector{at.X, at.Y, at.Z})
		}
		if !p.Solid {
			told.Solid = new(false)
		}
		s.Parts = append(s.Parts, told)
	}
	for _, i := range d.Includes {
		s.Includes = append(s.Includes,
			include{i.BlueprintID, vectorOf(i.Offset, origin), vectorOf(i.Rotation, origin), i.Tag})
	}
	for _, m := range d.Materials {
		s.Materials = append(s.Materials, drawing{m.ID, m.SVG})
	}
	for _, file := range d.Scripts {
		s.Scripts = append(s.Scripts, script(file))
	}
	return s
}

func orZero[T any](component *T) *T { return cmp.Or(component, new(T)) }

func capabilityOf(d *design.Design) *capability {
	set := &d.Components
	can := capability{
		Speed: orZero(set.Movement).SpeedMetersPerSecond, Wander: orZero(set.Movement).WanderRadiusMeters,
		Mass:  orZero(set.Physics).MassKilograms,
		Slots: orZero(set.Inventory).Slots, Verb: orZero(set.Interactable).Verb, Hint: orZero(set.Interactable).Hint,
		SensorRange: orZero(set.Sensor).RangeMeters, Computer: set.Computer != nil,
		ProducesWatts: orZero(set.EnergyProducer).Watts,
		ConsumesWatts: orZero(set.EnergyConsumer).Watts, StoresJoules: orZero(set.EnergyStorage).CapacityJoules,
	}
	if orZero(set.Script).AutoStart {
		can.Run = set.Script.ScriptPath
	}
	for _, stack := range orZero(set.Inventory).Stacks {
		can.Stock = append(can.Stock, stock{stack.Item, stack.Count})
	}
	for _, r := range d.Shows {
		can.Shows = append(can.Shows, caption{
			Kind: member[components.ReadoutKind]{r.Kind}, Source: member[components.ReadoutSource]{r.Source},
			Label: r.Label, Text: r.Text, Value: r.Value, Max: r.Max, Rate: r.RatePerSecond, Colour: (*colour)(r.Colour),
		})
	}
	if reflect.ValueOf(can).IsZero() {
		return nil
	}
	return &can
}
