package action

import (
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// restart is what a machine is to run once all its files are back. To start it sooner would run the player's code.
type restart struct {
	starting []history.Process // that the player stopped
	// deeds are marked as undone only with that start, so that a rollback which is interrupted comes to them again.
	deeds   []components.EventID
	stale   bool // a file has been put back, and what runs may have read the player's
	revived bool // it has been made again, so its processes have other ids than the history knows
}

func (r *Rollback) restartOf(machine components.EntityID) *restart {
	if r.restarts[machine] == nil {
		put(&r.restarts, machine, new(restart))
	}
	return r.restarts[machine]
}

// markLater has a deed marked as undone when its machine is restarted.
func (r *Rollback) markLater(event *history.Event) {
	plan := r.restartOf(subjectOf(event))
	plan.deeds = append(plan.deeds, event.ID)
}

func (r *Rollback) restoreFile(c *Call, event *history.Event, p piece) Change {
	file := event.Undo.File
	if now := p.files.At(file.Path); now.Kind == disk.Folder || now.Version() != file.Version {
		return r.leave(event, "%s has since been changed.", components.Quote(string(file.Path)))
	}
	edit, err := editBack(p.files, file)
	if err != nil {
		return r.leave(event, "%v", err)
	}
	return func(*wire.Result) {
		r.FileChanges++
		r.restartOf(p.ID).stale = true
		r.alter(c, p, func(e ecs.Entity) { c.EditDisk(c.Machine(e), edit) })
	}
}

// editBack makes a path on a copy of a disk what it was, and returns the edit that does so. Folders that were made for
// it go if they are empty. It heeds no limit, since the owner had room for it.
func editBack(files *disk.Disk, file *history.File) (edit disk.Edit, err error) {
	unlimited := disk.Limits{FileBytes: math.MaxInt, Entries: math.MaxInt, DiskBytes: math.MaxInt}
	switch file.Kind {
	case disk.File:
		edit, err = files.Write(file.Path, string(file.Text), unlimited)
	case disk.Folder:
		edit, err = files.MakeFolder(file.Path, unlimited)
	case disk.Absent:
		edit, err = files.Remove(file.Path)
	}
	files.Apply(edit)
	for i := 0; i < len(file.Folders) && err == nil; i++ {
		if removal, refused := files.Remove(file.Folders[i]); refused == nil {
			files.Apply(removal)
			maps.Copy(edit, removal)
		}
	}
	return edit, err
}

func without(all, some []history.Process) []history.Process {
	return slices.DeleteFunc(slices.Clone(all), func(p history.Process) bool { return slices.Contains(some, p) })
}

func runsOf(path string, processes []history.Process) (runs int) {
	for _, p := range processes {
		if p.Path == path {
			runs++
		}
	}
	return runs
}

// undoScripts stops what a deed started, and notes what it stopped for [Rollback.Restarts].
func (r *Rollback) undoScripts(c *Call, event *history.Event, p piece) Change {
	before, after := event.Undo.Scripts.Before, event.Undo.Scripts.After
	return func(result *wire.Result) {
		plan := r.restartOf(p.ID)
		var again string // a path that somebody else has started since
		for _, started := range without(after, before) {
			same := func(other history.Process) bool {
				return other == started || plan.revived && other.Path == started.Path
			}
			if at := slices.IndexFunc(plan.starting, same); at >= 0 {
				plan.starting = slices.Delete(plan.starting, at, at+1)
			} else if at := slices.IndexFunc(p.running, same); at >= 0 {
				p.running = slices.Delete(p.running, at, at+1)
			} else if runsOf(started.Path, p.running) > runsOf(started.Path, before) {
				again = started.Path
			}
		}
		for _, stopped := range without(before, after) {
			if runsOf(stopped.Path, p.running)+runsOf(stopped.Path, plan.starting) < runsOf(stopped.Path, before) {
				plan.starting = append(plan.starting, stopped)
			} else {
				again = stopped.Path
			}
		}
		r.alter(c, p, func(ecs.Entity) {
			c.stopAll(slices.DeleteFunc(slices.Clone(c.Processes.On(p.ID)), func(live *world.Process) bool {
				return slices.Contains(p.running, history.Process{ID: live.ID, Path: string(live.Path)})
			}))
		})
		if again == "" {
			r.ScriptChanges++
		} else {
			r.leave(event, "%s has since been started again.", components.Quote(again))(result)
		}
	}
}

// Restarts returns the actions that end a rollback. Each starts on one machine what the player stopped, and starts
// afresh what runs there if its files have changed. It is called once all the others have been answered.
func (r *Rollback) Restarts() (actions []Action) {
	for _, id := range slices.SortedFunc(maps.Keys(r.restarts), components.EntityID.Compare) {
		plan := r.restarts[id]
		if r.DryRun || !plan.stale && plan.deeds == nil {
			continue
		}
		actions = append(actions, func(c *Call) (Change, error) {
			e, err := c.Find(id, c.LoadLimiter)
			if err != nil && !refusedAs(err, wire.NotFound) {
				return nil, err
			}
			return func(result *wire.Result) {
				if err == nil && c.Machine(e) != nil {
					r.restart(c, c.Machine(e), plan, result)
				}
				for _, deed := range plan.deeds {
					r.mark(c, deed)
				}
			}, nil
		})
	}
	return actions
}

func (r *Rollback) restart(c *Call, m *world.Machine, plan *restart, result *wire.Result) {
	starting := plan.starting
	if plan.stale {
		starting = slices.Concat(c.processesOn(m.ID), starting)
		c.stopAll(slices.Clone(c.Processes.On(m.ID)))
	}
	for _, p := range starting {
		_, err := m.Disk.Read(disk.Path(p.Path))
		if err == nil {
			err = c.mayStart(m, 0)
		}
		if err == nil {
			c.StartProcess(m, disk.Path(p.Path), nil)
		} else {
			r.leave(&history.Event{Summary: "A script of " + c.name(m.Entity) + " was not started."}, "%v", err)(result)
		}
	}
}
