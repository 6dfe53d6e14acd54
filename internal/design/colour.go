package design

import (
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"github.com/throng/throng/components"
)

// materialColours gives the colour of a part that names none of its own.
var materialColours = [...]components.PartColour{
	components.MaterialWood:        {R: 0.45, G: 0.25, B: 0.10, A: 1},
	components.MaterialDarkWood:    {R: 0.15, G: 0.07, B: 0.03, A: 1},
	components.MaterialStone:       {R: 0.36, G: 0.35, B: 0.33, A: 1},
	components.MaterialBrick:       {R: 0.45, G: 0.13, B: 0.08, A: 1},
	components.MaterialConcrete:    {R: 0.50, G: 0.50, B: 0.48, A: 1},
	components.MaterialPlaster:     {R: 0.88, G: 0.80, B: 0.64, A: 1},
	components.MaterialMetal:       {R: 0.55, G: 0.60, B: 0.65, A: 1},
	components.MaterialDarkMetal:   {R: 0.05, G: 0.06, B: 0.08, A: 1},
	components.MaterialGold:        {R: 0.90, G: 0.58, B: 0.10, A: 1},
	components.MaterialGlass:       {R: 0.40, G: 0.68, B: 0.85, A: 0.45},
	components.MaterialCloth:       {R: 0.12, G: 0.25, B: 0.52, A: 1},
	components.MaterialLeather:     {R: 0.22, G: 0.10, B: 0.04, A: 1},
	components.MaterialSkin:        {R: 0.80, G: 0.48, B: 0.32, A: 1},
	components.MaterialPlastic:     {R: 0.85, G: 0.85, B: 0.85, A: 1},
	components.MaterialThatch:      {R: 0.66, G: 0.46, B: 0.14, A: 1},
	components.MaterialRoofTile:    {R: 0.52, G: 0.14, B: 0.07, A: 1},
	components.MaterialAsphalt:     {R: 0.08, G: 0.08, B: 0.09, A: 1},
	components.MaterialGravel:      {R: 0.40, G: 0.36, B: 0.30, A: 1},
	components.MaterialDirt:        {R: 0.22, G: 0.13, B: 0.06, A: 1},
	components.MaterialSand:        {R: 0.78, G: 0.66, B: 0.38, A: 1},
	components.MaterialSnow:        {R: 0.92, G: 0.94, B: 0.97, A: 1},
	components.MaterialGrass:       {R: 0.20, G: 0.42, B: 0.09, A: 1},
	components.MaterialForestGrass: {R: 0.09, G: 0.26, B: 0.06, A: 1},
	components.MaterialLeaves:      {R: 0.10, G: 0.34, B: 0.08, A: 1},
	components.MaterialWater:       {R: 0.06, G: 0.28, B: 0.55, A: 0.7},
	components.MaterialLight:       {R: 1.00, G: 0.82, B: 0.38, A: 1},
}

// BareColour returns a part's own colour or its material's, before any surface.
func (p *Part) BareColour() components.PartColour {
	if p.Colour != nil {
		return *p.Colour
	}
	return materialColours[p.Material]
}

// ParseColour reads #rgb, #rrggbb or #rrggbbaa, with or without the #. The digits are linear values, over 255.
func ParseColour(text string) (components.PartColour, bool) {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 4 {
		return components.PartColour{}, false
	}
	return components.PartColour{
		R: float64(b[0]) / 255, G: float64(b[1]) / 255, B: float64(b[2]) / 255, A: float64(b[3]) / 255,
	}, true
}

// OnScreen returns a linear colour in sRGB, as opaque.
func OnScreen(c components.PartColour) color.RGBA {
	encode := func(linear float64) uint8 {
		if linear <= 0.0031308 {
			return uint8(max(linear, 0)*12.92*255 + 0.5)
		}
		return uint8((1.055*math.Pow(min(linear, 1), 1/2.4)-0.055)*255 + 0.5)
	}
	return color.RGBA{encode(c.R), encode(c.G), encode(c.B), 255}
}
