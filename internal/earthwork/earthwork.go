// Package earthwork works out how ground moves when it is shaped. It is told what must stay, and touches no world.
//
// Whatever could be walked on as the seed made it can still be walked on after any shaping: no edge of the mesh gets
// steeper than a bank, and no ground sinks out of wading depth. So no pit, wall or moat can shut anybody in.
package earthwork

import (
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

// MaxMeters is how far ground may be from its natural height.
const MaxMeters = 12

const (
	// lowestMm is as far down as ground may be dug.
	lowestMm = -geom.WadeDepth*1000 + 50
	// bankSlope is the most that a bank rises in a metre along an axis. Along both at once, that is just under 45 degrees.
	bankSlope = 0.7
)

// Plan is a rectangle of the mesh, X fastest, with what is asked of it and what holds it. Its border stays as it is.
// Heights are in millimetres.
type Plan struct {
	corner           terrain.Point
	width            int
	step             float64 // in metres
	natural, present []int32
	low, high        []int32 // between which each point must stay; present always is
	wanted           map[int]int32
}

// New starts a plan for the points within an area.
func New(t *terrain.Terrain, area geom.Rect) *Plan {
	step := t.StepMeters()
	first := func(meters float64) int64 { return int64(math.Ceil(meters/step)) - 1 }
	last := func(meters float64) int64 { return int64(math.Floor(meters/step)) + 1 }
	p := &Plan{corner: terrain.Point{Column: first(area.MinX), Row: first(area.MinZ)}, step: step, wanted: map[int]int32{}}
	p.width = int(last(area.MaxX)-p.corner.Column) + 1
	count := p.width * (int(last(area.MaxZ)-p.corner.Row) + 1)
	for _, list := range []*[]int32{&p.natural, &p.present, &p.low, &p.high} {
		*list = make([]int32, count)
	}
	for i := range count {
		natural := t.NaturalMm(p.point(i))
		p.natural[i], p.present[i] = natural, natural+t.LiftMm(p.point(i))
		p.low[i], p.high[i] = max(natural-MaxMeters*1000, min(natural, lowestMm)), natural+MaxMeters*1000
		if column := i % p.width; column == 0 || column == p.width-1 || i < p.width || i >= count-p.width {
			p.keep(i, p.present[i])
		}
	}
	return p
}

// Points returns the size of the plan.
func (p *Plan) Points() int { return len(p.present) }

func (p *Plan) point(i int) terrain.Point {
	return terrain.Point{Column: p.corner.Column + int64(i%p.width), Row: p.corner.Row + int64(i/p.width)}
}

func (p *Plan) index(at terrain.Point) int {
	return int(at.Row-p.corner.Row)*p.width + int(at.Column-p.corner.Column)
}

func (p *Plan) place(i int) components.Vec3 {
	at := p.point(i)
	return components.Vec3{X: float64(at.Column) * p.step, Z: float64(at.Row) * p.step}
}

// keep lets a point move only towards a height.
func (p *Plan) keep(i int, towards int32) {
	p.low[i], p.high[i] = max(p.low[i], min(p.present[i], towards)), min(p.high[i], max(p.present[i], towards))
}

// Confine keeps every point that is not allowed to move.
func (p *Plan) Confine(allowed func(terrain.Point) bool) {
	for i, height := range p.present {
		if !allowed(p.point(i)) {
			p.keep(i, height)
		}
	}
}

// ConfineToChunks keeps every point that would move any ground of a chunk that is not allowed.
func (p *Plan) ConfineToChunks(allowed func(components.Chunk) bool) {
	p.Confine(func(at terrain.Point) bool {
		for corner := range int64(4) {
			if !allowed(terrain.Point{Column: at.Column - corner&1, Row: at.Row - corner>>1}.Chunk()) {
				return false
			}
		}
		return true
	})
}

// Support lets the ground under a built thing move only towards the height at which that stands, so that it is neither
// buried nor undermined. Under one that follows the ground, none moves. It returns how many points it looked at.
func (p *Plan) Support(box *geom.Box, draped bool) (points int) {
	area, own := box.Footprint().Grown(p.step-0.001), geom.Between(box.Min, box.Max).Grown(p.step*math.Sqrt2)
	far := p.point(p.Points() - 1)
	for row := max(p.corner.Row, int64(math.Ceil(area.MinZ/p.step))); row <= far.Row; row++ {
		if float64(row)*p.step > area.MaxZ {
			break
		}
		from, to := max(p.corner.Column, int64(math.Ceil(area.MinX/p.step))), int64(math.Floor(area.MaxX/p.step))
		for column := from; column <= min(to, far.Column); column++ {
			i := p.index(terrain.Point{Column: column, Row: row})
			points++
			if at := box.ToLocal(p.place(i)); own.Holds(at.X, at.Z) && draped {
				p.keep(i, p.present[i])
			} else if own.Holds(at.X, at.Z) {
				p.keep(i, millimetres(box.At.Y))
			}
		}
	}
	return points
}

func millimetres(meters float64) int32 { return int32(math.Round(meters * 1000)) }

// Ask wants a mode's height for every point of the squares that a circle touches. For Level, meters is the height
// above the sea; for Raise and Lower it is how far.
func (p *Plan) Ask(mode components.TerrainMode, middle components.Vec3, radiusMeters, meters float64) {
	for i := p.width + 1; i < p.Points()-p.width-1; i++ {
		away := p.place(i).Sub(middle)
		if math.Hypot(max(math.Abs(away.X)-p.step, 0), max(math.Abs(away.Z)-p.step, 0)) >= radiusMeters {
			continue
		}
		switch mode {
		case components.TerrainLevel:
			p.wanted[i] = millimetres(meters)
		case components.TerrainRaise:
			p.wanted[i] = p.present[i] + millimetres(meters)
		case components.TerrainLower:
			p.wanted[i] = p.present[i] - millimetres(meters)
		case components.TerrainSmooth:
			p.wanted[i] = p.meanAbout(i)
		case components.TerrainRestore:
			p.wanted[i] = p.natural[i]
		}
	}
}

func (p *Plan) meanAbout(i int) int32 {
	var sum float64
	for near := range 9 {
		sum += float64(p.present[i+(near/3-1)*p.width+near%3-1])
	}
	return int32(math.Round(sum / 9))
}

// AskBack wants an earlier change, which lies within the plan, taken back. No other point may move.
func (p *Plan) AskBack(earlier *terrain.Change) {
	for at, rise := range earlier.Moved() {
		p.wanted[p.index(at)] = p.present[p.index(at)] - rise
	}
	p.Confine(func(at terrain.Point) bool {
		_, moved := p.wanted[p.index(at)]
		return moved
	})
}

// Solve returns the change that comes nearest to what is wanted, with banks about it, or nil if nothing would move.
// It also counts the points that are held short of that.
//
// The least, the greatest and so the median of surfaces that keep to the slopes also keep to them. The result is the
// median of the present ground and of the lowest and highest that meet what is wanted, cut to the bounds.
func (p *Plan) Solve() (change *terrain.Change, held int) {
	slopes := p.slopes()
	low, high := slopes.over(slices.Clone(p.low)), slopes.under(slices.Clone(p.high))
	floor, ceiling := slices.Repeat([]int32{-unbounded}, p.Points()), slices.Repeat([]int32{unbounded}, p.Points())
	for i, wanted := range p.wanted {
		floor[i] = min(max(wanted, low[i]), high[i])
		if ceiling[i] = floor[i]; floor[i] != wanted {
			held++
		}
	}
	floor, ceiling = slopes.over(floor), slopes.under(ceiling)
	rises := make([]int32, p.Points())
	for i, present := range p.present {
		median := min(max(present, min(floor[i], ceiling[i])), max(floor[i], ceiling[i]))
		rises[i] = min(max(median, low[i]), high[i]) - present
	}
	return p.crop(rises), held
}

// crop returns the least rectangle that holds every point that moves.
func (p *Plan) crop(rises []int32) *terrain.Change {
	left, right, top, bottom := p.width, -1, len(rises), -1
	for i, rise := range rises {
		if column, row := i%p.width, i/p.width; rise != 0 {
			left, right, top, bottom = min(left, column), max(right, column), min(top, row), row
		}
	}
	if right < 0 {
		return nil
	}
	change := &terrain.Change{Corner: p.point(top*p.width + left), Width: right - left + 1}
	for row := top; row <= bottom; row++ {
		change.RisesMm = append(change.RisesMm, rises[row*p.width+left:][:change.Width]...)
	}
	return change
}

// After returns where each point that a change moves would be.
func (p *Plan) After(change *terrain.Change) (places []components.Vec3) {
	for at, rise := range change.Moved() {
		place := p.place(p.index(at))
		place.Y = float64(p.present[p.index(at)]+rise) / 1000
		places = append(places, place.Rounded())
	}
	return places
}
