package mcp

import (
	"maps"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func machineTools() []tool {
	return []tool{
		define("world_machine", "Read a computer", reads,
			`A thing's files and output. With path and the field "source", it gives one file. It may be an agent's body. `+
				"Needs the program permission.",
			`{"entityId":"`+exampleID+`","path":"/main.lua"}`, readMachine),
		define("world_write_script", "Write a script", destroys,
			"Writes a Lua file on a thing. With start, it runs. It replaces any at that path, and the answer has its "+
				"first output or error. "+
				`Lua 5.1, acting as the thing: world_guide, topic "lua", has every call. Writing `+string(world.BrainPath)+" on an agent's body changes its brain, and needs no start.",
			`{"entityId":"`+exampleID+`","path":"/main.lua","start":true,"source":"events.on('use', function(who) world.sayNearby('Hello, ' .. world.nameOf(who)) end)"}`, writeScript),
		define("world_start_script", "Start a script", adds,
			"Runs a file on a thing. It reports the first output or error. A process lives while it "+
				"has a timer or a handler, across restarts.",
			`{"entityId":"`+exampleID+`","path":"/main.lua","replace":true}`, startScript),
		define("world_stop_script", "Stop a script", destroys,
			"Stops one process on a thing, or all. The files stay.", "", stopScript),
	}
}

// machineLimits is [wire.MachineLimits] as this transport spells it.
type machineLimits struct {
	DiskBytes                      int `json:"diskBytes"`
	MemoryBytes                    int `json:"memoryBytes"`
	MaxVirtualFileSize             int `json:"maxVirtualFileSize"`
	MaxVirtualFilesPerComputer     int `json:"maxVirtualFilesPerComputer"`
	MaxLuaInstructionsPerExecution int `json:"maxLuaInstructionsPerExecution"`
	MaxLuaProcessesPerComputer     int `json:"maxLuaProcessesPerComputer"`
}

type process struct {
	ID          int64                      `json:"processId"`
	Path        string                     `json:"path"`
	State       components.LuaProcessState `json:"state"`
	ScriptError components.ScriptError     `json:"scriptError,omitzero"`
	Error       string                     `json:"error,omitzero"`
}

type file struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

type output struct {
	ProcessID int64      `json:"processId"`
	Level     wire.Level `json:"level"`
	Text      string     `json:"text"`
}

var processStates = map[components.LuaProcessState]string{
	components.ProcessRunning: "is running", components.ProcessWaiting: "is alive, waiting for an event or a timer",
	components.ProcessStopped:  "was stopped",
	components.ProcessFinished: "ran to its end, with no timer or handler to keep it alive",
	components.ProcessFailed:   "failed",
}

func (p process) String() string {
	said := say("Process %d, from %s, %s", p.ID, quote(p.Path), processStates[p.State])
	if p.Error != "" {
		return said + ": " + quote(p.Error)
	}
	return said + "."
}

// bounds is for the data alone, where programs look for it. Only world_machine says it in words too.
func (a *answer) bounds(l wire.MachineLimits) { a.data["limits"] = machineLimits(l) }

func (a *answer) sayBounds(l wire.MachineLimits) {
	a.add("Limits: %d bytes of disk, %d in a file, %d files, %d bytes of memory, %d instructions without waiting, %d "+
		"processes.",
		l.DiskBytes, l.MaxVirtualFileSize, l.MaxVirtualFilesPerComputer, l.MemoryBytes, l.MaxLuaInstructionsPerExecution,
		l.MaxLuaProcessesPerComputer)
}

func (a *answer) prints(lines []wire.Line) {
	told := make([]output, len(lines))
	for i, l := range lines {
		told[i] = output(l)
		a.add("[%d %s] %s", l.ProcessID, l.Level, quote(l.Text))
	}
	a.data["output"], a.foreign = told, a.foreign || len(lines) > 0
}

type machineArguments struct {
	subject
	Path string `json:"path" about:"A file to read."`
	Full bool   `json:"full" about:"Give every file, process and line of output, however long."`
	narrowing
}

func readMachine(c *call, in *machineArguments) (answer, error) {
	result, err := c.act(&wire.ReadMachine{Entity: in.EntityID, Path: in.Path})
	if err != nil {
		return answer{}, err
	}
	m := result.Machine
	longest := max(len(m.Files), len(m.Processes), len(m.Output))
	a := c.fit(longest, allIf(in.Full || in.Field != ""), func(n int) answer {
		a, files, processes := answer{data: object{}}, []file{}, []process{}
		for _, f := range m.Files[:min(n, len(m.Files))] {
			files = append(files, file(f))
			a.add("File %s, %d bytes.", quote(f.Path), f.Bytes)
		}
		for _, p := range m.Processes[max(0, len(m.Processes)-n):] {
			processes = append(processes, process(p))
			a.add("%v", process(p))
		}
		if a.data["files"], a.data["processes"] = files, processes; len(m.Processes) == 0 {
			a.add("No process is alive.")
		}
		a.prints(m.Output[max(0, len(m.Output)-n):])
		if a.bounds(m.Limits); in.Path == "" {
			a.sayBounds(m.Limits)
		}
		a.leftOut(max(0, len(m.Files)-n)+max(0, len(m.Processes)-n)+max(0, len(m.Output)-n),
			"set full for every file, and the older processes and output.")
		return a
	})
	if result.Source != nil {
		a.data["source"], a.foreign = *result.Source, true
		a.add("%s holds:\n%s", quote(in.Path), block(*result.Source))
	}
	return in.narrow(a)
}

// machine reads a computer that has just been acted on.
func (c *call) machine(id components.EntityID) (*wire.Machine, error) {
	reading, err := action.Prepare(c.loop.World, c.Caller, &wire.ReadMachine{Entity: id})
	if err != nil {
		return nil, err
	}
	result, err := c.ask(reading)
	return result.Machine, err
}

// withLimits ends the answer to a change with the figures that the computer is held to.
func (c *call) withLimits(id components.EntityID, a answer) answer {
	if m, err := c.machine(id); err == nil { // the change stands, whatever has happened since
		a.bounds(m.Limits)
	}
	return a
}

type writeArguments struct {
	subject
	Path   string `json:"path" is:"needed" about:"Such as /main.lua."`
	Source string `json:"source" is:"verbatim" about:"The file's whole text."`
	Start  bool   `json:"start" about:"Run it, in place of any process from the same file."`
	Delete bool   `json:"delete" about:"Delete the file, in place of source."`
}

func writeScript(c *call, in *writeArguments) (answer, error) {
	switch {
	case in.Delete && (in.Source != "" || in.Start):
		return answer{}, invalid("delete goes with neither source nor start.")
	case in.Delete:
		if _, err := c.act(&wire.DeleteFile{Entity: in.EntityID, Path: in.Path}); err != nil {
			return answer{}, err
		}
		return c.withLimits(in.EntityID, tell(object{"deleted": in.Path}, "Deleted %s.", quote(in.Path))), nil
	case in.Source == "":
		return answer{}, invalid("source is missing: give the file's whole text.")
	}
	result, err := c.act(&wire.ProgramEntity{Entity: in.EntityID, Path: in.Path, Source: in.Source})
	if err != nil {
		return answer{}, err
	}
	written := func() answer {
		return tell(object{"path": in.Path, "bytes": len(in.Source)}, "Wrote %d bytes to %s.", len(in.Source), quote(in.Path))
	}
	a := written()
	switch {
	case len(result.Findings) > 0:
		problem := result.Findings[0].Message
		a.data["problem"], a.failed, a.next = problem, in.Start, "Mend it and write it again."
		a.add("%s", problem)
	case in.Start:
		started, err := c.start(&wire.StartScript{Entity: in.EntityID, Path: in.Path, Replace: true}, written)
		if err == nil {
			return started, nil
		}
		maps.Copy(a.data, whyNot(wire.AsRefusal(err, wire.Internal)))
		a.add("It was not started. %v", err)
		a.failed = true
	case in.Path != string(world.BrainPath):
		a.next = "What is running has not changed: world_start_script with replace runs this."
	}
	return c.withLimits(in.EntityID, a), nil
}

type startArguments struct {
	subject
	Path    string `json:"path" about:"If not the script that its design runs."`
	Replace bool   `json:"replace" about:"First stop any process from the same file."`
}

func startScript(c *call, in *startArguments) (answer, error) {
	return c.start(&wire.StartScript{Entity: in.EntityID, Path: in.Path, Replace: in.Replace}, func() answer {
		return answer{data: object{}}
	})
}

// firstRunPatience is how long a script's top level is waited for.
const firstRunPatience = time.Second

// start starts a process, and says how its top level went.
func (c *call) start(asked *wire.StartScript, opening func() answer) (answer, error) {
	result, err := c.act(asked)
	if err != nil {
		return answer{}, err
	}
	var m *wire.Machine
	p := process{ID: result.ProcessID, Path: asked.Path, State: components.ProcessStopped} // if it is no longer listed
	if err := c.poll(firstRunPatience, func() (settled bool, err error) {
		if m, err = c.machine(asked.Entity); err != nil {
			return true, err
		}
		if i := slices.IndexFunc(m.Processes, func(other wire.Process) bool { return other.ID == p.ID }); i >= 0 {
			p = process(m.Processes[i])
		}
		return p.State != components.ProcessRunning, nil
	}); err != nil {
		return doneUnseen(err), nil
	}
	printed := slices.DeleteFunc(m.Output, func(l wire.Line) bool {
		return l.ProcessID != p.ID || l.Level == wire.LevelError && p.Error != ""
	})
	return c.fit(len(printed), 0, func(n int) answer {
		a := opening()
		a.data["processId"], a.data["state"], a.failed = p.ID, p.State, p.State == components.ProcessFailed
		put(a.data, "error", p.Error)
		put(a.data, "scriptError", p.ScriptError)
		if a.add("%v", p); a.failed {
			a.next = `Mend it with world_write_script. world_guide, topic "lua", has every call.`
		}
		a.prints(printed[:n])
		a.bounds(m.Limits)
		a.leftOut(len(printed)-n, "world_machine has the latest output.")
		return a
	}), nil
}

type stopArguments struct {
	subject
	ProcessID int64 `json:"processId" about:"Leave it out to stop them all."`
}

func stopScript(c *call, in *stopArguments) (answer, error) {
	if _, err := c.act(&wire.StopScript{Entity: in.EntityID, ProcessID: in.ProcessID}); err != nil {
		return answer{}, err
	}
	return c.withLimits(in.EntityID, tell(object{"stopped": true}, "Stopped.")), nil
}
