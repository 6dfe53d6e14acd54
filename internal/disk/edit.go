package disk

import (
	"slices"

	"github.com/throng/throng/components"
)

// Edit is what some paths are to become. It holds only until the disk next changes.
type Edit map[Path]Entry

// Write plans to make or replace a file, and to make the folders above it.
func (d *Disk) Write(p Path, text string, limits Limits) (Edit, error) {
	old := d.At(p)
	switch after := d.bytes - len(old.Text) + len(text); {
	case old.Kind == Folder:
		return nil, notAFile(p)
	case len(text) > limits.FileBytes:
		return nil, Refuse(components.FileTooLarge, "A file of %d bytes is over MaxVirtualFileSize (%d).", len(text),
			limits.FileBytes)
	case after > limits.DiskBytes && after > d.bytes:
		return nil, Refuse(components.FileDiskFull,
			"The files would take %d bytes, which is over this computer's DiskBytes (%d).", after, limits.DiskBytes)
	}
	return d.place(p, Entry{File, text}, limits)
}

// MakeFolder plans to make a folder, and those above it.
func (d *Disk) MakeFolder(p Path, limits Limits) (Edit, error) {
	if d.At(p).Kind != Absent {
		return nil, Refuse(components.FileAlreadyExists, "%s is there already.", p)
	}
	return d.place(p, Entry{Kind: Folder}, limits)
}

func (d *Disk) place(p Path, entry Entry, limits Limits) (Edit, error) {
	edit, above := Edit{p: entry}, parent(p)
	for ; d.At(above).Kind == Absent; above = parent(above) {
		edit[above] = Entry{Kind: Folder}
	}
	switch {
	case d.At(above).Kind == File:
		return nil, notAFolder(above)
	case d.At(p).Kind == Absent && d.count+len(edit) > limits.Entries:
		return nil, Refuse(components.FileTooManyFiles,
			"That would make %d files and folders, which is over MaxVirtualFilesPerComputer (%d).",
			d.count+len(edit), limits.Entries)
	}
	return edit, nil
}

// Remove plans to delete a file, or a folder that is empty.
func (d *Disk) Remove(p Path) (Edit, error) {
	switch kind := d.At(p).Kind; {
	case kind == Absent:
		return nil, notFound(p)
	case p == parent(p):
		return nil, Refuse(components.FileInvalidPath, "/ cannot be removed.")
	case kind == Folder:
		if held, _ := d.List(p); len(held) > 0 {
			return nil, Refuse(components.FileNotEmpty, "%s is not empty.", p)
		}
	}
	return Edit{p: {}}, nil
}

// Growth returns what an edit would add to Stored.
func (d *Disk) Growth(edit Edit) (bytes int) {
	for p, entry := range edit {
		bytes += d.cost(p, entry) - d.cost(p, d.At(p))
	}
	return bytes
}

func (d *Disk) cost(p Path, entry Entry) int {
	if entry.Kind == Absent || entry == d.shipped[p] {
		return 0
	}
	return len(p) + len(entry.Text)
}

// NewRows returns how many files and folders an edit would write that have no row yet.
func (d *Disk) NewRows(edit Edit) (rows int) {
	for p, entry := range edit {
		if _, found := d.find(p); !found && d.cost(p, entry) > 0 {
			rows++
		}
	}
	return rows
}

// Apply makes an edit.
func (d *Disk) Apply(edit Edit) {
	d.stored += d.Growth(edit)
	for p, entry := range edit {
		old := d.At(p)
		d.bytes += len(entry.Text) - len(old.Text)
		if old.Kind != Absent {
			d.count--
		}
		if entry.Kind != Absent {
			d.count++
		}
		switch at, found := d.find(p); {
		case found && entry == d.shipped[p]:
			d.rows = slices.Concat(d.rows[:at], d.rows[at+1:]) // a new list, so that the memory is freed
		case found:
			d.rows[at].Entry = entry
		case entry != d.shipped[p]:
			d.rows = slices.Insert(d.rows, at, row{p, entry})
		}
	}
}

// Row returns what to store for a path: its Kind, then its text. It is nil if the path is as the design has it.
func (d *Disk) Row(p Path) []byte {
	if at, found := d.find(p); found {
		return append([]byte{byte(d.rows[at].Kind)}, d.rows[at].Text...)
	}
	return nil
}

// Rowed lists every path that has a row.
func (d *Disk) Rowed() []Path {
	paths := make([]Path, len(d.rows))
	for i, r := range d.rows {
		paths[i] = r.path
	}
	return paths
}

// Restore adds a stored row, which is not empty, to an edit.
func (e Edit) Restore(p Path, row []byte) { e[p] = Entry{Kind(row[0]), string(row[1:])} }
