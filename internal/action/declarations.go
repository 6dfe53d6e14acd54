package action

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Declaration is all that a transport knows of an action.
type Declaration struct {
	engine.Action
	// Request is the struct of its fields.
	Request reflect.Type

	traits  trait
	empty   func() wire.Action
	prepare func(*world.World, wire.Action) (Action, error)
}

type trait uint8

const (
	public   trait = 1 << iota // an anonymous caller may ask for it
	readOnly                   // it is taken while the disk is low
	slow                       // preparing it may take many milliseconds
	agents                     // a brain may ask for it, spelt as its fields are
	adds                       // what it makes stays in memory, so it is refused while that is low
)

// builtIn is every action of the server's own, in the order of the reference.
var builtIn = []Declaration{
	checked(move, 0), checked(stop, agents), checked(returnHome, agents),
	prepared(prepareMoveGroup, agents|adds), prepared(prepareRoutine, agents|adds), prepared(prepareStopGroup, agents),
	prepared(prepareFollowers, agents|adds),
	checked(inspect, public), checked(inspectLand, public),
	prepared(prepareSpawn, adds), checked(placeAnew, agents),
	prepared(prepareRename, agents).about("Renames a built thing."),
	checked(demolish, 0), checked(shapeTerrain, agents|adds),
	prepared(prepareUndo, adds).about("Takes back your last change. That is a build, a demolition or the like. " +
		"Set skip to drop one that is refused."),
	checked(upgrade, adds).about("Rebuilds a thing from its latest design. It keeps its id and contents."),
	prepared(prepareCopies, readOnly),
	checked(setSetting, adds).about("Sets a thing's setting. world_inspect lists them, such as a shop's deals."),
	checked(offerThing, 0).about("Offers a built thing to a player. It is theirs once they accept."),
	prepared(prepareTransfer, 0), prepared(prepareSwap, agents), prepared(prepareOffer, agents),
	checked(answerPrompt, agents),
	prepared(prepareClaim, adds), checked(release, 0), checked(grant, 0), checked(revoke, 0), checked(setPublic, 0),
	prepared(prepareDesign, slow|adds), checked(deleteDesign, agents), prepared(listDesigns, public),
	checked(getDesign, public), checked(setBody, 0), prepared(preparePatch, slow|adds),
	prepared(prepareSay, 0), checked(use, 0), checked(removeNatural, 0), prepared(prepareSurvey, public),
	prepared(prepareProgram, slow|adds), checked(deleteFile, agents), checked(startScript, adds),
	checked(stopScript, agents), checked(readMachine, readOnly), prepared(prepareAgent, slow|adds),
	prepared(prepareInstruct, 0), checked(inspectAgent, readOnly),
	checked(removeAgent, 0), prepared(travelUnlinked, 0), checked(returnThing, 0), prepared(prepareDiscard, 0),
	checked(plant, adds),
	checked(createGroup, adds), checked(inviteToGroup, adds), checked(joinGroup, 0), checked(leaveGroup, 0),
	checked(removeFromGroup, 0), checked(setGroupRole, 0), checked(takeOverGroup, 0), checked(disbandGroup, 0),
	checked(listGroups, readOnly), checked(transferLand, 0), checked(mutePlayer, 0),
}

// request is a pointer to the struct of a built-in action.
type request[R any] interface {
	*R
	wire.Action
}

// prepared declares an action that has a step off the tick.
func prepared[R any, P request[R]](prepare func(*world.World, P) (Action, error), traits trait) Declaration {
	return Declaration{
		Action:  engine.Action{Name: P(new(R)).ActionName(), Agents: traits&agents != 0},
		Request: reflect.TypeFor[R](),
		traits:  traits,
		empty:   func() wire.Action { return P(new(R)) },
		prepare: func(w *world.World, r wire.Action) (Action, error) { return prepare(w, r.(P)) },
	}
}

// checked declares an action that has only its check.
func checked[R any, P request[R]](check func(*Call, P) (Change, error), traits trait) Declaration {
	return prepared(func(_ *world.World, r P) (Action, error) { return bind(r, check) }, traits)
}

// about gives an action the MCP tool that follows from its fields. The others have tools that are written by hand.
func (d Declaration) about(text string) Declaration {
	d.About = text
	return d
}

// travelUnlinked is reached only in a lone world: in a linked realm, the loop takes the request.
func travelUnlinked(*world.World, *wire.Travel) (Action, error) { return nil, wire.ErrNotLinked }

// Declarations lists a world's actions, or with nil the built-in ones. It is safe on any goroutine.
func Declarations(w *world.World) []Declaration {
	all := slices.Clip(builtIn)
	if w != nil {
		for _, a := range w.Registry.Actions() {
			all = append(all, declarePlugin(a))
		}
	}
	return all
}

var builtInByName = func() map[string]*Declaration {
	byName := map[string]*Declaration{}
	for i := range builtIn {
		byName[builtIn[i].Name] = &builtIn[i]
	}
	return byName
}()

// Declared returns the action with a name, or nil. It is safe on any goroutine.
func Declared(w *world.World, name string) *Declaration {
	if d := builtInByName[name]; d != nil || w == nil {
		return d
	}
	for _, a := range w.Registry.Actions() {
		if a.Name == name {
			return new(declarePlugin(a))
		}
	}
	return nil
}

// CheckPlugins refuses a plugin's action that has the name of a built-in one.
func CheckPlugins(w *world.World) error {
	for _, a := range w.Registry.Actions() {
		if builtInByName[a.Name] != nil {
			return fmt.Errorf("a plugin registers the action %q, which is built in", a.Name)
		}
	}
	return nil
}

// New returns an empty request, or nil for a nil declaration.
func (d *Declaration) New() wire.Action {
	if d == nil {
		return nil
	}
	return d.empty()
}

// Slow reports whether preparing a request may take many milliseconds.
func Slow(request wire.Action) bool {
	d := builtInByName[request.ActionName()]
	return d != nil && d.traits&slow != 0
}

// Prepare turns a request into an action. It uses only what any goroutine may read of the world.
func Prepare(w *world.World, caller Caller, request wire.Action) (Action, error) {
	d := Declared(w, request.ActionName())
	switch {
	case d == nil:
		return nil, wire.Refuse(wire.Malformed, "This world cannot do %s.", request.ActionName())
	case !caller.Agent.May(d.Ability()):
		return nil, notAllowed(d.Ability(), "do that")
	case d.traits&public != 0:
	case caller.Player.IsZero() && caller.Agent == nil:
		refusal := wire.Refuse(wire.Anonymous, "An anonymous caller can only look. Sign in to use %s.", d.Name)
		if _, claims := request.(*wire.ClaimLand); claims {
			refusal.ClaimRefusal = components.ClaimAnonymous
		}
		return nil, refusal
	case d.traits&readOnly == 0 && w.DiskLow() != nil:
		return nil, w.DiskLow()
	}
	return d.admit(w, request)
}

// admit prepares a request, unless memory is too low for it.
func (d *Declaration) admit(w *world.World, request wire.Action) (Action, error) {
	if err := w.MemoryLow(); err != nil && d.traits&adds != 0 {
		return nil, err
	}
	return d.prepare(w, request)
}
