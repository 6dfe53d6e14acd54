package scripting

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/world"
)

// libraryOf is the library with a call for each of a world's actions that scripts may use. The call takes one table of
// the action's fields, and light_lamp is world.lightLamp.
func libraryOf(w *world.World) sandbox.Library[*process] {
	all := library()
	for _, d := range action.Declarations(w) {
		if !d.Scripts {
			continue
		}
		words := strings.FieldsFunc(d.Name, func(r rune) bool { return r == '_' })
		name := words[0]
		for _, word := range words[1:] {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		if all.Tables["world"][name] != nil {
			panic(fmt.Sprintf("engine: the action %q would replace Lua's world.%s", d.Name, name))
		}
		all.Tables["world"][name] = func(p *process, call *sandbox.Call) (sandbox.Value, error) { return p.act(&d, call) }
	}
	return all
}

func (p *process) act(d *action.Declaration, call *sandbox.Call) (sandbox.Value, error) {
	request, bytes, err := d.ReadTable(call.Arg(1))
	if call.Charge(changeCost + bytes); err != nil {
		return nil, err
	}
	p.changing = true
	err = p.api.Act(d, request)
	if p.changing = false; err == nil && p.record.Alive() {
		p.touch(p.machine.Entity)
	}
	return done(err)
}
