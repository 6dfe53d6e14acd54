// Package gltf writes designs, and things built from them, as binary glTF 2.0. It takes only what anybody who looks at
// a thing can see, needs no world and touches no file. Both use metres, with Y up and a thing's front towards +Z.
package gltf

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/internal/design"
)

// MediaType is that of a .glb file.
const MediaType = "model/gltf-binary"

// Limits bound the size of a file, and with it the work of making it.
type Limits struct {
	Name     string // of MaxBytes, for a refusal
	MaxBytes int
	// MaxDrawings is how many surfaces become textures. Any further one is given as its average colour.
	MaxDrawings int
}

// File is a document that is being made. Whatever is added is encoded at once, so its size is always known.
type File struct {
	limits Limits

	nodes, meshes, materials, textures, images, accessors, bufferViews list
	buffer                                                             []byte

	textureOf      map[string]int // by drawing
	materialOf     map[Paint]int
	geometryOf     map[geometryKey]Geometry
	geometryOfPart map[*design.Part]Geometry
	meshOf         map[Primitive]int
}

// New returns an empty file.
func New(limits Limits) *File {
	return &File{
		limits: limits, textureOf: map[string]int{}, materialOf: map[Paint]int{},
		geometryOf: map[geometryKey]Geometry{}, geometryOfPart: map[*design.Part]Geometry{},
		meshOf: map[Primitive]int{},
	}
}

// list is one of a document's arrays, as JSON without its brackets.
type list struct {
	text  []byte
	count int
}

// add returns the item's index.
func add[T any](l *list, item T) int {
	if l.count > 0 {
		l.text = append(l.text, ',')
	}
	l.text = codec.Append(l.text, item)
	l.count++
	return l.count - 1
}

type namedList struct {
	name string
	*list
}

func (f *File) lists() [7]namedList {
	return [...]namedList{
		{"nodes", &f.nodes}, {"meshes", &f.meshes}, {"materials", &f.materials}, {"textures", &f.textures},
		{"images", &f.images}, {"accessors", &f.accessors}, {"bufferViews", &f.bufferViews},
	}
}

// frameBytes is ample for the headers, and the JSON that is in no list.
const frameBytes = 512

func (f *File) size() int {
	bytes := frameBytes + len(f.buffer)
	for _, l := range f.lists() {
		bytes += len(l.text)
	}
	return bytes
}

// Err reports that the file has outgrown its limit. Whoever adds to it in a loop stops then.
func (f *File) Err() error {
	if f.size() > f.limits.MaxBytes {
		return fmt.Errorf("as glTF it is larger than %s (%d)", f.limits.Name, f.limits.MaxBytes)
	}
	return nil
}

// Encode returns the .glb file whose scene is one node.
func (f *File) Encode(root int) ([]byte, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	const headerBytes, chunkHeaderBytes, version = 12, 8, 2
	out := append(make([]byte, 0, f.size()), "glTF\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00JSON"...)
	out = fmt.Appendf(out, `{"asset":{"version":"2.0","generator":"Throng"},"scene":0,"scenes":[{"nodes":[%d]}]`, root)
	for _, l := range f.lists() {
		if l.count > 0 { // the format forbids an empty array
			out = append(append(fmt.Appendf(out, `,%q:[`, l.name), l.text...), ']')
		}
	}
	out = padded(fmt.Appendf(out, `,"buffers":[{"byteLength":%d}]}`, len(f.buffer)), ' ')
	binary.LittleEndian.PutUint32(out[headerBytes:], uint32(len(out)-headerBytes-chunkHeaderBytes))
	out = append(binary.LittleEndian.AppendUint32(out, uint32(len(f.buffer))), "BIN\x00"...)
	out = append(out, f.buffer...)
	binary.LittleEndian.PutUint32(out[4:], version)
	binary.LittleEndian.PutUint32(out[8:], uint32(len(out)))
	return out, nil
}

// padded fills up to a multiple of four bytes, at which every chunk and view must start.
func padded(b []byte, with byte) []byte { return append(b, slices.Repeat([]byte{with}, -len(b)&3)...) }

// view makes a view of all that has been appended to the buffer since an offset.
func (f *File) view(offset, target int) int {
	index := add(&f.bufferViews, struct {
		Buffer int `json:"buffer"`
		Offset int `json:"byteOffset"`
		Length int `json:"byteLength"`
		Target int `json:"target,omitzero"`
	}{0, offset, len(f.buffer) - offset, target})
	f.buffer = padded(f.buffer, 0)
	return index
}
