package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/lettering"
)

// joint is what stands between an entry's id and the rest of the id of a part that it makes. It is all that is stored
// of the shorthand.
const joint = "--"

// Names reports whether an id is the part's own, or that of an entry which made it.
func (p *Part) Names(id string) bool { return p.ID == id || strings.HasPrefix(p.ID, id+joint) }

// Entry returns the id of the outermost entry that made the part, or its own if it was written out.
func (p *Part) Entry() string {
	id, _, _ := strings.Cut(p.ID, joint)
	return id
}

// Shorthands lists what an entry of a design's parts may have as its shape, beside the primitives.
func Shorthands() []string { return []string{"wall", "room", "floor", "stairs", "roof", "group"} }

// expansion reads the entries of a design's parts, and turns them into plain parts.
type expansion struct {
	design *Design // which takes the drawings of signs
	count  int     // of the parts so far
	full   bool    // MaxParts has been passed, and nothing more is read
	// spareDrawings is how many drawings may yet turn out to be unused.
	spareDrawings int
	lastText      string
	lastSet       *lettering.Text
}

// made is a part, and how a problem speaks of the entry that it came from. That is empty for one that was written out.
type made struct {
	Part
	entry string
}

// entries reads a list of entries. They are fitted to the parts that are there before, and take none of their ids.
func (x *expansion) entries(o *object, field string, before []made, depth int) []made {
	values, all := o.list(field, "parts", maxParts), slices.Clip(before)
	taken := map[string]bool{}
	for _, p := range before {
		taken[p.Entry()] = true
	}
	// An entry must know the ids of later ones, and a wall the corners that it makes with them.
	var walls []line
	for _, value := range values {
		ahead, _ := (&reader{spelling: o.spelling}).object(value, "", "")
		if taken[ahead.text("Id")] = true; shorthandOf(ahead) == "wall" {
			from, to := ahead.ends()
			walls = append(walls, line{from, to})
		}
	}
	within := ""
	if depth > 0 {
		within = o.where + ": "
	}
	for i, value := range values {
		entry, ok := o.object(value, fmt.Sprintf("%spart %d", within, i+1), "it")
		if !ok || x.full {
			continue
		}
		id := entry.text("Id")
		if id != "" {
			entry.where = within + partLabel(id)
		}
		for n := i + 1; id == ""; n += len(values) {
			free := strconv.Itoa(n)
			if depth == 0 {
				free = cmp.Or(shorthandOf(entry), "part") + "_" + free
			}
			if !taken[free] {
				id, taken[free] = free, true
			}
		}
		all = append(all, x.entry(entry, id, neighbours{all, walls}, depth)...)
		entry.finish()
	}
	return all[len(before):]
}

// shorthandOf returns an entry's shape, or nothing if that is not one of the shorthand.
func shorthandOf(o *object) string {
	shape, _ := o.values[o.spell("Shape")].(string)
	if shape = strings.ToLower(strings.TrimSpace(shape)); slices.Contains(Shorthands(), shape) {
		return shape
	}
	return ""
}

func (x *expansion) entry(o *object, id string, near neighbours, depth int) (parts []made) {
	counted, kind := x.count, shorthandOf(o)
	switch kind {
	case "":
		p := defaultPart()
		p.ID = id
		readPart(o, &p)
		x.letter(o, &p, true)
		parts = []made{{Part: p}}
	case "group":
		parts = x.group(o, id, depth)
	default:
		parts = readBuilding(o, kind, id, near)
	}
	copying := readCopying(o)
	// The count is known before any copy is made, so no nest of repeats can make the work large.
	total := len(parts) * copying.times()
	if x.count = counted + total; x.count > maxParts.count() && !x.full {
		o.refuse("it makes %d parts, and the design would then have %d, which is over %v", total, x.count, maxParts)
		x.full, o.unmade = true, true
	}
	if x.full {
		return nil
	}
	parts = copying.apply(id, parts)
	if kind == "" && depth == 0 && len(parts) == 1 {
		return parts
	}
	o.unmade = o.unmade || len(parts) == 0
	for i := range parts {
		parts[i].entry = cmp.Or(parts[i].entry, o.where)
	}
	return parts
}

// group reads parts that are placed, repeated and mirrored as one.
func (x *expansion) group(o *object, id string, depth int) []made {
	o.get("Shape")
	parent, at, turn := o.text("Parent"), o.offset("Position"), o.vector("Rotation", components.Vec3{})
	if turn.X != 0 || turn.Z != 0 {
		o.refuse("a group turns only about Y: to tilt it, give it a tilted parent")
	}
	if depth >= maxGroupDepth.count() {
		o.get("Parts")
		o.refuse("groups nest deeper than %v", maxGroupDepth)
		return nil
	}
	parts := x.entries(o, "Parts", nil, depth+1)
	if listed, _ := o.values[o.spell("Parts")].([]any); len(listed) == 0 {
		o.refuse("a group needs %s", o.spell("Parts"))
	}
	parts = renamed(parts, func(own string) string { return id + joint + own })
	for i := range parts {
		if p := &parts[i]; p.Parent == "" {
			p.carry(at, math.Mod(turn.Y, 360))
			p.Parent = parent
		}
	}
	return parts
}

// renamed returns copies of parts under other ids. One whose parent is among them hangs from that parent's copy.
func renamed(parts []made, name func(id string) string) []made {
	copies, among := slices.Clone(parts), idsOf(parts)
	for i := range copies {
		p := &copies[i]
		if p.ID = name(p.ID); among[p.Parent] {
			p.Parent = name(p.Parent)
		}
	}
	return copies
}

func idsOf(parts []made) map[string]bool {
	ids := make(map[string]bool, len(parts))
	for i := range parts {
		ids[parts[i].ID] = true
	}
	return ids
}

// settle makes some parts the design's, to the millimetre, and returns the entry that each came from.
func (x *expansion) settle(parts []made) (entries []string) {
	x.design.Parts, entries = make([]Part, len(parts)), make([]string, len(parts))
	for i, p := range parts {
		if p.entry != "" {
			p.Position, p.Rotation = p.Position.Rounded(), p.Rotation.Add(components.Vec3{}) // never a negative zero
		}
		x.design.Parts[i], entries[i] = p.Part, p.entry
	}
	return entries
}
