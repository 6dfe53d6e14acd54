package scene

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	textPixels, tagPixels, paddingPixels = 12, 16, 3
	// maxTagLetters is where a name is cut short.
	maxTagLetters = 24
)

var (
	white = color.RGBA{255, 255, 255, 255}
	slate = color.NRGBA{16, 20, 28, 190}
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err)
	}
	return parsed
})

// sheet writes on a picture, and keeps what it writes from overlapping.
type sheet struct {
	*image.RGBA
	face  font.Face
	taken []image.Rectangle
}

func newSheet(picture *image.RGBA) *sheet {
	face, err := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: textPixels, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		panic(err)
	}
	return &sheet{RGBA: picture, face: face}
}

func (s *sheet) fill(r image.Rectangle, c color.Color) {
	imagedraw.Draw(s.RGBA, r, image.NewUniform(c), image.Point{}, imagedraw.Over)
}

func (s *sheet) write(text string, corner image.Point, c color.Color) {
	pen := font.Drawer{
		Dst: s.RGBA, Src: image.NewUniform(c), Face: s.face, Dot: fixed.P(corner.X+paddingPixels, corner.Y+textPixels),
	}
	pen.DrawString(text)
}

func (s *sheet) sizeOf(text string) image.Point {
	return image.Pt(font.MeasureString(s.face, text).Ceil()+2*paddingPixels, tagPixels)
}

// tag writes a text on a dark ground at the first of some top left corners where there is room, if there is any.
func (s *sheet) tag(text string, c color.Color, corners func(size image.Point) []image.Point) bool {
	if letters := []rune(text); len(letters) > maxTagLetters {
		text = string(letters[:maxTagLetters-1]) + "…"
	}
	size := s.sizeOf(text)
	for _, corner := range corners(size) {
		r := image.Rectangle{corner, corner.Add(size)}
		if r.In(s.Rect) && !slices.ContainsFunc(s.taken, r.Overlaps) {
			s.taken = append(s.taken, r.Inset(-1))
			s.fill(r, slate)
			s.write(text, corner, c)
			return true
		}
	}
	return false
}

// point is tag beside a dot.
func (s *sheet) point(at image.Point, text string, c color.Color) bool {
	const gap = 5
	dot := image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-3)
	if slices.ContainsFunc(s.taken, dot.Overlaps) || !s.tag(text, c, func(size image.Point) []image.Point {
		return []image.Point{
			at.Add(image.Pt(-size.X/2, -gap-size.Y)), at.Add(image.Pt(-size.X/2, gap)),
			at.Add(image.Pt(gap, -size.Y/2)), at.Add(image.Pt(-gap-size.X, -size.Y/2)),
		}
	}) {
		return false
	}
	s.taken = append(s.taken, dot)
	s.fill(dot, slate)
	s.fill(dot.Inset(1), c)
	return true
}

// axis is an arrow of a compass, and the way that it points as a unit vector: x to the right and y down.
type axis struct {
	name string
	x, y float64
}

// compass draws arrows in the bottom right corner.
func (s *sheet) compass(axes ...axis) {
	const side, length, head, namedAt = 68, 18, 6, 26
	r := image.Rectangle{s.Rect.Max.Sub(image.Pt(side, side)), s.Rect.Max}
	s.taken = append(s.taken, r)
	s.fill(r, slate)
	pen := vector.NewRasterizer(side, side)
	for _, a := range axes {
		at := func(along, across float64) (x, y float32) {
			return float32(side/2 + a.x*along - a.y*across), float32(side/2 + a.y*along + a.x*across)
		}
		pen.MoveTo(at(0, -1))
		for _, corner := range [...][2]float64{
			{length - head, -1}, {length - head, -4}, {length, 0}, {length - head, 4}, {length - head, 1}, {0, 1},
		} {
			pen.LineTo(at(corner[0], corner[1]))
		}
		pen.ClosePath()
		middle := image.Pt(side/2+int(math.Round(a.x*namedAt)), side/2+int(math.Round(a.y*namedAt)))
		s.write(a.name, r.Min.Add(middle).Sub(s.sizeOf(a.name).Div(2)), white)
	}
	pen.Draw(s.RGBA, r, image.NewUniform(white), image.Point{})
}
