package scripting_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/wire"
)

func TestFileCallsAndTheirRefusals(t *testing.T) {
	y := newYard(t, "", "Limits.MaxVirtualFilesPerComputer=6", "Limits.MaxVirtualFileSize=2000")
	y.run(`
		print(fs.write("/a/b/c.txt", "one\0"), fs.append("/a/b/c.txt", "two"), #fs.read("/a/b/c.txt"))
		print(table.concat(fs.list("/"), " "), fs.exists("/a"), fs.exists("/A"), fs.usage().files)
		print(fs.read("/etc/passwd"))
		print(fs.read("/a/../main.lua"))
		print(fs.read("/a"))
		print(fs.write("/main.lua/x", ""))
		print(fs.list("/main.lua"))
		print(fs.mkdir("/a"))
		print(fs.remove("/a"))
		print(fs.remove("/"))
		print(fs.write("/big", ("x"):rep(2000)), fs.append("/big", "x"))
		print(fs.write("/d/e", ""))
		print(fs.remove("/a/b/c.txt"), fs.remove("/a/b"), fs.mkdir("/d"))`)
	y.prints("true true 7", "a/ main.lua true false 4", "nil notfound: There is no /etc/passwd. notfound",
		"nil invalidpath: * invalidpath",
		"nil * isadirectory", "nil * notadirectory", "nil * notadirectory", "nil * alreadyexists", "nil * notempty",
		"nil * invalidpath",
		"true nil toolarge: A file of 2001 bytes is over MaxVirtualFileSize (2000). toolarge",
		"nil *MaxVirtualFilesPerComputer (6). toomanyfiles", "true true true")
	before := y.ada.Must(&wire.ReadMachine{Entity: y.machine}).Machine
	y.Restart()
	if after := y.ada.Must(&wire.ReadMachine{Entity: y.machine}).Machine; !slices.Equal(before.Files, after.Files) ||
		!slices.Equal(after.Folders, []string{"/a", "/d"}) {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestDiskQuotasFollowTheThing(t *testing.T) {
	y := newYard(t, "", "Limits.MaxDiskBytesPerPlayer=1024")
	small, other := y.ada.Build(y.ada.Design("Small", 1, `"Components":{"computer":{"DiskBytes":10}}`), 1000, 1000),
		y.bob.Machine(1000, 1004, "")
	write := func(id components.EntityID, bytes int) *wire.ProgramEntity {
		return &wire.ProgramEntity{Entity: id, Path: "/f", Source: strings.Repeat("x", bytes)}
	}
	if got := y.ada.Refused(write(small, 11), wire.OverLimit, "DiskBytes (10)"); got.FileError != components.FileDiskFull {
		t.Errorf("the refusal is %v", got.FileError)
	}
	y.ada.Must(write(y.machine, 1022))
	y.bob.Must(write(other, 100))
	y.Restart()
	y.ada.Inspect(small)
	y.ada.Refused(write(small, 1), wire.OverLimit, "MaxDiskBytesPerPlayer (1024)")
	y.bob.Must(&wire.StopEntity{})
	offer := y.ada.Must(&wire.TransferOwnership{Entity: y.machine, To: "bob"})
	y.bob.Refused(&wire.AnswerPrompt{PromptID: offer.PromptID, Option: 1}, wire.OverLimit, "MaxDiskBytesPerPlayer")
	y.bob.Must(&wire.DemolishEntity{Entity: other})
	y.bob.Must(&wire.AnswerPrompt{PromptID: offer.PromptID, Option: 1})
	if y.World.DiskUsed(y.ada.ID) != 0 || y.World.DiskUsed(y.bob.ID) != 1024 {
		t.Errorf("ada has %d bytes, and bob %d", y.World.DiskUsed(y.ada.ID), y.World.DiskUsed(y.bob.ID))
	}
	y.bob.Must(&wire.DemolishEntity{Entity: y.machine})
	for _, space := range []string{"f", "F", "x"} {
		_ = y.Store.Scan([]byte(space), func(key, _ []byte) error { t.Errorf("%q is left", key); return nil })
	}
}

func TestADesignsFilesAreEachThingsOwn(t *testing.T) {
	y := newYard(t, "")
	one, two := y.ada.Build(shipped.Lamp, 1000, 1000), y.ada.Build(shipped.Lamp, 1002, 1000)
	y.ada.Must(&wire.DeleteFile{Entity: one, Path: "/main.lua"})
	y.Restart()
	y.ada.Inspect(one)
	y.Step(5)
	y.ada.Refused(&wire.ReadMachine{Entity: one, Path: "/main.lua"}, wire.NotFound, "There is no /main.lua")
	if got := y.ada.Must(&wire.ReadMachine{Entity: one}).Machine.Processes; len(got) != 1 ||
		got[0].ScriptError != components.ScriptNotFound {
		t.Errorf("with its file gone, the lamp has %+v", got)
	}
	if !strings.Contains(y.ada.File(two, "/main.lua"), "events.on") || y.World.DiskUsed(y.ada.ID) != 0 {
		t.Errorf("the other lamp lost its file, or is charged for it")
	}
}

func TestRequire(t *testing.T) {
	y := newYard(t, "")
	for path, source := range map[string]string{"/lib/a/b.lua": `loads = (loads or 0) + 1 return {n = 4}`,
		"/broken.lua": "\n\nreturn +", "/raises.lua": "\nerror('no')"} {
		if warned := y.ada.Must(&wire.ProgramEntity{Entity: y.machine, Path: path,
			Source: source}).Findings != nil; warned != (path == "/broken.lua") {
			t.Errorf("writing %s warns: %v", path, warned)
		}
	}
	y.run(`print(require("a.b").n, require("a.b") == require("a.b"), loads) print(require("/lib/a/b.lua").n)
		for _, name in ipairs{"broken", "raises", "io", "../../etc/passwd"} do print(pcall(require, name)) end`)
	y.Step(6)
	y.prints("4 true 1", "4", "false */broken.lua:3:*", "false /raises.lua:2: no", `false *module "io" not found*`,
		"false *not found*")
}

func TestAScriptAsPeopleSaveItGivesTheCleanResult(t *testing.T) {
	y := newYard(t, "")
	const clean = "-- a\nprint(#[[\nx\ny]])\nerror('here')\n"
	for _, source := range []string{clean, "\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.TrimSpace(clean)} {
		y.ada.Run(y.machine, source)
		y.prints("3", "/main.lua:5: here")
	}
}
