package geom

import "time"

// The ground counts its work in units of one test of a rectangle, so that what it costs can be limited and charged
// without a clock, and comes out the same on every machine.
const workTime = 5 * time.Nanosecond

// What each step costs. The first group alone decides where a sweep ends; the second is for filling caches.
const (
	sweepStartWork = 30
	obstacleWork   = 4 // on the line, and so turned into its own frame
	contactWork    = 8
	lazyPartWork   = 3
	lazySolidWork  = 40 // far less than making it, so that the limits below also bound a sweep that finds nothing cached
	sampleWork     = 6
	clearCellWork  = 6

	listPartWork  = 250
	openPartWork  = 50
	makeSolidWork = 800
	makePlaneWork = 80
	fillTileWork  = 30_000
	plantWork     = 1000
	fileWork      = 10 // an obstacle, in one cell
)

const (
	// maxCellWork is the most that is spent on finding a whole cell's solids at once. Beyond it, a sweep goes a sample
	// at a time.
	maxCellWork = 8000
	// maxSweepWork is the work after which a sweep is cut short.
	maxSweepWork = 16_000
	// MaxPlaceWork is the most that is spent on one sample. A place that needs more is dense, and counts as solid.
	MaxPlaceWork = 24_000
)

// Work returns about how long all that the ground has done so far should have taken.
func (g *Ground) Work() time.Duration { return time.Duration(g.work) * workTime }
