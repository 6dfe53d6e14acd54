package wire

import "github.com/throng/throng/components"

// ShapeTerrain moves the ground of a circle. Height is above the sea for Level, and how far for Raise and Lower.
type ShapeTerrain struct {
	At           *Place
	RadiusMeters float64
	Mode         *components.TerrainMode
	Height       *float64 `json:",omitzero"`
	DryRun       bool     `json:",omitzero"`
}

// ActionName returns the action's name on the socket.
func (*ShapeTerrain) ActionName() string { return "shape_terrain" }

// Shaped is what came of shaping.
type Shaped struct {
	Points  int               // of the mesh, that moved
	Held    int               // of the circle's, that could not go as far as was asked
	Heights []components.Vec3 `json:",omitempty"` // in a dry run, where each of the Points would be
}

// Levelling is the Level that would make a building's site even.
type Levelling struct {
	At           Place
	RadiusMeters float64
	Height       float64
}

// TerrainUpdate is the new heights of a chunk in view, as a snapshot has them.
type TerrainUpdate struct {
	Chunk   components.Chunk
	Heights []float64
}

// MessageType returns the message's type on the socket.
func (*TerrainUpdate) MessageType() string { return "terrain_update" }
