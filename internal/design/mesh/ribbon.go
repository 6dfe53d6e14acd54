package mesh

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

const (
	// maxLanes is the most strips into which a draped ribbon's top is cut, to follow a slope that runs across it.
	maxLanes = 4
	// maxDrapeCuts bounds the cuts that draping adds to one design. Past it the step grows instead.
	maxDrapeCuts = 512
)

// DrapeStep returns how often to cut the draped ribbons of a design, in metres, given their paths.
func DrapeStep(paths [][]Vec3) float64 {
	meters := 0.0
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			meters += path[i].Sub(path[i-1]).Length()
		}
	}
	return max(1, meters/maxDrapeCuts)
}

// cut is a cut across a ribbon, and how far along it is.
type cut struct {
	corners [4]Vec3 // in the order of form.Sections
	meters  float64
}

func between(a, b Vec3, share float64) Vec3 { return a.Add(b.Sub(a).Times(share)) }

func cutsOf(size Vec3, path []Vec3, stepMeters float64) []cut {
	f := form.Form{Shape: components.ShapeRibbon, Size: size, Path: path, Frame: form.NewFrame(Vec3{}, Vec3{})}
	sections := f.Sections()
	cuts := []cut{{corners: [4]Vec3(sections.Points)}}
	for i := range sections.Links() {
		link, start, length := sections.Link(i), cuts[len(cuts)-1].meters, path[i+1].Sub(path[i]).Length()
		steps := max(1, math.Ceil(length/stepMeters))
		for step := 1.0; step <= steps; step++ {
			next := cut{meters: start + length*step/steps}
			for j := range next.corners {
				next.corners[j] = between(link[j], link[sections.Each+j], step/steps)
			}
			cuts = append(cuts, next)
		}
	}
	return cuts
}

// ribbon repeats a drawing along each side, once for each width of its length.
func (m *Mesh) ribbon(size Vec3, path []Vec3, stepMeters float64) {
	const lowRight, highRight, highLeft, lowLeft = 0, 1, 2, 3
	cuts := cutsOf(size, path, stepMeters)
	side := func(from, to, lanes int) {
		m.sheet(len(cuts)-1, lanes, func(along, lane int) Vertex {
			c, u := &cuts[along], float64(lane)/float64(lanes)
			return Vertex{At: between(c.corners[from], c.corners[to], u), U: u, V: c.meters / size.X}
		})
	}
	end := func(c cut, corners [2][2]int) {
		m.sheet(1, 1, func(column, row int) Vertex {
			return Vertex{At: c.corners[corners[row][column]], U: float64(1 - column), V: c.meters / size.X}
		})
	}
	side(highLeft, highRight, int(max(1, min(math.Ceil(size.X/stepMeters), maxLanes))))
	side(highRight, lowRight, 1)
	side(lowRight, lowLeft, 1)
	side(lowLeft, highLeft, 1)
	end(cuts[0], [2][2]int{{lowRight, lowLeft}, {highRight, highLeft}})
	end(cuts[len(cuts)-1], [2][2]int{{lowLeft, lowRight}, {highLeft, highRight}})
	m.shade()
}

// Drape raises each vertex of a mesh that lies in a frame by the height that is given for its place outside it.
func (m *Mesh) Drape(frame form.Frame, heightAt func(x, z float64) float64) {
	for i := range m.Vertices {
		v := &m.Vertices[i]
		outside := frame.Place(v.At)
		v.At = v.At.Add(frame.TurnIn(Vec3{Y: heightAt(outside.X, outside.Z)}))
	}
}
