package action

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// machine finds a computer that the caller may program.
func (c *Call) machine(id components.EntityID) (*world.Machine, error) {
	e, err := c.thing("Entity", id, components.PermitProgram)
	if err != nil {
		return nil, err
	}
	return c.computerOf(e)
}

func (c *Call) computerOf(e ecs.Entity) (*world.Machine, error) {
	if m := c.Machine(e); m != nil {
		return m, nil
	}
	return nil, world.RefuseScript(components.ScriptNoComputer, wire.Invalid,
		"%s has no computer: its design declares none.", c.name(e))
}

// refuseFile makes a refusal of a disk's error, and keeps nil as nil.
func refuseFile(err error) error {
	failure, ok := errors.AsType[*disk.Error](err)
	if !ok {
		return err
	}
	code := wire.Conflict
	switch failure.Kind {
	case components.FileInvalidPath:
		code = wire.Invalid
	case components.FileNotFound:
		code = wire.NotFound
	case components.FileTooLarge, components.FileTooManyFiles, components.FileDiskFull:
		code = wire.OverLimit
	}
	return &wire.Refusal{Code: code, Sentence: failure.Sentence, Details: wire.Details{FileError: failure.Kind}}
}

// Editor plans a change to a path.
type Editor func(*disk.Disk, disk.Path, disk.Limits) (disk.Edit, error)

// Writing makes or replaces a file.
func Writing(text string) Editor {
	return func(d *disk.Disk, path disk.Path, limits disk.Limits) (disk.Edit, error) {
		return d.Write(path, text, limits)
	}
}

// Removing deletes a file or an empty folder.
func Removing(d *disk.Disk, path disk.Path, _ disk.Limits) (disk.Edit, error) { return d.Remove(path) }

// planEdit holds a change to a machine's files to every limit. Its error is a disk's.
func (c *Call) planEdit(m *world.Machine, written string, editor Editor) (disk.Edit, error) {
	path, err := disk.Parse(written)
	if err != nil {
		return nil, err
	}
	edit, err := editor(m.Disk, path, c.diskLimits(c.Computers.Get(m.Entity)))
	if err != nil {
		return nil, err
	}
	if player, charged := c.Payer(c.Identities.Get(m.Entity)); charged {
		if err := c.thingRoom(player, m.Disk.NewRows(edit)*world.FileWeight); err != nil {
			return nil, disk.Refuse(components.FileDiskFull, "%v", err)
		}
	}
	return edit, c.diskRoom(c.OwningPlayer(c.Identities.Get(m.Entity).Owner), m.Disk.Growth(edit))
}

func (c *Call) diskLimits(computer *components.Computer) disk.Limits {
	return disk.Limits{
		FileBytes: c.Config.Limits.MaxVirtualFileSize, Entries: c.Config.Limits.MaxVirtualFilesPerComputer,
		DiskBytes: computer.DiskBytes,
	}
}

func (c *Call) diskRoom(player components.PlayerID, more int) error {
	if limit := c.Config.Limits.MaxDiskBytesPerPlayer; more > 0 && c.DiskUsed(player)+more > limit {
		return disk.Refuse(components.FileDiskFull,
			"Its owner's files would take %d bytes, which is over MaxDiskBytesPerPlayer (%d).", c.DiskUsed(player)+more, limit)
	}
	return nil
}

// bytesPerAction is how much writing or reading of files costs one more action.
const bytesPerAction = 8 << 10

func (c *Call) editFile(id components.EntityID, path string, editor Editor) (*world.Machine, Change, error) {
	m, err := c.machine(id)
	if err != nil {
		return nil, nil, err
	}
	edit, err := c.planEdit(m, path, editor)
	return m, func(*wire.Result) { c.reprogram(m, edit) }, refuseFile(err)
}

func prepareProgram(w *world.World, r *wire.ProgramEntity) (Action, error) {
	// Work in progress is worth keeping, so a script that does not compile is written, and its author is told.
	var wrong error
	path, err := disk.Parse(r.Path)
	if err == nil && strings.HasSuffix(strings.ToLower(r.Path), ".lua") {
		_, wrong = w.CompileScript(path, r.Source)
	}
	version := disk.Entry{Kind: disk.File, Text: r.Source}.Version()
	return func(c *Call) (Change, error) {
		m, write, err := c.editFile(r.Entity, r.Path, Writing(r.Source))
		c.Surcharge = len(r.Source) / bytesPerAction
		if err == nil && r.IfVersion != nil {
			err = c.checkVersion(m, path, *r.IfVersion, version)
		}
		return func(result *wire.Result) {
			result.Version = version
			if write(result); wrong != nil {
				result.Findings = []wire.Finding{c.scriptFinding(m.Entity, "syntax",
					"It is written, but will not run: "+wrong.Error())}
			}
		}, err
	}, nil
}

// checkVersion refuses to write over a text that the caller has not seen. A file that already has the new text passes,
// so that a save whose answer was lost can be sent again.
func (c *Call) checkVersion(m *world.Machine, path disk.Path, seen, written string) error {
	entry := m.Disk.At(path)
	c.Surcharge += len(entry.Text) / bytesPerAction
	if now := entry.Version(); now == seen || now == written {
		return nil
	}
	refusal := wire.Refuse(wire.Conflict, "%s has changed since it was read.", components.Quote(string(path)))
	refusal.Stale = true
	return refusal
}

func (c *Call) scriptFinding(e ecs.Entity, code, message string) wire.Finding {
	return wire.Finding{
		Severity: components.RouteWarning, Code: code, At: c.Position(e), Entity: c.Identities.Get(e).ID, Message: message,
	}
}

func deleteFile(c *Call, r *wire.DeleteFile) (Change, error) {
	_, remove, err := c.editFile(r.Entity, r.Path, Removing)
	return remove, err
}

func startScript(c *Call, r *wire.StartScript) (Change, error) {
	m, err := c.machine(r.Entity)
	if err != nil {
		return nil, err
	}
	path, err := disk.Parse(cmp.Or(r.Path, cmp.Or(c.Scripts.Get(m.Entity), &components.Script{}).ScriptPath))
	if err != nil {
		return nil, refuseFile(err)
	}
	replaced := slices.DeleteFunc(slices.Clone(c.Processes.On(m.ID)), func(p *world.Process) bool {
		return !r.Replace || p.Path != path
	})
	if err := c.mayStart(m, len(replaced)); err != nil {
		return nil, err
	}
	if !c.Powered(m.Entity) {
		return nil, world.RefuseScript(components.ScriptUnpowered, wire.Conflict,
			"%s has no power, so it cannot start a script.", c.name(m.Entity))
	}
	program, _, err := c.Program(m, path)
	return func(result *wire.Result) {
		ran := c.processesOn(m.ID)
		c.stopAll(replaced)
		result.ProcessID = c.StartProcess(m, path, program).ID
		c.recordScripts(m, ran)
	}, err
}

// mayStart refuses unless a machine may have another process, once some have been stopped.
func (c *Call) mayStart(m *world.Machine, stopping int) error {
	limits, player := &c.Config.Limits, c.OwningPlayer(c.Identities.Get(m.Entity).Owner)
	tooMany := func(sentence string, limit int) error {
		return world.RefuseScript(components.ScriptTooManyProcesses, wire.OverLimit, sentence, limit)
	}
	switch {
	case !c.Config.World.Scripts:
		return wire.Refuse(wire.Unavailable, "This world runs no scripts: World.Scripts is false.")
	case len(c.Processes.On(m.ID))-stopping >= limits.MaxLuaProcessesPerComputer:
		return tooMany("This computer is at MaxLuaProcessesPerComputer (%d).", limits.MaxLuaProcessesPerComputer)
	case len(c.Processes.OfPlayer(player))-stopping >= limits.MaxLuaProcessesPerPlayer:
		return tooMany("Its owner is at MaxLuaProcessesPerPlayer (%d).", limits.MaxLuaProcessesPerPlayer)
	case !c.MayScriptAt(player, m.Entity):
		return tooMany("Its owner's processes are already in MaxScriptedRegionsPerPlayer (%d) other regions.",
			limits.MaxScriptedRegionsPerPlayer)
	}
	return nil
}

// autoStart runs the script that a new thing's design names. If it may not, the thing stands and its builder is told.
func (c *Call) autoStart(e ecs.Entity) []wire.Finding {
	run := c.Scripts.Get(e)
	if run == nil || !run.AutoStart {
		return nil
	}
	m, path := c.Machine(e), disk.Path(run.ScriptPath)
	if m.Disk.At(path).Kind != disk.File {
		return nil
	}
	if err := c.mayStart(m, 0); err != nil {
		return []wire.Finding{c.scriptFinding(e, "script_not_started",
			"The script of "+c.name(e)+" was not started. "+err.Error())}
	}
	c.StartProcess(m, path, nil)
	return nil
}

func (c *Call) stopAll(processes []*world.Process) {
	for _, p := range processes {
		c.EndProcess(p, components.ProcessStopped, components.ScriptNone, "")
	}
}

func stopScript(c *Call, r *wire.StopScript) (Change, error) {
	m, err := c.machine(r.Entity)
	if err != nil {
		return nil, err
	}
	stopped := slices.DeleteFunc(slices.Clone(c.Processes.On(m.ID)), func(p *world.Process) bool {
		return r.ProcessID != 0 && p.ID != r.ProcessID
	})
	if r.ProcessID != 0 && len(stopped) == 0 {
		return nil, world.RefuseScript(components.ScriptNotFound, wire.NotFound, "No process %d is alive on %s.", r.ProcessID,
			c.name(m.Entity))
	}
	return func(*wire.Result) {
		ran := c.processesOn(m.ID)
		c.stopAll(stopped)
		c.recordScripts(m, ran)
	}, nil
}

func readMachine(c *Call, r *wire.ReadMachine) (Change, error) {
	m, err := c.machine(r.Entity)
	if err != nil {
		return nil, err
	}
	var source *string
	var version string
	if r.Path != "" {
		path, err := disk.Parse(r.Path)
		var text string
		if err == nil {
			text, err = m.Disk.Read(path)
		}
		if err != nil {
			return nil, refuseFile(err)
		}
		source, c.Surcharge = new(strings.ToValidUTF8(text, "\uFFFD")), len(text)/bytesPerAction
		version = m.Disk.At(path).Version()
	}
	return func(result *wire.Result) {
		m.Follow(c.actor.Player)
		result.Machine, result.Source, result.Version = c.describeMachine(m), source, version
	}, nil
}

func (c *Call) describeMachine(m *world.Machine) *wire.Machine {
	limits, computer := &c.Config.Limits, c.Computers.Get(m.Entity)
	described := &wire.Machine{Processes: slices.Clone(m.Ended), Output: slices.Clone(m.Output),
		Limits: wire.MachineLimits{
			DiskBytes: computer.DiskBytes, MemoryBytes: min(computer.MemoryBytes, limits.MaxLuaMemoryBytes),
			MaxVirtualFileSize: limits.MaxVirtualFileSize, MaxVirtualFilesPerComputer: limits.MaxVirtualFilesPerComputer,
			MaxLuaInstructionsPerExecution: limits.MaxLuaInstructionsPerExecution,
			MaxLuaProcessesPerComputer:     limits.MaxLuaProcessesPerComputer,
		}}
	for _, path := range m.Disk.Paths() {
		if entry := m.Disk.At(path); entry.Kind == disk.File {
			described.Files = append(described.Files, wire.File{Path: string(path), Bytes: len(entry.Text)})
		} else {
			described.Folders = append(described.Folders, string(path))
		}
	}
	for _, p := range c.Processes.On(m.ID) {
		described.Processes = append(described.Processes, wire.Process{ID: p.ID, Path: string(p.Path), State: p.State})
	}
	return described
}
