package design

import (
	"cmp"
	"math"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

// Piece is one of the things that building a design makes.
type Piece struct {
	Design     *Design
	Offset     components.Vec3 // in the root's frame
	YawDegrees float64         // from the root's, from 0 up to 360
	Tag        string          // its include's, or else the nearest one above it
}

// Pieces flattens a design and all that it includes, root first. It is empty if there is no such design.
func (c *Catalogue) Pieces(id components.BlueprintID) []Piece {
	d, ok := c.Get(id)
	if !ok {
		return nil
	}
	return c.PiecesOf(d)
}

// PiecesOf is Pieces for a design that need not be in the catalogue, such as a draft's.
func (c *Catalogue) PiecesOf(d *Design) []Piece { return c.flatten(d).pieces }

// flattening stops at MaxEntitiesPerSpawn and MaxIncludeDepth, so no nest of includes can make it long.
type flattening struct {
	pieces           []Piece
	tooMany, tooDeep bool
}

func (c *Catalogue) flatten(root *Design) (f flattening) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	var visit func(piece Piece, depth int)
	visit = func(piece Piece, depth int) {
		f.pieces = append(f.pieces, piece)
		pose := geom.NewPose(piece.Offset, piece.YawDegrees)
		for _, include := range piece.Design.Includes {
			switch d, exists := c.byID[include.BlueprintID]; {
			case !exists:
			case depth == maxIncludeDepth.count():
				f.tooDeep = true
			case len(f.pieces) == maxPieces.count():
				f.tooMany = true
			default:
				yaw := math.Mod(piece.YawDegrees+math.Mod(include.Rotation.Y, 360)+360, 360)
				visit(Piece{d, pose.ToWorld(include.Offset).Rounded(), yaw, cmp.Or(include.Tag, piece.Tag)}, depth+1)
			}
		}
	}
	visit(Piece{Design: root}, 0)
	return f
}

func (c *Catalogue) checkIncludes(d *Design) (problems Problems) {
	for i, include := range d.Includes {
		if _, exists := c.Get(include.BlueprintID); !exists && !include.BlueprintID.IsZero() {
			problems.add("include "+strconv.Itoa(i+1), "there is no design with the id %v", include.BlueprintID)
		}
	}
	f := c.flatten(d)
	if f.tooDeep {
		problems.add("", "its includes nest deeper than %v", maxIncludeDepth)
	}
	if f.tooMany {
		problems.add("", "with all that it includes, building it would make more things than %v", maxPieces)
	}
	return problems
}
