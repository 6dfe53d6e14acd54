package bench

import (
	"slices"
	"time"
)

// yardstickEntities is the length of the yardstick's slices.
const yardstickEntities = 100_000

type yardstickVector struct{ X, Y, Z float64 }

// yardstickLoop is the yardstick: pos += vel over two slices. Targets are ratios to it,
// because times on a shared machine wander and ratios within one run do not.
//
// It is never inlined, so that every caller times the same machine code.
//
//go:noinline
func yardstickLoop(positions, velocities []yardstickVector) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		p, v := &positions[i], &velocities[i]
		p.X += v.X
		p.Y += v.Y
		p.Z += v.Z
	}
}

// yardstickSlices returns the arguments of the yardstick over n entities. Both are written
// to, since untouched memory is one shared page that never leaves the cache.
func yardstickSlices(n int) (positions, velocities []yardstickVector) {
	return slices.Repeat([]yardstickVector{{1, 2, 3}}, n), slices.Repeat([]yardstickVector{{1, 2, 3}}, n)
}

// yardstickDuration returns the median time of the yardstick over 100,000 entities, as the machine is now.
func yardstickDuration() time.Duration {
	positions, velocities := yardstickSlices(yardstickEntities)
	return interleavedMedians(301, func() { yardstickLoop(positions, velocities) })[0]
}

// interleavedMedians times each job in turn, rounds times over, so that all of
// them meet the same noise. It returns the median of each.
func interleavedMedians(rounds int, jobs ...func()) []time.Duration {
	samples := make([][]time.Duration, len(jobs))
	for range rounds {
		for i, job := range jobs {
			start := time.Now()
			job()
			samples[i] = append(samples[i], time.Since(start))
		}
	}
	medians := make([]time.Duration, len(jobs))
	for i, times := range samples {
		slices.Sort(times)
		medians[i] = times[rounds/2]
	}
	return medians
}
