package wire

import "github.com/throng/throng/components"

// ProgramEntity writes a file on a thing's computer.
type ProgramEntity struct {
	Entity components.EntityID
	Path   string
	Source string
	// IfVersion, if given, is the version that the file must still have. It is empty for a file that must be new.
	IfVersion *string `json:",omitzero"`
}

// DeleteFile removes a file, or an empty folder, from a thing's computer.
type DeleteFile struct {
	Entity components.EntityID
	Path   string
}

// StartScript runs a file, or else the one that the thing's design names. With Replace, the new process takes the
// place of any that were started from the same file.
type StartScript struct {
	Entity  components.EntityID
	Path    string `json:",omitzero"`
	Replace bool   `json:",omitzero"`
}

// StopScript ends one process of a machine, or else all of them.
type StopScript struct {
	Entity    components.EntityID
	ProcessID int64 `json:"ProcessId,omitzero"`
}

// ReadMachine describes a thing's computer, and has its output sent to the caller from then on.
type ReadMachine struct {
	Entity components.EntityID
	Path   string `json:",omitzero"`
}

func (*ProgramEntity) ActionName() string { return "program_entity" }
func (*DeleteFile) ActionName() string    { return "delete_file" }
func (*StartScript) ActionName() string   { return "start_script" }
func (*StopScript) ActionName() string    { return "stop_script" }
func (*ReadMachine) ActionName() string   { return "read_machine" }

// Machine is a thing's computer.
type Machine struct {
	Files     []File
	Folders   []string `json:",omitempty"`
	Processes []Process
	Output    []Line
	Limits    MachineLimits
}

// File is a line of a machine's listing.
type File struct {
	Path  string
	Bytes int
}

// Process is a run of a file, alive or lately ended.
type Process struct {
	ID          int64 `json:"Id"`
	Path        string
	State       components.LuaProcessState
	ScriptError components.ScriptError `json:",omitzero"`
	Error       string                 `json:",omitzero"`
}

// Line is something that a process printed, or the error that ended it.
type Line struct {
	ProcessID int64 `json:"ProcessId"`
	Level     Level
	Text      string
}

// Level tells what a script printed from what the world says of it.
type Level string

// The levels.
const (
	LevelInfo  Level = "Info"
	LevelError Level = "Error"
)

// MachineLimits is the figures that a machine's programmer is held to.
type MachineLimits struct {
	DiskBytes, MemoryBytes                                     int
	MaxVirtualFileSize, MaxVirtualFilesPerComputer             int
	MaxLuaInstructionsPerExecution, MaxLuaProcessesPerComputer int
}

// ScriptOutput is a new line of a machine that the player has read.
type ScriptOutput struct {
	Entity components.EntityID
	Line
}

func (*ScriptOutput) MessageType() string { return "script_output" }
