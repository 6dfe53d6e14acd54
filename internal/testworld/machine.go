package testworld

import (
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// Machine builds a cube with a computer, and with some more components in the socket's spelling.
func (p *Player) Machine(x, z float64, more string) components.EntityID {
	p.t.Helper()
	if more != "" {
		more = "," + more
	}
	return p.Build(p.Design("Machine", 1, `"Components":{"computer":{}`+more+`}`), x, z)
}

// Run writes a script as /main.lua, and starts it in place of the last.
func (p *Player) Run(machine components.EntityID, source string) (process int64) {
	p.t.Helper()
	p.Must(&wire.ProgramEntity{Entity: machine, Path: "/main.lua", Source: source})
	return p.Must(&wire.StartScript{Entity: machine, Path: "/main.lua", Replace: true}).ProcessID
}

// Printed takes what a machine that is in memory has put out since the last call, a line each. It makes no pass.
func (r *Harness) Printed(machine components.EntityID) string {
	r.t.Helper()
	e, inMemory := r.World.Lookup(machine)
	if !inMemory {
		r.t.Fatalf("%v is not in memory", machine)
	}
	var lines []string
	m := r.World.Machine(e)
	for _, line := range m.Output {
		lines = append(lines, line.Text)
	}
	m.Output = nil
	return strings.Join(lines, "\n")
}

// Prints holds what Printed gives, with tabs as spaces. A * stands for any text within a line.
func (r *Harness) Prints(machine components.EntityID, lines ...string) {
	r.t.Helper()
	got, want := strings.ReplaceAll(r.Printed(machine), "\t", " "), strings.Join(lines, "\n")
	if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), `\*`, ".*") + "$").MatchString(got) {
		r.t.Fatalf("the machine printed\n%s\nand not\n%s", got, want)
	}
}

// File returns a file of a machine.
func (p *Player) File(machine components.EntityID, path string) string {
	p.t.Helper()
	return *p.Must(&wire.ReadMachine{Entity: machine, Path: path}).Source
}

// Question returns the last question that awaits the player's answer.
func (p *Player) Question() wire.Prompt {
	p.t.Helper()
	open := p.World.Prompts.For(p.Owner())
	if len(open) == 0 {
		p.t.Fatalf("nothing is being asked of %s", p.LoginName)
	}
	return open[len(open)-1].Prompt
}

// Answer gives the answer that has some words to the last question.
func (p *Player) Answer(words string) wire.Result {
	p.t.Helper()
	asked := p.Question()
	option := slices.Index(asked.Answers, words) + 1
	if option == 0 {
		p.t.Fatalf("%q has the answers %q, and not %q", asked.Question, asked.Answers, words)
	}
	return p.Try(&wire.AnswerPrompt{PromptID: asked.PromptID, Option: option})
}
