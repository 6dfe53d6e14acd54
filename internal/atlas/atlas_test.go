package atlas

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/throng/throng/internal/terrain"
)

var (
	flat      = terrain.New(terrain.Flat, 0, 32)
	grass     = color.RGBA{158, 189, 112, 255}
	red, blue = color.RGBA{200, 0, 0, 255}, color.RGBA{0, 0, 200, 255}
)

func wantPixels(t *testing.T, picture *image.RGBA, want color.RGBA, pixels ...[2]int) {
	t.Helper()
	for _, p := range pixels {
		if got := picture.RGBAAt(p[0], p[1]); got != want {
			t.Errorf("pixel %v is %v, want %v", p, got, want)
		}
	}
}

func TestWaterIsDrawnWhereItLies(t *testing.T) {
	ground := terrain.New(terrain.Natural, 1, 32)
	picture := Draw(ground, Area{X: 300, Z: -700, SideMeters: 5120}, nil, nil)
	if picture.Rect != image.Rect(0, 0, 512, 512) || !picture.Opaque() {
		t.Fatalf("the picture is %v, or not opaque", picture.Rect)
	}
	var sea, land int
	for y := 0; y < side; y += 7 {
		for x := 0; x < side; x += 7 {
			height, _ := ground.Sample(int64(300-2555+x*10)*1000, int64(-700-2555+y*10)*1000)
			c := picture.RGBAAt(x, y)
			switch watery := int(c.B)-int(c.R) > 50; {
			case height < -5000 && watery:
				sea++
			case height > 5000 && !watery:
				land++
			case height < -5000 || height > 5000:
				t.Fatalf("pixel %d, %d is %v at %d mm", x, y, c, height)
			}
		}
	}
	if sea == 0 || land == 0 {
		t.Errorf("%d pixels of sea and %d of land", sea, land)
	}
}

func TestLightComesFromTheTopLeft(t *testing.T) {
	level := toneOf(grass)
	if lit, dark := shade(level, 0.2, 0.2), shade(level, -0.2, -0.2); lit.g <= level.g || dark.g >= level.g {
		t.Errorf("a slope facing the light is %v, and one facing away %v", lit, dark)
	}
}

func TestBuildingsTurnAboutTheirPlace(t *testing.T) {
	for yaw, ahead := range map[float64][2]int{0: {0, 40}, 90: {40, 0}, 225: {-28, -28}} {
		// It reaches 50 m ahead from pixel 356, 156, and lies to one side of that line.
		b := Building{X: 100, Z: -100, YawDegrees: yaw, MinX: -4, MaxX: 20, MaxZ: 50, Colour: red}
		picture := Draw(flat, Area{SideMeters: 512}, []Building{b}, nil)
		x, y := 356+ahead[0], 156+ahead[1]
		wantPixels(t, picture, red, [2]int{x, y}, [2]int{x + ahead[1]/4, y - ahead[0]/4})
		wantPixels(t, picture, grass, [2]int{x - ahead[1]/4, y + ahead[0]/4}, [2]int{356 - ahead[0], 156 - ahead[1]})
	}
}

func TestSmallThingsKeepAPixel(t *testing.T) {
	picture := Draw(flat, Area{SideMeters: 51200},
		[]Building{{X: 1001, Z: 1, MaxX: 1, MaxZ: 1, Colour: red}}, []Plot{{-1024, 0, -992, 32, blue}})
	wantPixels(t, picture, red, [2]int{266, 256})
	if c := picture.RGBAAt(246, 256); c.B < 180 {
		t.Errorf("the plot's pixel is %v", c)
	}
}

func TestPlotsOfOneColourShareAnOutline(t *testing.T) {
	picture := Draw(flat, Area{SideMeters: 512}, nil,
		[]Plot{{0, 0, 32, 32, red}, {32, 0, 64, 32, red}, {0, 32, 32, 64, blue}})
	tint, outline := picture.RGBAAt(270, 270), picture.RGBAAt(256, 270)
	if tint.R <= grass.R || outline.R <= tint.R {
		t.Fatalf("the tint is %v, and the outline %v", tint, outline)
	}
	wantPixels(t, picture, tint, [2]int{287, 270}, [2]int{288, 270})
	wantPixels(t, picture, outline, [2]int{319, 270}, [2]int{270, 256}, [2]int{270, 287})
	wantPixels(t, picture, grass, [2]int{255, 270}, [2]int{320, 270}, [2]int{300, 288})
}

func TestWhatIsOffThePictureLeavesNoMark(t *testing.T) {
	picture := Draw(flat, Area{SideMeters: 64},
		[]Building{{X: 1e300, Colour: red}, {X: math.NaN(), Colour: red}, {X: -40, MaxX: 5, MaxZ: 5, Colour: red}},
		[]Plot{{-96, 0, -64, 32, red}, {32, 0, 64, 32, blue}})
	for i := range side * side {
		if c := picture.RGBAAt(i%side, i/side); c != grass {
			t.Fatalf("pixel %d, %d is %v", i%side, i/side, c)
		}
	}
}

// BenchmarkDraw draws 2 km of landscape with 10,000 buildings and 1,000 plots.
func BenchmarkDraw(b *testing.B) {
	ground := terrain.New(terrain.Natural, 1, 32)
	var buildings []Building
	var plots []Plot
	for i := range 10_000 {
		x, z := float64(i%100-50), float64(i/100-50)
		buildings = append(buildings, Building{x * 16, z * 16, float64(i), -4, -3, 4, 3, red})
		if i%10 == 0 {
			plots = append(plots, Plot{x * 16, z * 16, x*16 + 16, z*16 + 16, blue})
		}
	}
	for b.Loop() {
		Draw(ground, Area{SideMeters: 2000}, buildings, plots)
	}
}
