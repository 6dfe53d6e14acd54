package design

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/disk"
)

// Design describes a kind of thing, as it is sent and stored. Nothing changes it once it is in a catalogue, or once
// Model or Digest has been called.
type Design struct {
	ID         components.BlueprintID `json:"Id"`
	Name       string
	EntityType string
	Author     components.OwnerID
	Parts      []Part
	Materials  []Material `json:",omitempty"`
	Includes   []Include  `json:",omitempty"`
	Components components.Set
	Shows      []components.Readout `json:",omitempty"`
	Scripts    []Script             `json:",omitempty"`
	// Superseded marks a design whose name has passed to a revision. It stays for what was built from it.
	Superseded bool `json:",omitzero"`
	// Hidden marks the blank that stands for a design that the operator has hidden.
	Hidden bool `json:",omitzero"`

	origin                *Design // the same design under another identity, which holds the model and digest
	modelOnce, digestOnce sync.Once
	model                 *Model
	digest                Digest
	bytesOnce, diskOnce   sync.Once
	bytes                 int
	disk                  *disk.Base
}

// Part is one primitive. A child takes its parent's position and rotation, and never its scale.
type Part struct {
	ID       string `json:"Id"`
	Parent   string `json:",omitzero"`
	Tag      string `json:",omitzero"`
	Shape    components.PrimitiveShape
	Material components.AssetMaterial
	Position components.Vec3        // the centre
	Rotation components.Vec3        // degrees about Y, then X, then Z
	Scale    components.Vec3        // full size
	Colour   *components.PartColour `json:",omitzero"`
	Surface  string                 `json:",omitzero"` // the Id of one of the design's materials
	Path     []components.Vec3      `json:",omitempty"`
	Draped   bool                   `json:",omitzero"` // a ribbon's heights are above the ground under it
	Solid    bool
}

// Material is a drawing that parts may be painted with. Its Id is the digest of its bytes.
type Material struct {
	ID  string `json:"Id"`
	SVG string `json:"Svg"`
}

// Include is another design, built with this one as a piece of a composite.
type Include struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
	Offset      components.Vec3
	Rotation    components.Vec3
	Tag         string `json:",omitzero"`
}

// Script is a file that each thing built from the design starts with.
type Script struct {
	Path   string
	Source string
}

func defaultPart() Part { return Part{Scale: components.Vec3{X: 1, Y: 1, Z: 1}, Solid: true} }

// UnmarshalJSONFrom reads a part that was stored or sent by a world, and fills in the defaults. What an author
// writes goes through Admit instead.
func (p *Part) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	type plain Part
	read := struct {
		plain
		Colour *defaultedColour
	}{plain: plain(defaultPart())}
	if err := json.UnmarshalDecode(dec, &read); err != nil {
		return err
	}
	*p = Part(read.plain)
	p.Colour = (*components.PartColour)(read.Colour)
	return nil
}

// defaultedColour is a colour that is opaque unless it says otherwise.
type defaultedColour components.PartColour

func (c *defaultedColour) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*c = defaultedColour{A: 1}
	return json.UnmarshalDecode(dec, (*components.PartColour)(c))
}

// Digest identifies what a design is: everything but its id, name and author.
type Digest [sha256.Size]byte

// Digest returns the design's digest. It is worked out once, and is safe for concurrent use.
func (d *Design) Digest() Digest {
	if d.origin != nil {
		return d.origin.Digest()
	}
	d.digestOnce.Do(func() {
		hash := sha256.New()
		// Only a number that is not finite or a value outside its set could fail, and neither is ever admitted.
		_ = json.MarshalWrite(hash, d.content())
		hash.Sum(d.digest[:0])
	})
	return d.digest
}

// Version tells this design, as it is now, from every other and from what it was before it was replaced.
func (d *Design) Version() string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%v %x", d.ID, d.Digest())))
}

// Disk returns the files that every machine built from the design starts with. It is safe for concurrent use.
func (d *Design) Disk() *disk.Base {
	if d.origin != nil {
		return d.origin.Disk()
	}
	d.diskOnce.Do(func() {
		files := map[disk.Path]string{}
		for _, script := range d.Scripts {
			files[disk.Path(script.Path)] = script.Source
		}
		d.disk = disk.NewBase(files)
	})
	return d.disk
}

// content returns a design that is the same thing, with no id, name or author.
func (d *Design) content() *Design {
	return &Design{
		EntityType: d.EntityType, Parts: d.Parts, Materials: d.Materials, Includes: d.Includes,
		Components: d.Components, Shows: d.Shows, Scripts: d.Scripts,
	}
}

// Retired returns the same design, marked as superseded.
func (d *Design) Retired() *Design {
	old := d.as(d.ID, d.Author)
	old.Superseded = true
	return old
}

// SeatTag marks the part on which a thing's riders stand. Without one they stand on top of its bounds.
const SeatTag = "seat"

// Masked returns the blank that stands for a hidden design: a small grey block that does all that the design did.
func (d *Design) Masked() *Design {
	block := defaultPart()
	block.ID, block.Material, block.Position.Y, block.Solid = "hidden", components.MaterialConcrete, 0.5, false
	return &Design{
		ID: d.ID, Name: "Hidden design", EntityType: "hidden", Author: d.Author, Superseded: true, Hidden: true,
		Parts: []Part{block}, Includes: d.Includes, Components: d.Components, Scripts: d.Scripts,
	}
}
