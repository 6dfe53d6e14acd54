package components

import (
	"math"
	"testing"
)

func TestRound(t *testing.T) {
	for x, want := range map[float64]float64{
		0.0004: 0, 0.0006: 0.001, -0.0004: 0, -0.0006: -0.001, 0.1 + 0.2: 0.3, -99999.9994: -99999.999,
		math.MaxFloat64: math.MaxFloat64, -1e306: -1e306,
	} {
		if got := Round(x); math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%v rounds to %v, want %v", x, got, want)
		}
	}
}

func TestVectors(t *testing.T) {
	if got := (Vec3{X: 1}).Cross(Vec3{Y: 1}); got != (Vec3{Z: 1}) {
		t.Errorf("the axes are not right-handed: %v", got)
	}
	huge := Vec3{math.MaxFloat64, math.MaxFloat64, math.MaxFloat64}
	for _, v := range []Vec3{{}, huge, {X: math.NaN()}, {Y: math.Inf(1)}, {Z: math.Inf(-1)}} {
		if v.IsFinite() != (v == Vec3{} || v == huge) {
			t.Errorf("%v is finite: %t", v, v.IsFinite())
		}
	}
}

func TestAMomentAsPeopleReadIt(t *testing.T) {
	for moment, want := range map[Ticks]string{19: "T+0d 00:00:00", 20: "T+0d 00:00:01", 1_727_999: "T+0d 23:59:59",
		2_765_460: "T+1d 14:24:33"} {
		if moment.String() != want {
			t.Errorf("tick %d is %v, want %s", moment, moment, want)
		}
	}
}
