package engine

import (
	"fmt"
	"reflect"

	"github.com/throng/throng/components"
)

// Action declares something that a player can do.
type Action struct {
	// Name is the action's word on the socket and for agents. Its MCP tool is "world_" and the name.
	Name string
	// About tells a language model what it does, in a sentence or two.
	About string
	// Needs is what the caller must be permitted over the thing in the request's field Entity, if it has that field.
	// The thing has been found, and this has been checked, before the action's own check is called.
	Needs components.Permission
	// Verb, if set, is a button in the inspector of each thing over which the player has Needs. Offered may narrow that.
	Verb    string
	Offered func(View, Entity) bool
	// Agents lets an agent's brain ask for it. Scripts lets a machine's Lua do it to its own pieces.
	Agents, Scripts bool
}

// Caller is who asks for an action.
type Caller interface {
	// Owner is the player or the agent, or for a script its machine's owner.
	Owner() components.OwnerID
	// Body is the caller's body, or a script's machine.
	Body() Entity
	// Find returns a thing over which the caller has some permissions. A check must return its error as it is: if the
	// thing is being read from disk, the check is then called again.
	Find(id components.EntityID, needs components.Permission) (Entity, error)
	// Reach refuses unless the caller stands near enough to a thing to use it.
	Reach(Entity) error
}

// RegisterAction adds an action. Req is a struct of its fields, of which those tagged omitzero may be left out.
//
// The check only reads. It returns a refusal, which is a sentence for the player, or else the change, which cannot
// fail. The caller is answered once the change is on disk.
func RegisterAction[Req any](r *Registry, a Action, check func(View, Caller, Req) (change func(Tx), refusal error)) {
	request := reflect.TypeFor[Req]()
	if request.Kind() != reflect.Struct {
		panic(fmt.Sprintf("engine: the request of the action %q must be a struct", a.Name))
	}
	subject, _ := request.FieldByName("Entity")
	if subject.Type != reflect.TypeFor[components.EntityID]() && (subject.Type != nil || a.Needs != 0 || a.Verb != "") {
		panic(fmt.Sprintf("engine: the request of the action %q needs the field Entity, as a components.EntityID", a.Name))
	}
	r.claim("action", a.Name)
	r.actions = append(r.actions, RegisteredAction{a, request, func(v View, c Caller, request any) (func(Tx), error) {
		return check(v, c, *request.(*Req))
	}})
}

// RegisteredAction is an action as the server carries it out.
type RegisteredAction struct {
	Action
	Request reflect.Type
	// Check takes a pointer to a Request.
	Check func(v View, c Caller, request any) (func(Tx), error)
}
