package review

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// Reach is how much of a floor can be walked to from the ground outside.
type Reach string

// The answers. Unknown is for a design that is too intricate to walk through in the time that a review has.
const (
	ReachAll     Reach = "all"
	ReachPart    Reach = "part"
	ReachNone    Reach = "none"
	ReachUnknown Reach = "unknown"
)

const (
	// maxFloors bounds the floors that are listed.
	maxFloors = 16
	// leastPlaces is how many points of the lattice a floor has room to stand at. The tops of walls have few or none.
	leastPlaces = 8
	// nookShare is how much of a floor may be shut off, as behind a counter, while it counts as reached.
	nookShare = 0.1
)

// Floor is a level that is meant to be stood on, as the socket spells it.
type Floor struct {
	Y     float64 // of its top
	Part  string  // the largest
	Reach Reach
	Doors []string `json:",omitempty"` // the shut leaves that were taken to open, if it needs any
	Why   string   `json:",omitzero"`  // what keeps a walker from the rest
}

// CamelFloor is a Floor as every other door spells it.
type CamelFloor struct {
	Y     float64  `json:"y"`
	Part  string   `json:"part"`
	Reach Reach    `json:"reach"`
	Doors []string `json:"doors,omitempty"`
	Why   string   `json:"why,omitzero"`
}

// Floors is a design's floors, from the lowest up.
type Floors []Floor

// Camel respells floors.
func (floors Floors) Camel() []CamelFloor {
	respelt := make([]CamelFloor, len(floors))
	for i, f := range floors {
		respelt[i] = CamelFloor(f)
	}
	return respelt
}

// String words floors in one line, which is empty if there are none. Only the lowest that is cut off says why.
func (floors Floors) String() string {
	var verdicts []string
	var heights []string
	explained := false
	for i, f := range floors {
		heights = append(heights, fmt.Sprint(f.Y))
		if next := i + 1; next < len(floors) && floors[next].Reach == f.Reach && slices.Equal(floors[next].Doors, f.Doors) &&
			(f.Why == "" || explained) {
			continue
		}
		verdict := "y " + strings.Join(heights, ", ") + map[Reach]string{
			ReachAll: " can be walked to", ReachPart: " can be walked to only in part", ReachNone: " cannot be walked to",
			ReachUnknown: " could not be judged in the time that a review has",
		}[f.Reach]
		if len(f.Doors) > 0 {
			verdict += " with " + listed(f.Doors, components.Quote) + " open"
		}
		if f.Why != "" && !explained {
			verdict, explained = verdict+" ("+f.Why+")", true
		}
		verdicts, heights = append(verdicts, verdict), nil
	}
	if verdicts == nil {
		return ""
	}
	return "Floors: " + strings.Join(verdicts, "; ") + "."
}

// walkFloors judges each broad surface that has room to stand on, and notes on it whether it is reached.
func (in *inspection) walkFloors() (floors Floors) {
	broad := slices.DeleteFunc(slices.Clone(in.surfaces), func(s *surface) bool { return !s.isBroad() })
	if len(broad) == 0 || in.isCharacter() {
		return nil
	}
	w := in.newWalk()
	w.spread()
	room, shut := make([][]place, len(broad)), make([]int, len(broad))
	missing := func(i int) []place {
		return slices.DeleteFunc(slices.Clone(room[i]), func(p place) bool { return w.has(p) })
	}
	for i, s := range broad {
		room[i] = w.on(s)
		shut[i] = len(missing(i))
	}
	doors := in.doors()
	if slices.Max(shut) > 0 && len(doors) > 0 {
		w.open(doors)
	}
	for i, s := range broad {
		left, nook := missing(i), int(nookShare*float64(len(room[i])))
		s.reached = len(left) < len(room[i])
		f := Floor{Y: components.Round(s.y()), Part: s.tops[0].part.Part.ID, Reach: ReachAll}
		switch {
		case s.isFurniture(), !s.reached && s.tops[0].part.isCalled("roof", "ceiling"), len(floors) == maxFloors:
			continue
		case w.exhausted():
			f.Reach = ReachUnknown
		case len(room[i]) < leastPlaces:
			continue
		case !s.reached:
			f.Reach, f.Why = ReachNone, w.why(left)
		case len(left) > nook:
			f.Reach, f.Why = ReachPart, w.why(left)
		}
		if f.Why != "" && len(in.design.Includes) > 0 {
			f.Why += "; what the design includes is not counted"
		}
		if len(left) < shut[i] && shut[i] > nook {
			for _, door := range doors {
				f.Doors = append(f.Doors, door.Part.ID)
			}
		}
		floors = append(floors, f)
	}
	return floors
}

// isCalled reports whether one of some words is in a part's id or tag.
func (p *part) isCalled(words ...string) bool {
	own := strings.FieldsFunc(strings.ToLower(p.Part.ID+" "+p.Part.Tag), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(own, func(word string) bool { return slices.Contains(words, word) })
}

// doors returns the solid parts that a script could take out of the way: those that stand upright, and are called a
// door or a leaf or have their id quoted in a script.
func (in *inspection) doors() (doors []*part) {
	quoted := map[string]bool{}
	for _, script := range in.design.Scripts {
		for text := range strings.FieldsFuncSeq(script.Source, func(r rune) bool { return r == '"' || r == '\'' }) {
			quoted[text] = true
		}
	}
	for i := range in.parts {
		p := &in.parts[i]
		if size := p.Bounds.Size(); p.Part.Solid && size.Y > geom.StepHeight && size.Y > min(size.X, size.Z) &&
			(quoted[p.Part.ID] || p.Part.IsLeaf()) {
			doors = append(doors, p)
		}
	}
	return doors
}

// why says where a walker gets nearest to some places, and what is in the way there.
func (w *walk) why(missed []place) string {
	var middle vec
	for _, p := range missed {
		middle = middle.Add(w.at(p).Times(1 / float64(len(missed))))
	}
	overhead := func(p place) bool { return p.stoppedBy != nil && p.stoppedBy.Bounds.Min.Y > p.y+geom.StepHeight }
	// Height counts most, since that is what is hard to gain. Where something overhead stops a walker, a way was meant.
	const heightWeight, overheadMeters = 20, 8
	nearest, least := w.places[0], math.Inf(1)
	for _, p := range w.places {
		apart := w.at(p).Sub(middle)
		meters := math.Hypot(apart.X, apart.Z) + heightWeight*max(0, math.Abs(apart.Y)-geom.StepHeight)
		if overhead(p) && p.stoppedBy.Bounds.Min.Y < p.y+geom.Headroom+2*geom.StepHeight {
			meters -= overheadMeters
		}
		if meters < least {
			nearest, least = p, meters
		}
	}
	at := w.at(nearest).Rounded()
	where := fmt.Sprintf("a walker gets to [%v, %v, %v]", at.X, at.Y, at.Z)
	switch rise := components.Round(middle.Y - at.Y); {
	case overhead(nearest):
		return fmt.Sprintf("%s, where %v is too low overhead", where, nearest.stoppedBy)
	case math.Abs(rise) > geom.StepHeight+slack:
		return fmt.Sprintf("%s, and no steps of up to %v m cover the last %v m", where, geom.StepHeight, math.Abs(rise))
	case nearest.stoppedBy != nil:
		return fmt.Sprintf("%s, where %v is in the way", where, nearest.stoppedBy)
	}
	return where + ", and no further"
}
