package disk

import (
	"strings"

	"github.com/throng/throng/internal/sandbox"
)

// Overlay returns the edit that gives a fresh disk the changes of another, which may have started from other files.
// Where the two disagree about what is a folder, the changes stand.
func (d *Disk) Overlay(changes Edit) Edit {
	edit := Edit{}
	for p, entry := range changes {
		for above := parent(p); entry.Kind != Absent && above != sandbox.Root; above = parent(above) {
			edit[above] = Entry{Kind: Folder}
		}
		// A folder that was removed may since have been given files by the design.
		if entry.Kind != Absent || d.At(p).Kind == File && edit[p].Kind == Absent {
			edit[p] = entry
		}
	}
	for p := range d.shipped {
		for above := parent(p); above != sandbox.Root; above = parent(above) {
			if edit[above].Kind == File {
				edit[p] = Entry{}
			}
		}
	}
	for p, entry := range changes {
		if entry.Kind == Absent && d.At(p).Kind == Folder && edit[p].Kind == Absent && !d.keepsWithin(p, changes) {
			edit[p] = entry
		}
	}
	return edit
}

// keepsWithin reports whether a folder has something that some changes do not remove.
func (d *Disk) keepsWithin(folder Path, changes Edit) bool {
	for p := range d.shipped {
		if _, changed := changes[p]; !changed && strings.HasPrefix(string(p), string(folder)+"/") {
			return true
		}
	}
	return false
}
