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

func script(name string) string {
	source, err := scripts.ReadFile("lua/" + name + ".lua")
	if err != nil {
		panic(err)
	}
	return string(source)
}

// LuaBrain is the brain of an agent whose player wrote it. As shipped, it is a commented starter.
const LuaBrain = "lua"

// Brains returns the source of each brain that an agent may start with, by name.
func Brains() map[string]string {
	return map[string]string{"city": script("city"), "dummy": script("dummy"), LuaBrain: script("starter")}
}

// Computer is a machine with the disk and the memory that a design gets by default.
func Computer() *components.Computer {
	return &components.Computer{DiskBytes: 256 << 10, MemoryBytes: 1 << 20}
}

// runs gives a sketch a computer, and the script that has its name.
func (s sketch) runs() {
	s.Scripts = []design.Script{{Path: mainPath, Source: script(strings.ToLower(s.Name))}}
	s.Components.Computer, s.Components.Script = Computer(), &components.Script{ScriptPath: mainPath, AutoStart: true}
}

// usable is runs for a thing that people use.
func (s sketch) usable(verb, hint string) {
	s.runs()
	s.Components.Interactable = &components.Interactable{Verb: verb, Hint: hint}
}
