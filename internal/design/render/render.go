// Package render draws designs and landscapes in software: flat shading over a depth buffer, with smoothed edges. It
// needs no world, any goroutine may call it, and the work of one picture is bounded whatever is in it.
package render

import (
	"bytes"
	"image"
	"image/png"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// Edition changes whenever the same design would be drawn differently, so that no copy of the old picture is kept.
const Edition = 2

type vec = components.Vec3

// PNG draws a design's pieces, as [design.Catalogue.PiecesOf] gives them, on level ground.
func PNG(pieces []design.Piece, view View, size Size) []byte {
	return Options{}.PNG(pieces, view, size)
}

// PNG is [PNG] from another viewpoint, or with some of the design cut away. The options must have passed Check.
func (o Options) PNG(pieces []design.Piece, view View, size Size) []byte {
	picture, _ := o.draw(pieces, view, size)
	return Encode(picture)
}

// Encode returns a picture as a PNG.
func Encode(picture *image.RGBA) []byte {
	var file bytes.Buffer
	var encoder png.Encoder
	if picture.Rect.Dx() >= int(Full) { // where packing tightly would take as long as drawing
		encoder.CompressionLevel = png.BestSpeed
	}
	_ = encoder.Encode(&file, picture) // a buffer takes everything, and the picture is not empty
	return file.Bytes()
}

// maxWork bounds one picture, in samples filled or their like. It allows for 256 parts that each fill the picture.
// Past it, the smallest parts are left out.
const maxWork = 96 << 20

// draw returns the picture and the work that it took.
func (o Options) draw(pieces []design.Piece, view View, size Size) (*image.RGBA, int) {
	s := newScene(pieces, view, o)
	fine := 3 // samples along the side of a pixel
	if size >= Full {
		fine = 2
	}
	for fine > 1 && s.coverage()*float64(int(size)*int(size)*fine*fine) > maxWork/2 {
		fine--
	}
	p := newPainter(s, int(size)*fine)
	for i := 0; i < len(s.items) && p.work < maxWork; i++ {
		p.paint(&s.items[i])
	}
	p.outline(outlineSamples, 0)
	p.fadeUnderground()
	return p.shrink(fine), p.work
}
