// Package testdisk lets a test watch, delay or fail what is done to a disk.
package testdisk

import (
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
)

// Hook calls hook before each operation on a disk. Its error is the operation's.
func Hook(disk vfs.FS, hook errorfs.InjectorFunc) vfs.FS {
	return hooked{errorfs.Wrap(disk, hook), hook}
}

type hooked struct {
	*errorfs.FS
	hook errorfs.InjectorFunc
}

// ReuseForWrite covers the logs that Pebble recycles, which errorfs leaves out.
func (h hooked) ReuseForWrite(old, path string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := h.FS.ReuseForWrite(old, path, category)
	if err != nil {
		return nil, err
	}
	return errorfs.WrapFile(file, errorfs.InjectorFunc(func(op errorfs.Op) error {
		op.Path = path
		return h.hook(op)
	})), nil
}
