package gltf

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/svg"
)

// Paint is all that decides how a surface looks.
type Paint struct {
	Material components.AssetMaterial
	Colour   components.PartColour // linear
	Drawing  string                // SVG that is multiplied over the colour, if any
}

type finish struct{ metallic, roughness float32 }

// finishes has the materials that catch the sun. The rest are matt. A metal is only half metallic: the world shows its
// colour from every side, and a whole one is black wherever there is nothing to reflect.
var finishes = map[components.AssetMaterial]finish{
	components.MaterialMetal:     {0.5, 0.45},
	components.MaterialDarkMetal: {0.5, 0.5},
	components.MaterialGold:      {0.5, 0.35},
	components.MaterialGlass:     {0, 0.2},
	components.MaterialWater:     {0, 0.5}, // for its ripples
	components.MaterialPlastic:   {0, 0.5},
}

// glowingReflectance is the share of its colour in which a light also reflects what falls on it.
const glowingReflectance = 0.4

type textureInfo struct {
	Index int `json:"index"`
}

type material struct {
	Name string `json:"name"`
	PBR  struct {
		Colour    [4]float32   `json:"baseColorFactor"`
		Texture   *textureInfo `json:"baseColorTexture,omitzero"`
		Metallic  float32      `json:"metallicFactor"`
		Roughness float32      `json:"roughnessFactor"`
	} `json:"pbrMetallicRoughness"`
	Emissive        [3]float32   `json:"emissiveFactor,omitzero"`
	EmissiveTexture *textureInfo `json:"emissiveTexture,omitzero"`
	AlphaMode       string       `json:"alphaMode,omitzero"`
}

// Material returns the material for a paint, and adds it if it is new.
func (f *File) Material(paint Paint) int {
	return shared(f.materialOf, paint, func() int { return add(&f.materials, f.materialFor(paint)) })
}

func (f *File) materialFor(paint Paint) material {
	m, c := material{Name: paint.Material.String()}, paint.Colour
	if paint.Drawing != "" {
		if m.PBR.Texture = f.texture(paint.Drawing); m.PBR.Texture == nil {
			swatch := svg.Swatch(paint.Drawing)
			c.R, c.G, c.B = c.R*swatch.R, c.G*swatch.G, c.B*swatch.B
		}
	}
	if paint.Material == components.MaterialLight {
		m.Emissive, m.EmissiveTexture = [3]float32{float32(c.R), float32(c.G), float32(c.B)}, m.PBR.Texture
		c.R, c.G, c.B = c.R*glowingReflectance, c.G*glowingReflectance, c.B*glowingReflectance
	}
	if c.A < 1 {
		m.AlphaMode = "BLEND"
	}
	m.PBR.Colour, m.PBR.Roughness = [4]float32{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}, 1
	if shiny, listed := finishes[paint.Material]; listed {
		m.PBR.Metallic, m.PBR.Roughness = shiny.metallic, shiny.roughness
	}
	return m
}

// shared returns what a map holds, after making it if need be.
func shared[K comparable, V any](made map[K]V, key K, create func() V) V {
	value, held := made[key]
	if !held {
		value = create()
		made[key] = value
	}
	return value
}
