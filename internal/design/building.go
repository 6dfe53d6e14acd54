package design

import (
	"math"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/geom"
)

// What the shorthand takes when it is not told, in metres. A floor and a wall make a storey.
const (
	slabMeters        = 0.2
	storeyMeters      = 3
	stairsWidthMeters = 1.4
	eavesMeters       = 0.3
	roofSlope         = 0.6
	roofingMeters     = 0.15
	// A riser is well under a walker's step, so that one who cuts a corner can still climb it.
	riserMeters, leastTreadMeters = 0.3, 0.2
	thinnestMeters                = 0.02
)

// The last words in the ids of what an entry makes beside its body. They have looks of their own.
const (
	doorFitting  = "door"
	paneFitting  = "pane"
	floorFitting = "floor"
	gableFitting = "gable"
)

// building is a wall, a room, a floor, stairs or a roof that is being read.
type building struct {
	*object
	like     Part // its id, and all that its parts have in common
	from, to components.Vec3
	parts    []made
}

func readBuilding(o *object, kind, id string, near neighbours) []made {
	b, faults := &building{object: o, like: defaultPart()}, len(o.unforgiven)
	b.like.ID = id
	o.get("Shape")
	b.like.Material = map[string]components.AssetMaterial{
		"wall": components.MaterialPlaster, "room": components.MaterialPlaster, "floor": components.MaterialWood,
		"stairs": components.MaterialDarkWood, "roof": components.MaterialRoofTile,
	}[kind]
	b.like.Parent, b.like.Tag = o.text("Parent"), o.text("Tag")
	readLooks(o, &b.like)
	b.from, b.to = o.ends()
	if len(o.unforgiven) > faults { // its other fields are still asked for, but what follows from bad ends is not said
		b.object = &object{&reader{spelling: o.spelling}, o.where, o.values, o.asked}
		defer func() { o.asked = b.asked }()
	}
	switch kind {
	case "wall":
		b.wall(near)
	case "room":
		b.room()
	case "floor":
		b.floor()
	case "stairs":
		b.stairs()
	default:
		b.roof()
	}
	if len(o.unforgiven) > faults {
		return nil
	}
	return b.parts
}

// add makes a part that fills a box of a frame which is turned only about Y.
func (b *building) add(p Part, origin components.Vec3, yawDegrees float64, box form.Box) {
	size := box.Size()
	p.Position = box.Centre()
	p.Scale = components.Vec3{X: roundSide(size.X), Y: roundSide(size.Y), Z: roundSide(size.Z)}
	p.carry(origin, yawDegrees)
	b.parts = append(b.parts, made{Part: p})
}

// fitting returns a plain part of the entry, with a material of its own.
func (b *building) fitting(id string, material components.AssetMaterial) Part {
	return Part{ID: id, Parent: b.like.Parent, Material: material, Solid: b.like.Solid}
}

func nth(p Part, n int) Part {
	p.ID += joint + strconv.Itoa(n)
	return p
}

// height reads how far something rises from its foot. An end that is higher than the other says so too.
func (b *building) height(field string, fallback, least float64) float64 {
	rise := math.Abs(b.to.Y - b.from.Y)
	b.from.Y = min(b.from.Y, b.to.Y)
	b.to.Y = b.from.Y
	if rise == 0 {
		return b.size(field, fallback, least)
	}
	if given := b.size(field, rise, least); math.Abs(given-rise) > 0.001 {
		b.refuse("its ends differ by %v m in height, and its %s is %v m: give both ends the y of its foot",
			components.Round(rise), b.spell(field), given)
	}
	return rise
}

// run returns the length of the line from one end to the other on the ground plan, and the yaw that lays X along it.
func (b *building) run() (meters, yawDegrees float64) {
	line := b.to.Sub(b.from)
	return math.Hypot(line.X, line.Z), math.Round(math.Atan2(0-line.Z, line.X)*180/math.Pi*1e6) / 1e6
}

// plan returns the rectangle of which the ends are opposite corners.
func (b *building) plan(leastMeters float64) form.Box {
	box := form.Around(b.from, b.to)
	if size := box.Size(); min(size.X, size.Z) < leastMeters {
		b.refuse("%s and %s are opposite corners, and must be at least %v m apart along both x and z", b.spell("From"),
			b.spell("To"), components.Round(leastMeters))
	}
	return box
}

func (b *building) wall(near neighbours) {
	height := b.height("Height", storeyMeters-slabMeters, sliverMeters)
	thickness := b.size("Thickness", slabMeters, thinnestMeters)
	length, yaw := b.run()
	w := &wall{like: b.like, frame: form.NewFrame(b.from, components.Vec3{Y: yaw}), yaw: yaw, thickness: thickness}
	w.face = rect{{w.reach(near, 0, -1, height), w.reach(near, length, 1, height)}, {0, height}}
	openings := b.openings()
	if length < sliverMeters || w.face[0].size() < sliverMeters {
		b.refuse("%s and %s are its two ends, and are too near each other", b.spell("From"), b.spell("To"))
		return
	}
	for _, opening := range openings {
		b.pierce(w, opening)
	}
	b.raise(w)
}

// room is a floor with four walls standing on its edges.
func (b *building) room() {
	height := b.height("Height", storeyMeters, slabMeters+sliverMeters) - slabMeters
	thickness := b.size("Thickness", slabMeters, thinnestMeters)
	floor := b.fitting(b.like.ID+joint+floorFitting, member(b.object, "Floor", components.MaterialWood))
	box, openings := b.plan(2*thickness+sliverMeters), b.openings()
	outer := rect{{box.Min.X, box.Max.X}, {box.Min.Z, box.Max.Z}}
	inner := rect{outer[0].grown(-thickness), outer[1].grown(-thickness)}
	middle := rect{outer[0].grown(-thickness / 2), outer[1].grown(-thickness / 2)}
	side := func(name string, x, z, yaw float64, along span) *wall {
		like := b.like
		like.ID += joint + name
		frame := form.NewFrame(components.Vec3{X: x, Y: box.Min.Y + slabMeters, Z: z}, components.Vec3{Y: yaw})
		return &wall{like: like, frame: frame, yaw: yaw, thickness: thickness, face: rect{along, {0, height}}}
	}
	sides := []string{"front", "back", "left", "right"}
	walls := map[string]*wall{
		"front": side("front", 0, middle[1].high, 0, outer[0]), "back": side("back", 0, middle[1].low, 0, outer[0]),
		"left": side("left", middle[0].low, 0, -90, inner[1]), "right": side("right", middle[0].high, 0, -90, inner[1]),
	}
	var wells []hole
	for _, opening := range openings {
		if opening.has("From") || opening.has("To") {
			wells = b.sink(wells, opening, outer, inner)
		} else {
			b.pierce(walls[opening.choice("Side", sides[0], sides...)], opening)
		}
	}
	b.lay(floor, outer, wells, span{box.Min.Y, box.Min.Y + slabMeters})
	for _, name := range sides {
		b.raise(walls[name])
	}
}

func (b *building) floor() {
	thickness := b.height("Thickness", slabMeters, thinnestMeters)
	box := b.plan(sliverMeters)
	whole := rect{{box.Min.X, box.Max.X}, {box.Min.Z, box.Max.Z}}
	var wells []hole
	for _, opening := range b.openings() {
		wells = b.sink(wells, opening, whole, whole)
	}
	b.lay(b.like, whole, wells, span{box.Min.Y, box.Min.Y + thickness})
}

func (b *building) lay(like Part, whole rect, wells []hole, heights span) {
	pieces := around(whole, wells)
	if len(pieces) == 0 {
		b.refuse("its openings leave nothing of it")
	}
	for i, r := range pieces {
		b.add(nth(like, i+1), components.Vec3{}, 0, boxOf(r[0], heights, r[1]))
	}
}

func boxOf(x, y, z span) form.Box {
	return form.Box{
		Min: components.Vec3{X: x.low, Y: y.low, Z: z.low}, Max: components.Vec3{X: x.high, Y: y.high, Z: z.high},
	}
}

func (b *building) stairs() {
	width := b.size("Width", stairsWidthMeters, 2*geom.WalkerRadius+0.1)
	if b.to.Y < b.from.Y {
		b.from, b.to = b.to, b.from
	}
	rise := b.to.Y - b.from.Y
	length, yaw := b.run()
	steps := math.Ceil(rise/riserMeters - 1e-6)
	switch {
	case rise < sliverMeters:
		b.refuse("stairs go %s [x, y, z] at their foot %s [x, y, z] at their top, and these do not rise", b.spell("From"),
			b.spell("To"))
		return
	case steps > maxParts.Value:
		b.refuse("a rise of %v m takes %v steps, which is over %v", components.Round(rise), steps, maxParts)
		return
	case length < steps*leastTreadMeters-1e-6:
		b.refuse("it is too steep to climb: a rise of %v m needs its ends %v m apart on the ground plan, and they are %v m",
			components.Round(rise), components.Round(steps*leastTreadMeters), components.Round(length))
		return
	}
	if b.like.Tag == "" {
		b.like.Tag = "stairs"
	}
	for i := range int(steps) {
		low, high := float64(i)/steps, float64(i+1)/steps
		b.add(nth(b.like, i+1), b.from, yaw,
			boxOf(span{low * length, high * length}, span{0, high * rise}, span{-width / 2, width / 2}))
	}
}

// roof is one bent ribbon, on two wedges that are the gable ends and the ceiling. Nothing hangs below its foot.
func (b *building) roof() {
	eaves := b.size("Overhang", eavesMeters, 0)
	gable := b.fitting(b.like.ID+joint+gableFitting, member(b.object, "Gable", components.MaterialPlaster))
	box := b.plan(sliverMeters)
	length, width, yaw := box.Size().X, box.Size().Z, 0.0
	if ridge := b.choice("Ridge", "", "x", "z"); ridge == "z" || ridge == "" && width > length {
		length, width, yaw = width, length, 90
	}
	half := width/2 + eaves
	height := b.height("Height", half*roofSlope, sliverMeters)
	foot := box.Centre()
	foot.Y = box.Min.Y

	// The centre line is half the roofing's thickness off the wedges. A ribbon's mitre reaches at most twice as far.
	const off = roofingMeters / 2
	slope := math.Hypot(half, height)
	eave := components.Vec3{Y: off * half / slope, Z: half + off*height/slope}.Rounded()
	ridge := components.Vec3{Y: height + off*min(slope/half, 2)}.Rounded()
	roofing := nth(b.like, 1)
	roofing.Shape, roofing.Path = components.ShapeRibbon, []components.Vec3{{Y: eave.Y, Z: -eave.Z}, ridge, eave}
	roofing.Scale = components.Vec3{X: length + 2*eaves, Y: roofingMeters, Z: 1}.Rounded()
	roofing.carry(foot, yaw)
	b.parts = append(b.parts, made{Part: roofing})
	gable.Shape = components.ShapeWedge
	b.add(nth(gable, 1), foot, yaw, boxOf(span{-length / 2, length / 2}, span{0, height}, span{0, half}))
	// The other hangs from the first, so that rounding cannot part them at the ridge.
	other := b.parts[len(b.parts)-1]
	other.ID, other.Parent = nth(gable, 2).ID, other.ID
	other.Position, other.Rotation = components.Vec3{Z: -other.Scale.Z}, components.Vec3{Y: 180}
	b.parts = append(b.parts, other)
}
