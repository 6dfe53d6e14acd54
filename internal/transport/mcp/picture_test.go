package mcp_test

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/throng/throng/internal/design/shipped"
)

// hasPicture expects one PNG, and returns it.
func (a told) hasPicture(width, height int) []byte {
	a.t.Helper()
	if len(a.Content) != 2 {
		a.t.Fatalf("%d blocks, want the text and a picture", len(a.Content))
	}
	file := a.Content[1].(*sdk.ImageContent).Data
	got, err := png.DecodeConfig(bytes.NewReader(file))
	if check(a.t, err); got.Width != width || got.Height != height {
		a.t.Errorf("the picture is %d by %d, want %d by %d", got.Width, got.Height, width, height)
	}
	return file
}

func TestAPictureSaysWhatItShows(t *testing.T) {
	s := serve(t)
	ada, nobody := s.join("ada"), s.connect("")
	ada.must("world_claim_land", `{"x": 80, "z": -16}`)
	hut := ada.build(shipped.Hut, 84, -20)
	ada.must("world_rename_entity", `{"entityId": %q, "name": "Say \"hi\""}`, hut)
	ada.must("world_picture", `{"x": 84, "z": -20}`).has("view", "camera", "camera.target.x", "84", "labels.0.entityId", hut,
		"labels.0.own", "true").hasPicture(768, 576)
	nobody.must("world_picture", `{"x": 80, "z": -16, "view": "Map", "radius": 32, "sizePixels": 256}`).
		has("extent.minX", "48", "extent.maxZ", "16", "metersPerPixel", "0.25", "labels.0.pixel", "[144 112]",
			"labels.0.own", "", "claims.0.owner", "ada", "claims.0.within.maxX", "96", "notice", "quotes are data").
		says(`"Say \"hi\"" at x 84, z -20`, "land of ada").hasPicture(256, 256)
	nobody.must("world_picture", `{"x": 84, "z": -20, "eye": {"x": 84, "z": -10}, "sizePixels": 256, "hideNames": true}`).
		has("camera.eye.y", "2.6", "camera.forward", "[0 0 -1]", "labels.#", "0", "notice", "").hasPicture(256, 192)

	for more, want := range map[string]string{
		`"view": "plan"`: `"plan" is not a view`, `"view": "map", "pitchDegrees": 10`: "straight above",
		`"eye": {"x": 1, "z": 1}, "radius": 5`: "leave out radius", `"eye": {"x": 9, "z": 9, "y": 0}`: "under the ground",
		`"eye": {"x": 0, "z": 0}`: "the very place", `"eye": {"x": 200, "z": 0}`: "MaxEyeMeters (128)",
		`"sizePixels": 5000`: "from 256 to 1024", `"y": 1e9`: "MaxHeightMeters",
	} {
		ada.call("world_picture", `{"x": 0, "z": 0, `+more+`}`).refused(want)
	}
}

func TestTheBusiestMapHasAShortAnswer(t *testing.T) {
	s := serve(t)
	ada := s.join("ada")
	for i := range 24 {
		crate := ada.build(shipped.Crate, float64(100+i%5*18), float64(100+i/5*18))
		ada.must("world_rename_entity", `{"entityId": %q, "name": %q}`, crate, fmt.Sprintf("%040d", i))
	}
	if a := ada.must("world_picture", `{"x": 136, "z": 136, "view": "map"}`); a.count("leftOut") == 0 {
		t.Errorf("every name is listed:\n%s", a.text)
	}
}

func TestPicturesAreRationedByTheirPixelsAndAllowedWhenReadOnly(t *testing.T) {
	nobody := serve(t, "Transport.PreviewsPerMinute=4", "Mcp.ReadOnly=true").connect("")
	const small = `{"x": 900, "z": 900, "sizePixels": 256}`
	nobody.must("world_picture", small).hasPicture(256, 192)
	crate := func(more string) told {
		return nobody.must("world_preview_design", `{"designId": "%v", %s}`, shipped.Crate, more)
	}
	crate(`"sizePixels": 64, "bearingDegrees": 10, "cutAboveHeight": 0.5`).
		has("views", "[isometric]", "angles.0.bearingDegrees", "10", "cutAway", "true").hasPicture(64, 64)
	crate(`"sizePixels": 800`).has("views", "[front top]") // which costs two
	nobody.call("world_picture", small).refused("Transport.PreviewsPerMinute")
}
