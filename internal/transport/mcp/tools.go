package mcp

import (
	"reflect"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/internal/wire"
)

// effect is the most that a tool can do. Those after signsIn are withheld under Mcp.ReadOnly.
type effect int

const (
	reads effect = iota
	signsIn
	adds
	destroys // it may remove or overwrite something, or give it away
)

type tool struct {
	name, title string
	effect      effect
	about       string
	example     string // arguments, which a test reads as a call's are read
	shape       *shape
	run         func(c *call, arguments []byte) (answer, error)
	plugin      bool // it is listed whole, since its author may not have written for the guide
}

// tools lists every tool, in the order that a newcomer needs them.
func tools() []tool {
	return slices.Concat(visitTools(), lookTools(), walkTools(), groupTools(), landTools(), designTools(), buildTools(),
		dealTools(), talkTools(), playerGroupTools(), machineTools(), agentTools(), realmTools())
}

// define makes a tool whose arguments are a struct, from whose tags its schema follows: see [shapeOf].
func define[A any](name, title string, does effect, about, example string, run func(*call, *A) (answer, error)) tool {
	s := shapeOf(reflect.TypeFor[A]())
	s.addSession()
	return tool{name, title, does, about, example, s, func(c *call, arguments []byte) (answer, error) {
		var read A
		if err := codec.Decode(arguments, &read); err != nil {
			return answer{}, wire.Refuse(wire.Malformed, "The argument %v.", err)
		}
		return run(c, &read)
	}, false}
}

func (s *shape) addSession() {
	s.add(sessionField, &shape{Type: "string", MaxLength: maxSessionLength})
}
