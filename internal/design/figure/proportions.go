// Package figure makes a person out of parts, from six proportions, and names the tags that an animator looks for.
// Whatever it is asked for, the figure stands on the origin, faces +Z and holds together.
package figure

import "math"

// Proportions describe a figure. Each ratio is a share of its height.
type Proportions struct {
	HeightMeters  float64
	HeadRatio     float64
	ShoulderRatio float64
	HipRatio      float64
	LegRatio      float64
	ArmRatio      float64
}

// Default returns an ordinary adult.
func Default() Proportions { return Proportions{1.75, 0.13, 0.25, 0.19, 0.47, 0.42} }

// Clamped brings each proportion to the nearest that can stand up. One that is not a number takes its default.
func (p Proportions) Clamped() Proportions {
	clamp := func(value, fallback, least, most float64) float64 {
		if math.IsNaN(value) {
			return fallback
		}
		return min(max(value, least), most)
	}
	d := Default()
	return Proportions{
		HeightMeters:  clamp(p.HeightMeters, d.HeightMeters, 1.2, 1.9),
		HeadRatio:     clamp(p.HeadRatio, d.HeadRatio, 0.10, 0.22),
		ShoulderRatio: clamp(p.ShoulderRatio, d.ShoulderRatio, 0.18, 0.34),
		HipRatio:      clamp(p.HipRatio, d.HipRatio, 0.14, 0.28),
		LegRatio:      clamp(p.LegRatio, d.LegRatio, 0.38, 0.54),
		ArmRatio:      clamp(p.ArmRatio, d.ArmRatio, 0.34, 0.50),
	}
}
