package shipped

import (
	"embed"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

//go:embed lua
var scripts embed.FS

const mainPath = "/main.lua"

// computer is a machine with the disk and the memory that a design gets by default.
func computer() *components.Computer {
	return &components.Computer{DiskBytes: 256 << 10, MemoryBytes: 1 << 20}
}

// runs gives a sketch a computer, and the script that has its name.
func (s sketch) runs() {
	source, err := scripts.ReadFile("lua/" + strings.ToLower(s.Name) + ".lua")
	if err != nil {
		panic(err)
	}
	s.Scripts = []design.Script{{Path: mainPath, Source: string(source)}}
	s.Components.Computer, s.Components.Script = computer(), &components.Script{ScriptPath: mainPath, AutoStart: true}
}

// usable is runs for a thing that people use.
func (s sketch) usable(verb, hint string) {
	s.runs()
	s.Components.Interactable = &components.Interactable{Verb: verb, Hint: hint}
}
