package render

import (
	"bytes"
	"math"
	"testing"
)

func TestAnglesTakeThePlaceOfAViews(t *testing.T) {
	pieces := piecesOf(t, `"parts":[`+die+`]`)
	turned := Options{BearingDegrees: new(-90.0), PitchDegrees: new(0.0)}.PNG(pieces, Isometric, MinSize)
	if !bytes.Equal(turned, PNG(pieces, Left, MinSize)) || bytes.Equal(turned, PNG(pieces, Right, MinSize)) {
		t.Error("a bearing of -90 on the level is not the view from the left")
	}
}

func TestACutawayShowsTheInsideAndSealsWhatItCuts(t *testing.T) {
	// A black box, open but for its lid and its front and back, holds a red block with a larger blue one behind it.
	box := piecesOf(t, `"parts":[{"position":[0,4,0],"scale":[4,0.2,4],"colour":"000"},
		{"position":[0,2,2],"scale":[4,4,0.2],"colour":"000"}, {"position":[0,2,-2],"scale":[4,4,0.2],"colour":"000"},
		{"position":[0,2,0],"scale":[2,2,1],"colour":"f00"}, {"position":[0,2,-1.2],"scale":[3,3,0.5],"colour":"00f"}]`)
	ring := piecesOf(t, `"parts":[{"shape":"torus","position":[0,1,0],"scale":[4,1,4],"colour":"f00"}]`)
	for _, c := range []struct {
		options Options
		view    View
		want    string
	}{
		{Options{}, Top, ""}, {Options{}, Front, ""},
		{Options{CutAboveHeight: new(3.9)}, Top, "r"}, {Options{CutAboveHeight: new(2.0)}, Top, "r"},
		{Options{CutAboveHeight: new(0.4)}, Top, "rgb"}, {Options{CutAboveHeight: new(-5.0)}, Top, "rgb"},
		{Options{CutNearFraction: new(0.2)}, Front, "r"}, {Options{CutNearFraction: new(0.5)}, Front, "r"},
		{Options{CutNearFraction: new(0.7)}, Front, "b"}, {Options{CutNearFraction: new(0.1)}, Back, "b"},
		{Options{CutNearFraction: new(0.5), CutAboveHeight: new(2.5)}, Front, "r"},
	} {
		if p, _ := c.options.draw(box, c.view, Thumb); hue(p, 0.5, 0.5) != c.want {
			t.Errorf("%+v from the %s is %q, want %q", c.options.kept(box[0].Design.Model().Bounds(), Looking(vec{}, 0, 0)),
				c.view, hue(p, 0.5, 0.5), c.want)
		}
	}
	p, _ := Options{CutAboveHeight: new(1.1)}.draw(ring, Top, Thumb)
	if hole, rim := hue(p, 0.5, 0.5), hue(p, 0.19, 0.52); hole != "rgb" || rim != "r" {
		t.Errorf("a ring that is cut has %q in its hole and %q on its rim", hole, rim)
	}
}

func TestOptionsOutOfRangeAreRefused(t *testing.T) {
	for _, o := range []Options{
		{BearingDegrees: new(math.NaN())}, {PitchDegrees: new(-1.0)}, {CutAboveHeight: new(math.Inf(1))},
		{CutNearFraction: new(1.0)},
	} {
		if o.Check() == nil {
			t.Errorf("%+v was allowed", o)
		}
	}
}
