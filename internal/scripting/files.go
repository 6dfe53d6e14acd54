package scripting

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/world"
)

// fileResult gives a script `nil, "notfound: There is no /a.", "notfound"` for a disk's error.
func fileResult(call *sandbox.Call, value sandbox.Value, err error) (sandbox.Value, error) {
	if failure, ok := errors.AsType[*disk.Error](err); ok {
		word := sandbox.Word(failure.Kind)
		call.Also(word+": "+sandbox.String(failure.Sentence), word)
		return nil, nil
	}
	return value, err
}

// filing makes a function of one that looks at a path.
func filing(look func(*process, *sandbox.Call, disk.Path) (sandbox.Value, error)) function {
	return func(p *process, call *sandbox.Call) (value sandbox.Value, err error) {
		call.Charge(10)
		parsed, err := disk.Parse(call.Text(1))
		if err == nil {
			value, err = look(p, call, parsed)
		}
		return fileResult(call, value, err)
	}
}

func (p *process) read(_ *sandbox.Call, at disk.Path) (sandbox.Value, error) {
	text, err := p.machine.Disk.Read(at)
	return sandbox.String(text), err
}

func (p *process) exists(_ *sandbox.Call, at disk.Path) (sandbox.Value, error) {
	return sandbox.Bool(p.machine.Disk.At(at).Kind != disk.Absent), nil
}

func (p *process) list(call *sandbox.Call, at disk.Path) (sandbox.Value, error) {
	call.Charge(4 * p.machine.Disk.Len())
	held, err := p.machine.Disk.List(at)
	names := make(sandbox.List, len(held))
	for i, entry := range held {
		name := path.Base(string(entry))
		if p.machine.Disk.At(entry).Kind == disk.Folder {
			name += "/"
		}
		names[i] = sandbox.String(name)
	}
	return names, err
}

func (p *process) usage(*sandbox.Call) (sandbox.Value, error) {
	return sandbox.Counts(map[string]int{
		"bytes": p.machine.Disk.Bytes(), "maxBytes": p.world.Computers.Get(p.machine.Entity).DiskBytes,
		"files": p.machine.Disk.Len(), "maxFiles": p.world.Config.Limits.MaxVirtualFilesPerComputer,
	}), nil
}

// editing makes a function that changes a path.
func editing(editorOf func(*sandbox.Call) action.Editor) function {
	return func(p *process, call *sandbox.Call) (sandbox.Value, error) {
		const rowBytes = 64
		// A piece of a long string would keep all of it, unseen by any quota.
		written, editor := strings.Clone(call.Text(1)), editorOf(call)
		call.Charge(40 + p.machine.Disk.Len())
		p.changing = true
		bytes, err := p.api.Edit(written, editor)
		if p.changing = false; bytes > 0 {
			p.owe(rowBytes + bytes)
		}
		return fileResult(call, sandbox.Bool(true), err)
	}
}

func writer(call *sandbox.Call) action.Editor { return action.Writing(strings.Clone(call.Text(2))) }

func appender(call *sandbox.Call) action.Editor {
	more := strings.Clone(call.Text(2))
	return func(d *disk.Disk, at disk.Path, limits disk.Limits) (disk.Edit, error) {
		const bytesPerInstruction = 128
		call.Charge(len(d.At(at).Text) / bytesPerInstruction)
		return d.Write(at, d.At(at).Text+more, limits)
	}
}

// require finds a module by its path, or by a dotted name: beside the process's own file, in /lib, or in /.
func (p *process) require(name string) (*sandbox.Program, error) {
	stem := strings.TrimSuffix(name, ".lua")
	tried := []string{name, stem + ".lua"}
	if !strings.HasPrefix(name, "/") {
		file := strings.ReplaceAll(stem, ".", "/") + ".lua"
		tried = []string{strings.TrimSuffix(path.Dir(string(p.record.Path)), "/") + "/" + file, "/lib/" + file, "/" + file}
	}
	for _, written := range tried {
		if at, err := disk.Parse(written); err == nil && p.machine.Disk.At(at).Kind == disk.File {
			if p.tenant.owe(0, p.world.Pass()) > WriteBurstBytes {
				return nil, sandbox.ErrNotReady
			}
			program, err := p.compile(at)
			if errors.Is(err, world.ErrWait) {
				err = sandbox.ErrNotReady
			}
			return program, err
		}
	}
	return nil, fmt.Errorf("module %s %w on this machine", components.Quote(name), sandbox.ErrNotFound)
}
