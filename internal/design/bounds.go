package design

import (
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design/svg"
	"github.com/throng/throng/internal/sandbox"
)

// Limits are the bounds on a design that an operator sets.
type Limits struct {
	ChunkSizeMeters    int
	MaxScriptSizeBytes int
	MaxLuaMemoryBytes  int
}

// LimitsOf picks a design's limits out of a world's settings.
func LimitsOf(c *config.Config) Limits {
	return Limits{c.World.ChunkSizeMeters, c.Limits.MaxScriptSizeBytes, c.Limits.MaxLuaMemoryBytes}
}

// Bound is a named figure that a design is held to.
type Bound struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	About string  `json:"about"`
}

// String gives the bound as a refusal names it.
func (b Bound) String() string {
	return b.Name + " (" + strconv.FormatFloat(b.Value, 'f', -1, 64) + ")"
}

func (b Bound) count() int { return int(b.Value) }

var fixedBounds []Bound

func bound(name string, value float64, about string) Bound {
	fixedBounds = append(fixedBounds, Bound{name, value, about})
	return Bound{name, value, about}
}

var (
	maxParts        = bound("MaxParts", 256, "parts in a design")
	maxDepth        = bound("MaxDepth", 16, "parents above a part")
	maxPathPoints   = bound("MaxPathPoints", 64, "points in a ribbon's path")
	minPathStep     = bound("MinPathStepMeters", 0.01, "distance between neighbouring points of a path")
	maxDrapedSolids = bound("MaxDrapedSolids", 1024,
		"solid pieces in a design with a solid draped ribbon: one a part, one a stretch of path, eight a torus")
	maxHeight = bound("MaxHeightMeters", 1024, "how far above the origin a part may end up")
	maxBelow  = bound("MaxBelowMeters", 64, "how far below the origin a part may end up")
	_         = bound("MaxNameLength", components.MaxNameLength, "characters in a design's name")
	maxTag    = bound("MaxTagLength", components.MaxTagLength, "characters in a tag")

	maxGroupDepth = bound("MaxGroupDepth", 4, "groups within one another")
	maxOpenings   = bound("MaxOpenings", 32, "openings in a wall, a room or a floor")
	maxSignText   = bound("MaxSignTextLength", 48, "characters of lettering on a part")

	maxPatchedParts = bound("MaxPatchedParts", 512, "parts that the changes of one patch reach, in all")

	maxMaterials = bound("SvgMaterial.MaxPerDesign", 8, "drawings in a design")
	_            = bound("SvgMaterial.MaxBytes", svg.MaxBytes, "size of a drawing")
	_            = bound("SvgMaterial.MaxElements", svg.MaxElements, "elements in a drawing")
	_            = bound("SvgMaterial.MaxDepth", svg.MaxDepth, "nesting of a drawing's elements")
	_            = bound("SvgMaterial.MaxAttributeBytes", svg.MaxAttributeBytes, "size of an attribute's value")

	maxIncludes      = bound("MaxIncludes", 64, "designs that one design includes directly")
	maxIncludeDepth  = bound("MaxIncludeDepth", 4, "levels of includes under a design")
	maxPieces        = bound("MaxEntitiesPerSpawn", 256, "things that building one design makes, itself among them")
	maxIncludeOffset = bound("MaxIncludeOffsetMeters", 256, "distance of an include from the origin")

	maxScripts = bound("MaxScripts", 8, "scripts in a design")
	_          = bound("MaxSyntaxDepth", sandbox.MaxSyntaxDepth, "nesting of a script's statements and expressions")
	_          = bound("MaxFunctionConstants", sandbox.MaxFunctionConstants,
		"different names, numbers and strings in one function of a script")
	_ = bound("MaxPathLength", components.MaxPathLength, "characters in a script's path")
	_ = bound("MaxPathSegments", sandbox.MaxPathSegments, "names in a script's path")

	maxSpeed         = bound("MaxSpeedMetersPerSecond", 12, "speed")
	maxWander        = bound("MaxWanderRadiusMeters", 64, "how far from home a thing strolls")
	maxSlots         = bound("MaxSlots", 64, "slots in an inventory")
	maxStockItems    = bound("MaxStockItems", 16, "kinds of item that a thing starts with")
	maxStockCount    = bound("MaxStockCount", 1000, "how many of one item a thing starts with")
	maxDisk          = bound("MaxDiskBytes", 1<<20, "a computer's disk")
	maxSensorRange   = bound("MaxSensorRangeMeters", 64, "a sensor's range")
	maxMass          = bound("MaxMassKilograms", 100_000, "mass")
	minGravity       = bound("MinGravity", 0.1, "gravity, in m/s²")
	maxGravity       = bound("MaxGravity", 30, "gravity, in m/s²")
	maxWatts         = bound("MaxWatts", 10_000, "power made or drawn")
	maxJoules        = bound("MaxStoredJoules", 100e6, "a battery's capacity")
	maxVerb          = bound("MaxVerbLength", components.MaxVerbLength, "characters in a verb")
	maxHint          = bound("MaxHintLength", components.MaxHintLength, "characters in a hint")
	maxReadouts      = bound("MaxReadouts", components.MaxReadouts, "readouts that a thing shows")
	maxPartStates    = bound("MaxPartStates", components.MaxPartStates, "parts of one thing that scripts have changed")
	maxMotionDegrees = bound("MaxMotionDegrees", 3600, "how far a part's motion turns it in a period")
	minMotionPeriod  = bound("MinMotionPeriodSeconds", 0.05, "the period of a part's motion, at least")
	maxLabel         = bound("MaxReadoutLabelLength", 32, "characters in a readout's label")
	maxReadoutText   = bound("MaxReadoutTextLength", 96, "characters in a readout's text")

	maxBodySize = bound("MaxBodySizeMeters", 3, "each side of a design worn as a body")
	maxProblems = bound("MaxProblems", 2048, "problems listed in one refusal")
)

func (l Limits) maxSideways() Bound {
	return Bound{
		"MaxSidewaysMeters", float64(l.ChunkSizeMeters) / 2,
		"how far from the origin a part may end up along X or Z: half a chunk",
	}
}

func (l Limits) maxScriptSize() Bound {
	return Bound{"MaxScriptSizeBytes", float64(l.MaxScriptSizeBytes), "size of a script"}
}

func (l Limits) maxMemory() Bound {
	return Bound{"MaxLuaMemoryBytes", float64(l.MaxLuaMemoryBytes), "a computer's memory"}
}

// Bounds lists every figure that a design is held to in a world with these limits.
func Bounds(l Limits) []Bound {
	return append([]Bound{l.maxSideways(), l.maxScriptSize(), l.maxMemory()}, fixedBounds...)
}
