package portable

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"maps"
	"slices"
	"strings"
)

// A file starts with these. The line ends show whether something has treated it as text.
const (
	fileName = "throng character"
	fileMark = fileName + "\r\n\n"
)

// File is one revision of a character, with its profile's collections.
type File struct {
	Revision    int
	Snapshot    Snapshot
	Collections Collections
	// Ancestors is the content hashes of the revisions before this one, newest first, as far back as is known.
	Ancestors []Hash
}

// ancestorsVersion is the first with ancestors. A file that has none is written as version 1, for older releases.
const ancestorsVersion = 2

// Lineage returns what the file proves of its descent.
func (f *File) Lineage() Lineage {
	return Lineage{f.Revision, slices.Concat([]Hash{f.Snapshot.Hash()}, f.Ancestors)}
}

// Encode returns the mark, the version, the revision, its ancestors, the snapshot, the collections by kind, and a hash
// of all that.
func (f *File) Encode() ([]byte, error) {
	b := binary.AppendUvarint(append([]byte(fileMark), 1), uint64(f.Revision))
	if len(f.Ancestors) > 0 {
		b[len(fileMark)] = ancestorsVersion
		b = binary.AppendUvarint(b, uint64(len(f.Ancestors)))
		for _, hash := range f.Ancestors {
			b = append(b, hash[:]...)
		}
	}
	b = binary.AppendUvarint(appendRun(b, f.Snapshot), uint64(len(f.Collections)))
	for _, kind := range slices.Sorted(maps.Keys(f.Collections)) {
		b = appendRun(appendRun(b, []byte(kind)), f.Collections[kind].Encode())
	}
	sum := sha256.Sum256(b)
	return append(b, sum[:]...), MaxFileBytes.Check(len(b) + len(sum))
}

// ReadFile checks all of a file, and returns it with its character. It reads no further than MaxFileBytes.
func ReadFile(from io.Reader) (*File, *Character, error) {
	data, err := io.ReadAll(io.LimitReader(from, int64(MaxFileBytes.Value)+1))
	if err != nil {
		return nil, nil, err
	}
	f, err := decodeFile(data)
	if err != nil {
		return nil, nil, err
	}
	c, err := Open(f.Snapshot)
	return f, c, err
}

func decodeFile(data []byte) (*File, error) {
	r := reader{rest: data, what: "the file"}
	switch start := string(data[:min(len(data), len(fileMark)+len("\uFEFF"))]); {
	case strings.HasPrefix(start, fileMark) || strings.HasPrefix(fileMark, start):
	case strings.Contains(start, fileName):
		return nil, NotACharacter.Because("the file has been changed by something that took it for text: copy it again, " +
			"as binary")
	default:
		return nil, NotACharacter.Because("the file was not made by throng character pack")
	}
	r.take(len(fileMark))
	hasAncestors := r.version(FileFormatVersion) >= ancestorsVersion
	r.fail(MaxFileBytes.Check(len(data)))
	f := &File{Revision: r.count(MaxRevision), Collections: Collections{}}
	if hasAncestors {
		for hash := range slices.Chunk(r.take(r.count(MaxAncestors)*sha256.Size), sha256.Size) {
			f.Ancestors = append(f.Ancestors, Hash(hash))
		}
	}
	f.Snapshot = r.run(MaxFileBytes)
	runs := make([]struct{ kind, ids []byte }, r.count(MaxCollections))
	for i := range runs {
		runs[i].kind, runs[i].ids = r.run(MaxWordBytes), r.run(MaxFileBytes)
	}
	sum := r.take(sha256.Size)
	if err := r.end(); err != nil {
		return nil, err
	}
	if sha256.Sum256(data[:len(data)-len(sum)]) != Hash(sum) {
		return nil, HashMismatch.Because("the file does not match its checksum: it is damaged")
	}
	if f.Revision == 0 {
		return nil, Malformed.Because("revisions count from 1")
	}
	if hasAncestors && (len(f.Ancestors) == 0 || len(f.Ancestors) >= f.Revision) {
		return nil, Malformed.Because("the file lists %d ancestors of revision %d", len(f.Ancestors), f.Revision)
	}
	for i, run := range runs {
		err := CheckKind(string(run.kind))
		if i > 0 && bytes.Compare(runs[i-1].kind, run.kind) >= 0 {
			err = Malformed.Because("the file's collections are repeated, or out of order")
		}
		if err == nil {
			f.Collections[string(run.kind)], err = DecodeCollection(run.ids)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}
