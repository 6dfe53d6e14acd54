package design

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
)

// What a design holds in memory beside its lists and texts.
const (
	// recordBytes is the design itself, its name, its components and its entries in the catalogue.
	recordBytes = 2 << 10
	// modelBytesPerPart is what its model keeps, beside its solids.
	modelBytesPerPart = 300
	// includerBytes is an include's entry in the catalogue.
	includerBytes = 96
	// pathNameBytes is a file or a folder on the disk that the design's machines share.
	pathNameBytes = 128
)

// Bytes returns the memory that a design holds, which counts against MaxDesignBytesPerPlayer. It does not depend on
// the design's id, name or author. Compiled scripts are not among it: their cache has a bound of its own.
func (d *Design) Bytes() int {
	if d.origin != nil {
		return d.origin.Bytes()
	}
	d.bytesOnce.Do(func() { d.bytes = d.weigh() })
	return d.bytes
}

func (d *Design) weigh() int {
	bytes := recordBytes + d.Model().Shape.Bytes() + len(d.Parts)*modelBytesPerPart + len(d.Includes)*includerBytes +
		listBytes(d.Parts) + listBytes(d.Materials) + listBytes(d.Includes) + listBytes(d.Shows) + listBytes(d.Scripts)
	for i := range d.Parts {
		if bytes += listBytes(d.Parts[i].Path); d.Parts[i].Colour != nil {
			bytes += int(unsafe.Sizeof(components.PartColour{}))
		}
	}
	for _, script := range d.Scripts {
		bytes += strings.Count(script.Path, "/") * pathNameBytes
	}
	if stock := d.Components.Inventory; stock != nil {
		bytes += listBytes(stock.Stacks)
	}
	d.eachText(func(text *string) { bytes += allocated(len(*text)) })
	return bytes
}

func listBytes[T any](list []T) int { return allocated(len(list) * int(unsafe.Sizeof(*new(T)))) }

// allocated returns about what the runtime sets aside for an object: a size class, or whole pages for a large one.
func allocated(bytes int) int {
	const largeBytes, pageBytes, wordBytes = 32 << 10, 8 << 10, 8
	if bytes > largeBytes {
		return (bytes + pageBytes - 1) / pageBytes * pageBytes
	}
	return (bytes + bytes/8 + wordBytes - 1) / wordBytes * wordBytes
}

// eachText visits every text of a design but its name.
func (d *Design) eachText(visit func(*string)) {
	all := func(texts ...*string) {
		for _, text := range texts {
			visit(text)
		}
	}
	visit(&d.EntityType)
	for i := range d.Parts {
		p := &d.Parts[i]
		all(&p.ID, &p.Parent, &p.Tag, &p.Surface)
	}
	for i := range d.Materials {
		all(&d.Materials[i].ID, &d.Materials[i].SVG)
	}
	for i := range d.Includes {
		visit(&d.Includes[i].Tag)
	}
	for i := range d.Shows {
		all(&d.Shows[i].Label, &d.Shows[i].Text)
	}
	for i := range d.Scripts {
		all(&d.Scripts[i].Path, &d.Scripts[i].Source)
	}
	set := &d.Components
	if set.Interactable != nil {
		all(&set.Interactable.Verb, &set.Interactable.Hint)
	}
	if set.Script != nil {
		visit(&set.Script.ScriptPath)
	}
	if set.Inventory != nil {
		for i := range set.Inventory.Stacks {
			visit(&set.Inventory.Stacks[i].Item)
		}
	}
}

// compact frees what reading a design left attached to it: the spare capacity of its lists, and whatever was trimmed
// from its texts.
func (d *Design) compact() {
	d.Name, d.Parts, d.Includes = strings.Clone(d.Name), slices.Clone(d.Parts), slices.Clone(d.Includes)
	for i := range d.Parts {
		d.Parts[i].Path = slices.Clone(d.Parts[i].Path)
	}
	d.eachText(func(text *string) { *text = strings.Clone(*text) })
}

// UnmarshalJSONFrom reads a design that was stored or sent by a world.
func (d *Design) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	type plain Design
	err := json.UnmarshalDecode(dec, (*plain)(d))
	d.compact()
	return err
}
