// Package disk is the files of one machine. It has nothing to do with the host's, and stores nothing itself.
//
// A disk starts as the scripts of a design, which every thing built from that shares. Only what differs from them is
// stored ([Disk.Row]) and counted against an owner ([Disk.Stored]). A change is first an [Edit], so that a caller can
// check the rest of its rules before any of it happens.
package disk

import (
	"cmp"
	"crypto/sha256"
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

// Version tells one text of a file from another. It is empty where there is no file.
func (e Entry) Version() string {
	if e.Kind != File {
		return ""
	}
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(e.Text)))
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

// Base is the files that disks start with, and the folders above them. It never changes, so any number share it.
type Base struct {
	entries map[Path]Entry
	bytes   int
}

// NewBase returns a base that holds some files.
func NewBase(files map[Path]string) *Base {
	b := &Base{entries: map[Path]Entry{}}
	for p, text := range files {
		b.entries[p], b.bytes = Entry{File, text}, b.bytes+len(text)
		for above := parent(p); above != sandbox.Root; above = parent(above) {
			b.entries[above] = Entry{Kind: Folder}
		}
	}
	return b
}

// Disk is a machine's files.
//
// Invariant: every entry's parent is the root or a folder among the entries.
type Disk struct {
	shipped map[Path]Entry
	// rows is what differs from shipped, by path. A map would keep its largest size after files were removed.
	rows                 []row
	count, bytes, stored int
}

type row struct {
	path Path
	Entry
}

// New returns a disk that holds the files of a base, or with nil none.
func New(base *Base) *Disk {
	base = cmp.Or(base, &Base{})
	return &Disk{shipped: base.entries, count: len(base.entries), bytes: base.bytes}
}

// Clone returns a disk that holds the same, and changes apart from this one.
func (d *Disk) Clone() *Disk {
	clone := *d
	clone.rows = slices.Clone(d.rows)
	return &clone
}

func (d *Disk) find(p Path) (at int, found bool) {
	return slices.BinarySearchFunc(d.rows, p, func(r row, p Path) int { return cmp.Compare(r.path, p) })
}

// At returns what is at a path.
func (d *Disk) At(p Path) Entry {
	if p == sandbox.Root {
		return Entry{Kind: Folder}
	}
	if at, found := d.find(p); found {
		return d.rows[at].Entry
	}
	return d.shipped[p]
}

// Paths lists every file and folder, in order.
func (d *Disk) Paths() []Path {
	paths := slices.AppendSeq(d.Rowed(), maps.Keys(d.shipped))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(p Path) bool { return d.At(p).Kind == Absent })
}

// Len returns the number of files and folders.
func (d *Disk) Len() int { return d.count }

// Rows returns the number of paths that differ from the design.
func (d *Disk) Rows() int { return len(d.rows) }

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
	for p := range d.shipped {
		if _, differs := d.find(p); !differs && parent(p) == folder {
			held = append(held, p)
		}
	}
	for _, r := range d.rows {
		if r.Kind != Absent && parent(r.path) == folder {
			held = append(held, r.path)
		}
	}
	slices.Sort(held)
	return held, nil
}
