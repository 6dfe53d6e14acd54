package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/geom"
)

const (
	// A doorway takes the shipped Door.
	doorWidthMeters, doorHeightMeters = 1.6, 2.4
	windowMeters, sillMeters          = 1.2, 0.9
	paneMeters, leafMeters            = 0.04, 0.1
)

// wall is an upright slab that runs along its frame's X.
type wall struct {
	like           Part
	frame          form.Frame
	yaw, thickness float64
	face           rect // along it, and up from its foot
	holes          []hole
}

// openings returns an entry's openings, for pierce or sink to read.
func (b *building) openings() (all []*object) {
	for i, value := range b.list("Openings", "openings", maxOpenings) {
		if opening, ok := b.object.object(value, fmt.Sprintf("%s: opening %d", b.where, i+1), "it"); ok {
			all = append(all, opening)
		}
	}
	return all
}

// pierce reads an opening of a wall, which may be at several places along it.
func (b *building) pierce(w *wall, o *object) {
	defer o.finish()
	h := hole{kind: o.choice("Kind", "", "door", "window", "hole"), where: o.where}
	width, height, sill, least := windowMeters, windowMeters, sillMeters, rect{{high: 0.1}, {high: 0.1}}
	if h.kind == "door" {
		width, height, sill = doorWidthMeters, min(doorHeightMeters, w.face[1].high), 0
		least[0].high, least[1].high = 2*geom.WalkerRadius+0.1, geom.Headroom
		h.hasLeaf = o.flag("Leaf", false)
	} else if !o.has("Kind") {
		o.refuse("it needs a %s: door, window or hole", o.spell("Kind"))
	}
	width, height = o.size("Width", width, least[0].high), o.size("Height", height, least[1].high)
	sill = o.size("Sill", sill, 0)
	for _, middle := range w.places(o) {
		h.rect = rect{{middle - width/2, middle + width/2}, {sill, sill + height}}
		switch room := (rect{w.face[0].grown(sliverMeters), w.face[1].grown(sliverMeters)}); {
		case !room[0].holds(h.rect[0]):
			o.refuse("it is %v m wide about %s, and the wall runs only from %s to %s", width, w.at(middle),
				w.at(w.face[0].low), w.at(w.face[0].high))
		case !room[1].holds(h.rect[1]):
			o.refuse("its top is %v m up, and the wall is %v m high", components.Round(sill+height),
				components.Round(w.face[1].high))
		default:
			w.holes = addHole(o, w.holes, h, w.face)
		}
	}
}

// runsAlongX reports whether a wall is nearer to X than to Z.
func (w *wall) runsAlongX() bool { return math.Abs(w.frame.X.X) >= math.Abs(w.frame.X.Z) }

// at words a place along the wall.
func (w *wall) at(along float64) string {
	place := w.frame.Place(components.Vec3{X: along}).Rounded()
	if w.runsAlongX() {
		return fmt.Sprint("x ", place.X)
	}
	return fmt.Sprint("z ", place.Z)
}

// places returns how far along a wall the middles of an opening are. They are given as x or z, in the entry's own
// coordinates, so it does not matter from which end the wall was drawn.
func (w *wall) places(o *object) (along []float64) {
	for _, axis := range []struct {
		field, other  string
		start, stride float64
	}{{"X", "Z", w.frame.At.X, w.frame.X.X}, {"Z", "X", w.frame.At.Z, w.frame.X.Z}} {
		figures := o.numbers(axis.field, maxOpenings)
		if len(figures) > 0 && (math.Abs(axis.stride) < 0.1 || along != nil) {
			o.refuse("give its middle as %s alone on this wall, and not as %s", o.spell(axis.other), o.spell(axis.field))
			continue
		}
		for _, figure := range figures {
			along = append(along, (figure-axis.start)/axis.stride)
		}
	}
	if !o.has("X") && !o.has("Z") {
		return []float64{(w.face[0].low + w.face[0].high) / 2}
	}
	return along
}

// sink reads an opening of a floor, which is kept to the part of it that nothing stands on.
func (b *building) sink(wells []hole, o *object, whole, open rect) []hole {
	defer o.finish()
	o.choice("Kind", "", "hole", "stairwell")
	faults := len(o.unforgiven)
	box := form.Around(o.ends())
	h := hole{rect: rect{{box.Min.X, box.Max.X}, {box.Min.Z, box.Max.Z}}, where: o.where}
	switch {
	case len(o.unforgiven) > faults:
	case !whole[0].grown(sliverMeters).holds(h.rect[0]) || !whole[1].grown(sliverMeters).holds(h.rect[1]):
		o.refuse("it reaches past the floor, which has x from %v to %v and z from %v to %v", whole[0].low, whole[0].high,
			whole[1].low, whole[1].high)
	default:
		return addHole(o, wells, h, open)
	}
	return wells
}

// addHole fits a hole to a face, leaving no sliver at an edge or beside another hole.
func addHole(o *object, holes []hole, h hole, face rect) []hole {
	for axis := range h.rect {
		s := &h.rect[axis]
		if s.low < face[axis].low+sliverMeters {
			s.low = face[axis].low
		}
		if s.high > face[axis].high-sliverMeters {
			s.high = face[axis].high
		}
	}
	clash := slices.IndexFunc(holes, func(other hole) bool {
		return other.rect[0].grown(sliverMeters).meets(h.rect[0]) && other.rect[1].grown(sliverMeters).meets(h.rect[1])
	})
	switch {
	case min(h.rect[0].size(), h.rect[1].size()) < sliverMeters:
		o.refuse("it must be at least %v m each way", sliverMeters)
	case clash >= 0:
		o.refuse("it overlaps %s, or is within %v m of it", holes[clash].where, sliverMeters)
	case len(holes) == maxOpenings.count():
		o.refuse("the openings of one wall or floor are over %v", maxOpenings)
	default:
		return append(holes, h)
	}
	return holes
}

// raise makes the parts of a wall: what is left round its holes, and then what is in them.
func (b *building) raise(w *wall) {
	add := func(p Part, r rect, thickness float64) {
		b.add(p, w.frame.At, w.yaw, boxOf(r[0], r[1], span{-thickness / 2, thickness / 2}))
	}
	pieces := around(w.face, w.holes)
	if len(pieces) == 0 {
		b.refuse("its openings leave nothing of it")
	}
	for i, r := range pieces {
		p := nth(w.like, i+1)
		if slices.ContainsFunc(w.holes, func(h hole) bool {
			return h.kind == "door" && h.rect[0] == r[0] && h.rect[1].high == r[1].low
		}) {
			p.Tag = cmp.Or(p.Tag, Lintel)
		}
		add(p, r, w.thickness)
	}
	counts := map[string]int{}
	fill := func(h hole, name string, material components.AssetMaterial, thickness float64) {
		if counts[name]++; counts[name] > 1 {
			name += "_" + strconv.Itoa(counts[name])
		}
		fitting := b.fitting(w.like.ID+joint+name, material)
		if h.hasLeaf {
			fitting.Tag = leafTag // its copies' ids end otherwise
		}
		add(fitting, h.rect, min(thickness, w.thickness/2))
	}
	for _, h := range w.holes {
		if h.kind == "window" {
			fill(h, paneFitting, components.MaterialGlass, paneMeters)
		} else if h.hasLeaf {
			fill(h, doorFitting, components.MaterialDarkWood, leafMeters)
		}
	}
}
