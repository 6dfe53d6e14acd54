package earthwork

import "math"

// unbounded is beyond any height, and far from overflowing.
const unbounded = 1 << 29

// slopes is how many millimetres each point of a plan may differ from the next along X, and from the next along Z.
type slopes struct {
	width        int
	across, down []int32
}

func (p *Plan) slopes() slopes {
	s := slopes{p.width, make([]int32, p.Points()), make([]int32, p.Points())}
	for i := range p.present {
		s.across[i], s.down[i] = p.steepest(i, 1, p.width), p.steepest(i, p.width, 1)
	}
	return s
}

// steepest returns the limit of the edge from a point to the one that is some way along. It is a bank's, or the natural
// one if that is steeper. Beside a natural edge that is steeper than a bank, it is what leaves their triangle walkable.
func (p *Plan) steepest(i, along, aside int) int32 {
	rise := func(heights []int32, from, by int) float64 {
		if from < 0 || from+by >= len(heights) {
			return 0
		}
		return math.Abs(float64(heights[from+by] - heights[from]))
	}
	run := p.step * 1000
	limit := bankSlope * run
	for _, other := range []float64{rise(p.natural, i+along, aside), rise(p.natural, i-aside, aside)} {
		if other <= run {
			limit = min(limit, math.Sqrt(run*run-other*other))
		}
	}
	return int32(max(limit, rise(p.natural, i, along), rise(p.present, i, along)))
}

// under lowers some heights, in place, to the highest surface under them that keeps to the slopes.
func (s slopes) under(heights []int32) []int32 {
	for lowered := true; lowered; {
		lowered = false
		lower := func(i, from int, by int32) {
			if heights[from]+by < heights[i] {
				heights[i], lowered = heights[from]+by, true
			}
		}
		for i := range heights {
			back := len(heights) - 1 - i
			if i%s.width > 0 {
				lower(i, i-1, s.across[i-1])
				lower(back, back+1, s.across[back])
			}
			if i >= s.width {
				lower(i, i-s.width, s.down[i-s.width])
				lower(back, back+s.width, s.down[back])
			}
		}
	}
	return heights
}

// over raises some heights, in place, to the lowest surface over them that keeps to the slopes.
func (s slopes) over(heights []int32) []int32 { return negated(s.under(negated(heights))) }

func negated(heights []int32) []int32 {
	for i := range heights {
		heights[i] = -heights[i]
	}
	return heights
}
