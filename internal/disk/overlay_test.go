package disk_test

import (
	"fmt"
	"testing"

	"github.com/throng/throng/internal/disk"
)

func TestChangesStandOverAnotherDesignsFiles(t *testing.T) {
	d := disk.New(disk.NewBase(map[disk.Path]string{"/a/b": "", "/c": "", "/gone": "", "/old/x": "", "/old/new": "",
		"/none/y": ""}))
	file := disk.Entry{Kind: disk.File, Text: "mine"}
	d.Apply(d.Overlay(disk.Edit{
		"/a": file, "/c/d": file, "/lib/e": file, "/gone": {}, "/old": {}, "/old/x": {},
		"/none": {}, "/none/y": {}, "/never": {},
	}))
	if got := fmt.Sprint(d.Paths(), d.At("/a"), d.At("/c").Kind == disk.Folder, d.Len()); got !=
		fmt.Sprint("[/a /c /c/d /lib /lib/e /old /old/new] ", file, true, 7) {
		t.Errorf("the disk has %s", got)
	}
}
