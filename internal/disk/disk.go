// Package disk is the files of one machine. It has nothing to do with the host's, and stores nothing itself.
//
// A disk starts as the scripts of a design, which every thing built from that shares. Only what differs from them is
// stored ([Disk.Row]) and counted against an owner ([Disk.Stored]). A change is first an [Edit], so that a caller can
// check the rest of its rules before any of it happens.
package disk

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox"
)

// Path names a file or a folder.
type Path = sandbox.Path

// Entry is a file or a folder. The zero Entry is neither, and stands for one that is not there.
type Entry struct {
	Kind Kind
	Text string // any bytes
}

// Kind is the first byte of an entry's row.
type Kind byte

// The kinds.
const (
	Absent Kind = 0
	File   Kind = 'f'
	Folder Kind = 'd'
)

// Limits bound what a change may grow a disk to. One that is over them already can still shrink.
type Limits struct{ FileBytes, Entries, DiskBytes int }

// Error is why an operation was refused.
type Error struct {
	Kind     components.FileSystemError
	Sentence string
}

func (e *Error) Error() string { return e.Sentence }

// Refuse words an Error.
func Refuse(kind components.FileSystemError, format string, figures ...any) error {
	return &Error{kind, fmt.Sprintf(format, figures...)}
}

// Parse checks a path.
func Parse(text string) (Path, error) {
	parsed, err := sandbox.ParsePath(text)
	if err != nil {
		return "", Refuse(components.FileInvalidPath, "%v.", err)
	}
	return parsed, nil
}

func parent(p Path) Path { return Path(path.Dir(string(p))) }

// Disk is a machine's files.
//
// Invariant: every entry's parent is the root or a folder among the entries.
type Disk struct {
	shipped, entries map[Path]Entry
	bytes, stored    int
}

// New returns a disk that holds some files, and the folders above them.
func New(files map[Path]string) *Disk {
	d := &Disk{shipped: map[Path]Entry{}}
	for p, text := range files {
		d.shipped[p], d.bytes = Entry{File, text}, d.bytes+len(text)
		for above := parent(p); above != sandbox.Root; above = parent(above) {
			d.shipped[above] = Entry{Kind: Folder}
		}
	}
	d.entries = maps.Clone(d.shipped)
	return d
}

// At returns what is at a path.
func (d *Disk) At(p Path) Entry {
	if p == sandbox.Root {
		return Entry{Kind: Folder}
	}
	return d.entries[p]
}

// Paths lists every file and folder, in order.
func (d *Disk) Paths() []Path { return slices.Sorted(maps.Keys(d.entries)) }

// Len returns the number of files and folders.
func (d *Disk) Len() int { return len(d.entries) }

// Bytes returns the size of all the files.
func (d *Disk) Bytes() int { return d.bytes }

// Stored returns the size of what differs from the design.
func (d *Disk) Stored() int { return d.stored }

func notFound(p Path) error { return Refuse(components.FileNotFound, "There is no %s.", p) }

func notAFile(p Path) error {
	return Refuse(components.FileIsADirectory, "%s is a folder, and not a file.", p)
}

func notAFolder(p Path) error {
	return Refuse(components.FileNotADirectory, "%s is a file, and not a folder.", p)
}

// Read returns a file's text.
func (d *Disk) Read(p Path) (string, error) {
	switch entry := d.At(p); entry.Kind {
	case Absent:
		return "", notFound(p)
	case Folder:
		return "", notAFile(p)
	default:
		return entry.Text, nil
	}
}

// List returns what a folder holds, in order.
func (d *Disk) List(folder Path) (held []Path, err error) {
	switch d.At(folder).Kind {
	case Absent:
		return nil, notFound(folder)
	case File:
		return nil, notAFolder(folder)
	}
	for p := range d.entries {
		if parent(p) == folder {
			held = append(held, p)
		}
	}
	slices.Sort(held)
	return held, nil
}
