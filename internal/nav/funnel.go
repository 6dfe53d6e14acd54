package nav

// funnel is the directions in which a straight walk from its tip passes every gate so far.
type funnel struct {
	left, right           vector // from the tip
	narrowed              bool
	leftBerth, rightBerth float64
}

// pass narrows the funnel by a gate that is crossed in a direction. If no straight walk passes it too, it returns the
// side on which the way must turn.
func (f *funnel) pass(a, b, onward vector) (turn int8) {
	const onGate = 0.06
	along := b.Sub(a)
	if along.LeftOf(onward) > 0 {
		a, b, along = b, a, along.Times(-1)
	}
	width := along.Length()
	if width > 0 {
		along = along.Times(1 / width)
	}
	if nearest := a.Add(along.Times(clamp(-a.Dot(along), 0, width))); nearest.Dot(nearest) < onGate*onGate {
		return 0
	}
	left, right := min(f.leftBerth, 0.55*width, a.Length()/4), min(f.rightBerth, 0.3*width, b.Length()/4)
	return f.narrow(a.Add(along.Times(left)), b.Sub(along.Times(right)))
}

func (f *funnel) narrow(left, right vector) (turn int8) {
	const tiny = 1e-3
	switch {
	case !f.narrowed:
		f.left, f.right, f.narrowed = left, right, true
		return 0
	case right.LeftOf(f.left) > tiny:
		return 1
	case left.LeftOf(f.right) < -tiny:
		return -1
	}
	if left.LeftOf(f.left) <= tiny {
		f.left = left
	}
	if right.LeftOf(f.right) >= -tiny {
		f.right = right
	}
	return 0
}

func (f *funnel) holds(v vector) bool {
	return !f.narrowed || v.LeftOf(f.left) <= 0 && v.LeftOf(f.right) >= 0
}
