package geom

// Extent is the space in which a walker could meet some solids, in their design's frame.
type Extent struct {
	filed       Rect // widened by the walker's radius, with room for a point's rounding
	bottom, top float64
}

// ExtentOf returns the extent of whatever lies within a box.
func ExtentOf(low, high Vec3) Extent {
	return Extent{Between(low, high).Grown(WalkerRadius + roundingMeters), low.Y, high.Y}
}

// Union returns the least extent that holds both.
func (e Extent) Union(o Extent) Extent {
	return Extent{e.filed.Union(o.filed), min(e.bottom, o.bottom), max(e.top, o.top)}
}

// Shape is all the solids of a design, or of one thing. It never changes, so worlds may share it.
type Shape struct {
	Extent
	solids []Solid
	// A lazy shape has no solids, but some parts that it lists when asked.
	parts     int
	listParts func() []Part
}

// NewShape gathers solids. It returns nil if there are none.
func NewShape(solids []Solid) *Shape {
	if len(solids) == 0 {
		return nil
	}
	shape := &Shape{Extent: solids[0].Extent, solids: solids}
	for i := range solids {
		shape.Extent = shape.Union(solids[i].Extent)
	}
	return shape
}

// NewLazyShape returns a shape that holds next to nothing. A [Ground] asks for its parts when a walker comes within
// its extent, and for each solid when one comes within that solid's. It keeps the answers for as long as it has room.
func NewLazyShape(extent Extent, parts int, list func() []Part) *Shape {
	return &Shape{Extent: extent, parts: parts, listParts: list}
}

// Bytes returns about how much memory a shape holds, which may be nil.
func (s *Shape) Bytes() (bytes int) {
	if s != nil {
		for i := range s.solids {
			bytes += s.solids[i].bytes()
		}
	}
	return bytes
}

func (s *Solid) bytes() int { return solidBytes + planeBytes*(cap(s.walls)+cap(s.roofs)+cap(s.floors)) }

// Part is some solids of a lazy shape that have yet to be made.
type Part struct {
	Extent
	// Weight is the work of Open: about one for each solid, and more where their places take long to work out.
	Weight int
	// Open returns where each solid is, and what makes one.
	Open func() (extents []Extent, solid func(int) Solid)
}

// maxShapeCacheBytes bounds what a ground keeps of lazy shapes, but for what one sweep adds.
const maxShapeCacheBytes = 32 << 20

// About what each thing in the cache takes, with the data that its maker holds on to.
const (
	partBytes   = 400
	extentBytes = 160
	solidBytes  = 160
	planeBytes  = 24
)

// shapeCache is what has been worked out of lazy shapes. No answer of the ground's depends on what it holds.
type shapeCache struct {
	shapes map[*Shape][]cachedPart
	bytes  int
}

type cachedPart struct {
	Part
	extents []Extent
	make    func(int) Solid
	solids  []*Solid
}

func (g *Ground) partsOf(shape *Shape) []cachedPart {
	parts, cached := g.cache.shapes[shape]
	if !cached {
		parts = make([]cachedPart, 0, shape.parts)
		for _, part := range shape.listParts() {
			parts = append(parts, cachedPart{Part: part})
		}
		if g.cache.shapes == nil {
			g.cache.shapes = map[*Shape][]cachedPart{}
		}
		g.cache.shapes[shape] = parts
		g.cache.bytes += partBytes * len(parts)
		g.work += listPartWork * len(parts)
	}
	return parts
}

func (g *Ground) extentsOf(p *cachedPart) []Extent {
	if p.extents == nil {
		p.extents, p.make = p.Open()
		p.solids = make([]*Solid, len(p.extents))
		g.cache.bytes += extentBytes * len(p.extents)
		g.work += openPartWork * p.Weight
	}
	return p.extents
}

func (g *Ground) solidOf(p *cachedPart, i int) *Solid {
	if p.solids[i] == nil {
		p.solids[i] = new(p.make(i))
		g.cache.bytes += p.solids[i].bytes()
		g.work += makeSolidWork + makePlaneWork*p.solids[i].planes()
	}
	return p.solids[i]
}
