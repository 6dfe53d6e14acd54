package gltf

import (
	"bytes"
	"image/png"

	"github.com/throng/throng/internal/design/svg/raster"
)

// texels is the side of a texture, as in the browser.
const texels = 256

// texture returns the texture of a drawing, or nil if the file has as many as it may.
func (f *File) texture(drawing string) *textureInfo {
	if _, held := f.textureOf[drawing]; !held && len(f.textureOf) >= f.limits.MaxDrawings {
		return nil
	}
	return &textureInfo{shared(f.textureOf, drawing, func() int {
		offset, out := len(f.buffer), bytes.NewBuffer(f.buffer)
		_ = png.Encode(out, raster.Draw(drawing, texels)) // a buffer takes everything, and the picture is not empty
		f.buffer = out.Bytes()
		source := add(&f.images, struct {
			View int    `json:"bufferView"`
			Type string `json:"mimeType"`
		}{f.view(offset, 0), "image/png"})
		// With no sampler a texture repeats, which a ribbon needs.
		return add(&f.textures, struct {
			Source int `json:"source"`
		}{source})
	})}
}
