package design

import (
	"image/color"
	"testing"
)

func TestAModelIsTheColourOfWhatIsOnTop(t *testing.T) {
	m := admit(t, withParts(`{"colour":"00f"},{"colour":{"r":0.5},"position":[0,1,0]}`)).Model()
	if m.Colour != (color.RGBA{R: 188, A: 255}) || m.Size() != vec(1, 2, 1) {
		t.Errorf("it is %v, and %v", m.Colour, m.Size())
	}
}

func TestOnlySolidPartsBlock(t *testing.T) {
	if admit(t, withParts(`{"solid":false}`)).Model().Shape != nil || admit(t, withParts(`{}`)).Model().Shape == nil {
		t.Error("a model's shape does not follow its solid parts")
	}
}

func TestDrapingIsBoundedHoweverLongTheRibbons(t *testing.T) {
	zigzag := series(64, func(i int) string { return []string{"[-15,0,0]", "[15,0,1]"}[i%2] })
	m := admit(t, withParts(numbered(16, `{"shape":"ribbon","draped":true,"scale":[0.5,0.1,1],"path":[`+zigzag+`]}`))).Model()
	asked := 0
	shape := m.DrapedShape(func(_, _ float64) float64 { asked++; return 1 })
	if most := 4 * (16*64 + maxDrapeCuts); !m.Draped || shape == m.Shape || asked == 0 || asked > most {
		t.Errorf("the ground was asked for %d times, want at most %d", asked, most)
	}
}
