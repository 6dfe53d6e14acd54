package feed

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/klauspost/compress/flate"
)

const (
	// minPackedBytes is the size under which a piece gains too little from compression.
	minPackedBytes = 320
	deflateLevel   = 2
)

// joiner builds a message from pieces that were each compressed alone.
//
// A deflate stream that ends in a sync flush ends with an empty stored block: a header, padding to a whole byte,
// and a length of 00 00 ff ff. A packed piece is such a stream less those four bytes, so it leaves a stored block
// open. Whatever is not compressed (commas, small pieces, the envelope) goes in that block, and the next piece
// follows. An open stored block is also how permessage-deflate wants a message to end.
type joiner struct {
	deflating bool
	out       []byte // empty until a packed piece is added; then it ends in an open stored block
	plain     []byte // what is to go in that block
	deflater  *flate.Writer
	packing   bytes.Buffer
}

func newJoiner() joiner {
	deflater, _ := flate.NewWriter(nil, deflateLevel) // fails only on a level out of range
	return joiner{deflater: deflater}
}

// whole returns a piece that is a message by itself.
func (j *joiner) whole(deflating bool, p *piece) (message []byte, deflated bool) {
	if deflating && len(p.Bytes) >= minPackedBytes {
		return j.packed(p), true
	}
	return p.Bytes, false
}

func (j *joiner) packed(p *piece) []byte {
	if len(p.packed) == 0 {
		j.packing = *bytes.NewBuffer(p.packed)
		j.deflater.Reset(&j.packing)
		_, _ = j.deflater.Write(p.Bytes) // a bytes.Buffer takes everything
		_ = j.deflater.Flush()
		p.packed = j.packing.Bytes()[:j.packing.Len()-4]
		j.packing = bytes.Buffer{} // the piece alone keeps the bytes
	}
	return p.packed
}

func (j *joiner) begin(deflating bool) {
	j.deflating, j.out, j.plain = deflating, j.out[:0], j.plain[:0]
}

func (j *joiner) text(s string) { j.plain = append(j.plain, s...) }

// piece adds one, and returns its size as it travels.
func (j *joiner) piece(p *piece) int {
	text := len(p.Bytes)
	if p.form == formSections {
		text = p.TextBytes
	}
	if !j.deflating || text < minPackedBytes {
		j.plain = append(j.plain, p.Bytes...)
		return len(p.Bytes)
	}
	j.closeBlock()
	j.out = append(j.out, j.packed(p)...)
	return len(p.packed)
}

// storedHeader opens a stored block that is not the last, at a byte's start.
const storedHeader = 0

func (j *joiner) closeBlock() {
	if len(j.out) == 0 {
		j.out = append(j.out, storedHeader)
	}
	for rest := j.plain; ; j.out = append(j.out, storedHeader) {
		size := uint16(min(len(rest), math.MaxUint16))
		j.out = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(j.out, size), ^size)
		if j.out, rest = append(j.out, rest[:size]...), rest[size:]; len(rest) == 0 {
			break
		}
	}
	j.plain = j.plain[:0]
}

// end returns the message, which is valid until the next begin.
func (j *joiner) end() (message []byte, deflated bool) {
	if len(j.out) == 0 {
		return j.plain, false
	}
	j.closeBlock()
	j.out = append(j.out, storedHeader)
	return j.out, true
}
