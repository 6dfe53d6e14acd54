package sandbox_test

import (
	"errors"
	"fmt"

	"github.com/throng/throng/internal/sandbox"
)

// lamp is whom the host's functions act for.
type lamp struct{ onUse sandbox.Callback }

func (l *lamp) on(call *sandbox.Call) (sandbox.Value, error) {
	if call.Text(1) != "use" {
		return nil, errors.New("a lamp can only be used")
	}
	l.onUse = call.Hold(2)
	return sandbox.Bool(true), nil
}

// finish stands for the tick, which would run one slice each time round.
func finish(state *sandbox.State) sandbox.Outcome {
	for {
		if outcome := state.Step(); outcome.Status != sandbox.Parked {
			return outcome
		}
	}
}

func Example() {
	host := sandbox.NewHost(sandbox.Library[*lamp]{
		Tables: map[string]map[string]sandbox.Func[*lamp]{"events": {"on": (*lamp).on}},
		Print:  func(_ *lamp, line string) { fmt.Println(line) },
		JSON:   true,
	})
	defer host.Close()

	program, err := sandbox.Compile("/main.lua", `
		print(events.on("chat", print))
		print(events.on("use", 5))
		local uses = 0
		events.on("use", function(who)
			uses = uses + 1
			while who.name == "vandal" do end
			return {uses = uses, said = json.encode(who)}
		end)`)
	if err != nil {
		panic(err)
	}
	owner := &lamp{}
	state := host.NewState(owner, sandbox.DefaultLimits(), 1)
	defer state.Close()
	state.Start(program)
	finish(state)

	state.StartCallback(owner.onUse, sandbox.Map{"name": sandbox.String("guest")})
	finish(state)
	uses, _ := state.Result().Field("uses").Int()
	said, _ := state.Result().Field("said").Text()
	fmt.Println(uses, said, state.Result().Field("no").Field("such").Kind())

	state.StartCallback(owner.onUse, sandbox.Map{"name": sandbox.String("vandal")})
	outcome := finish(state)
	fmt.Println(outcome.Kind, outcome.Message)
	// Output:
	// nil	a lamp can only be used
	// nil	bad argument #2 to 'events.on' (function expected, got number)
	// 1 {"name":"guest"} nil
	// InstructionLimit /main.lua:7: the script ran more instructions than MaxLuaInstructionsPerExecution (1000000)
}
