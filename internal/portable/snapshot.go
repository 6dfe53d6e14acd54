package portable

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Snapshot is a character in its envelope: a byte for the version, the content hash, and then the canonical JSON
// compressed with Zstandard.
type Snapshot []byte

const envelopeBytes = 1 + len(Hash{})

// Hash returns the content hash of a snapshot that has been sealed or opened.
func (s Snapshot) Hash() Hash { return Hash(s[1:envelopeBytes]) }

var compressor = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20)) // both are in range
	return encoder
})

// Seal checks a character and makes its snapshot.
func Seal(c *Character) (Snapshot, error) {
	text, err := c.Canonical()
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(text)
	s := compressor().EncodeAll(text, append([]byte{SnapshotFormatVersion}, hash[:]...))
	return s, MaxCompressedBytes.Check(len(s) - envelopeBytes)
}

// Open checks a snapshot and returns its character.
func Open(s Snapshot) (*Character, error) {
	if len(s) > 0 {
		if err := CheckVersion("the snapshot", uint64(s[0]), SnapshotFormatVersion); err != nil {
			return nil, err
		}
	}
	if len(s) <= envelopeBytes {
		return nil, errSnapshotCut
	}
	text, err := decompress(s[envelopeBytes:])
	if err != nil {
		return nil, err
	}
	if sha256.Sum256(text) != s.Hash() {
		return nil, HashMismatch.Because("the character does not match its content hash")
	}
	return Parse(text)
}

var errSnapshotCut = Truncated.Because("the snapshot ends too soon")

// decompress streams, so that it stops at the limit whatever the frames declare.
func decompress(payload []byte) ([]byte, error) {
	if err := MaxCompressedBytes.Check(len(payload)); err != nil {
		return nil, err
	}
	most := MaxCanonicalBytes.Value
	stream, err := zstd.NewReader(bytes.NewReader(payload), zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxMemory(uint64(most)))
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	text, err := io.ReadAll(io.LimitReader(stream, int64(most)+1))
	switch {
	case len(text) > most || errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, zstd.ErrWindowSizeExceeded):
		return nil, DecompressionBomb.Because("decompressing it takes more than %s (%d)", MaxCanonicalBytes.Name, most)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errSnapshotCut
	case err != nil:
		return nil, Malformed.Because("the snapshot cannot be decompressed: %v", err)
	}
	return text, nil
}
