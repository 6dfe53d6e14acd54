// Package schema describes a world's vocabulary and its live limits by reading them from the code. It serves that
// as /schema.json, and its test writes docs/reference.md from it.
package schema

import (
	"net/http"
	"reflect"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Schema is all that a client may rely on.
type Schema struct {
	ProtocolVersion int            `json:"protocolVersion"`
	ClosedSets      []closedSet    `json:"closedSets"`
	Components      []shape        `json:"components"`
	ClientMessages  []shape        `json:"clientMessages"`
	Actions         []shape        `json:"actions"`
	ServerMessages  []shape        `json:"serverMessages"`
	Shapes          []shape        `json:"shapes"`
	RefusalCodes    []wire.Meaning `json:"refusalCodes"`
	Words           []word         `json:"words"`
	Settings        []setting      `json:"settings"`
	Limits          []design.Bound `json:"limits"`
	DesignBounds    []design.Bound `json:"designBounds"`
}

type closedSet struct {
	Name    string   `json:"name"`
	About   string   `json:"about"`
	Flags   bool     `json:"flags"`
	Members []member `json:"members"`
}

type member struct {
	Name   string `json:"name"`
	Number int    `json:"number"`
}

type word struct {
	Name string `json:"name"`
	Rule string `json:"rule"`
}

// Of describes a world that has some settings, with its plugins. With nil it describes only what is built in.
func Of(settings *config.Config, w *world.World) Schema {
	s := Schema{
		ProtocolVersion: wire.ProtocolVersion, RefusalCodes: wire.Codes(),
		Settings: publicSettings(settings), Limits: fixedLimits(), DesignBounds: design.Bounds(design.LimitsOf(settings)),
		Words: []word{
			{"login name", components.LoginName.Rule()}, {"entity type", components.EntityType.Rule()},
			{"item name", components.ItemName.Rule() + ", not counting the tag of another realm's coin"},
			{"visual key", components.VisualKey.Rule()}, {"part id", components.PartID.Rule()},
		},
	}
	for _, set := range components.ClosedSets() {
		described := closedSet{Name: set.Name, About: set.About, Flags: set.Flags}
		for _, m := range set.Members {
			described.Members = append(described.Members, member(m))
		}
		s.ClosedSets = append(s.ClosedSets, described)
	}
	var found shapes
	found.name(reflect.TypeFor[components.Entity]())
	for kind := range components.AllKinds.Each() {
		described := found.describe(kind.String(), reflect.TypeFor[components.Set]().Field(kind.Index()).Type)
		described.Private = kind&components.PrivateKinds != 0
		s.Components = append(s.Components, described)
	}
	if w != nil {
		for _, c := range w.PluginComponents() {
			described := found.describe(c.Name(), c.Type())
			described.Private = c.Visibility() == engine.Private
			s.Components = append(s.Components, described)
		}
	}
	for _, m := range wire.ClientMessages() {
		s.ClientMessages = append(s.ClientMessages, found.describe(m.MessageType(), reflect.TypeOf(m)))
	}
	for _, a := range action.Declarations(w) {
		s.Actions = append(s.Actions, found.describe(a.Name, a.Request))
	}
	for _, m := range wire.ServerMessages() {
		s.ServerMessages = append(s.ServerMessages, found.describe(m.MessageType(), reflect.TypeOf(m)))
	}
	s.Shapes = found.sorted()
	return s
}

// Mount adds /schema.json.
func Mount(mux *http.ServeMux, settings *config.Config, w *world.World) {
	described := sync.OnceValue(func() reply.Encoded { return reply.Encode(Of(settings, w)) })
	mux.HandleFunc("GET /schema.json", func(w http.ResponseWriter, _ *http.Request) {
		described().Send(w, http.StatusOK)
	})
}
