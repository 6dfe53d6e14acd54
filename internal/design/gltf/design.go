package gltf

import "github.com/throng/throng/internal/design"

// DesignLimits are those of one design with all that it includes.
var DesignLimits = Limits{Name: "MaxExportBytes", MaxBytes: 32 << 20, MaxDrawings: 32}

// Design returns the file of a design's pieces, as [design.Catalogue.PiecesOf] gives them, on level ground. Its one
// error is that the file would be too large.
func Design(pieces []design.Piece) ([]byte, error) {
	f := New(DesignLimits)
	root := f.Thing(Thing{Design: pieces[0].Design})
	for _, piece := range pieces[1:] {
		t := Thing{Design: piece.Design, At: piece.Offset, YawDegrees: piece.YawDegrees}
		if piece.Offset.Y != 0 {
			t.Ground = func(_, _ float64) float64 { return 0 }
		}
		n := f.Thing(t)
		n.Tag = piece.Tag
		root.Children = append(root.Children, f.Node(n))
	}
	return f.Encode(f.Node(root))
}
