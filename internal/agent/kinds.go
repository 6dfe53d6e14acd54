package agent

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// kinds is the actions that a brain spells in a way of its own. Any other that agents may use is spelt as its fields
// are.
var kinds = map[string]func(*fields) wire.Action{
	"move_entity": func(f *fields) wire.Action {
		return &wire.MoveEntity{Entity: f.entity("entity", optional), Target: f.place(), Route: f.flag("route")}
	},
	"spawn_blueprint": func(f *fields) wire.Action {
		name := strings.TrimSpace(f.text("blueprint"))
		build := &wire.SpawnBlueprint{At: f.place(), Yaw: f.number("yaw")}
		if build.BlueprintID.UnmarshalText([]byte(name)) != nil {
			f.designName = name
		}
		return build
	},
	"create_blueprint": func(f *fields) wire.Action {
		return &wire.CreateBlueprint{Design: f.design("design"), Spelling: design.Brain}
	},
	"patch_blueprint": func(f *fields) wire.Action {
		patch := &wire.PatchBlueprint{Spelling: design.Brain}
		f.need(patch.BlueprintID.UnmarshalText([]byte(strings.TrimSpace(f.text("blueprintId")))) == nil)
		patch.Patch = f.design("patch")
		return patch
	},
	"demolish_entity": func(f *fields) wire.Action { return &wire.DemolishEntity{Entity: f.entity("entity", required)} },
	"remove_natural":  func(f *fields) wire.Action { return &wire.RemoveNatural{Entity: f.entity("entity", required)} },
	"use_entity":      func(f *fields) wire.Action { return &wire.UseEntity{Entity: f.entity("entity", required)} },
	"return_entity":   func(f *fields) wire.Action { return &wire.ReturnEntity{Entity: f.entity("entity", required)} },
	"claim_land":      func(f *fields) wire.Action { return &wire.ClaimLand{Chunks: f.chunks()} },
	"release_land":    func(f *fields) wire.Action { return &wire.ReleaseLand{At: f.place()} },
	"plant": func(f *fields) wire.Action {
		asked := &wire.Plant{At: f.place()}
		if word := f.list("species", textSchema, optional); !word.IsNil() {
			name, _ := word.Text()
			known := components.Members[components.Species]()
			i := slices.IndexFunc(known, func(s components.Species) bool { return strings.EqualFold(s.String(), name) })
			if asked.Species = known[max(i, 0)]; i < 0 {
				f.refusal = wire.Refuse(wire.Invalid, "species must be one of %v.", known)
			}
		}
		return asked
	},
	"grant_access": func(f *fields) wire.Action {
		return &wire.GrantAccess{To: f.text("to"), Permissions: f.permissions(required), AccessSubject: f.subject()}
	},
	"revoke_access": func(f *fields) wire.Action {
		return &wire.RevokeAccess{To: f.text("to"), Permissions: f.permissions(optional), AccessSubject: f.subject()}
	},
	"set_public_access": func(f *fields) wire.Action {
		return &wire.SetPublicAccess{Permissions: f.permissions(required), AccessSubject: f.subject()}
	},
	"transfer_items": func(f *fields) wire.Action {
		return &wire.TransferItems{From: f.entity("from", optional), To: f.entity("to", optional), Items: f.items()}
	},
	"discard_items": func(f *fields) wire.Action {
		return &wire.DiscardItems{From: f.entity("from", optional), Items: f.items()}
	},
	"program_entity": func(f *fields) wire.Action {
		return &wire.ProgramEntity{Entity: f.entity("entity", required), Path: f.text("path"), Source: f.source()}
	},
	"start_script": func(f *fields) wire.Action {
		return &wire.StartScript{Entity: f.entity("entity", required), Path: f.text("path")}
	},
	"say": func(f *fields) wire.Action {
		f.list("text", lineSchema, required)
		f.list("nearby", trueSchema, required) // a model is not asked to choose, or it would talk to all the world
		line, nearby := &wire.Say{Text: f.text("text")}, f.flag("nearby")
		if !f.list("to", hearerSchema, optional).IsNil() { // a line for somebody who cannot be made out must not go to all
			line.Scope, line.To = components.ChatDirect, f.text("to")
		} else if nearby {
			line.Scope = components.ChatLocal
		}
		return line
	},
}

// Kinds lists the built-in kinds of action.
func Kinds() []string {
	names := slices.Collect(maps.Keys(kinds))
	for _, d := range action.Declarations(nil) {
		if d.Agents {
			names = append(names, d.Name)
		}
	}
	slices.Sort(names)
	return names
}

// readerOf returns what reads a kind of action, or nil if agents have no such kind.
func readerOf(w *world.World, kind string) func(*fields) wire.Action {
	d := action.Declared(w, kind)
	if d == nil || !d.Agents {
		return kinds[kind]
	}
	return func(f *fields) (request wire.Action) {
		if f.listed != nil {
			*f.listed = parametersOf(d.Request)
		}
		request, f.bytes, f.refusal = d.ReadTable(f.Ref)
		return request
	}
}

const required, optional = true, false

// fields reads one action, and notes whether anything that it needs is missing.
type fields struct {
	sandbox.Ref
	chunkMeters float64
	unfit       bool
	refusal     error // of an action that has all that it needs, and cannot be asked for
	designName  string
	bytes       int // of the text that it has copied
	// listed, if it is set, gathers the fields that are looked for. So what a model is told of a kind of action comes
	// from the code that reads it.
	listed *[]parameter
}

// list returns a field, and notes the first look at it.
func (f *fields) list(name, schema string, needed bool) sandbox.Ref {
	if f.listed != nil && !slices.ContainsFunc(*f.listed, func(p parameter) bool { return p.name == name }) {
		*f.listed = append(*f.listed, parameter{name, schema, needed})
	}
	return f.Field(name)
}

// flag may be left out, but is listed as needed: a model that leaves one out seldom means false.
func (f *fields) flag(name string) bool { return f.list(name, flagSchema, required).Truthy() }

func (f *fields) number(name string) float64 {
	number, _ := finite(f.list(name, numberSchema, optional))
	return number
}

func (f *fields) source() string {
	source, isText := f.list("source", textSchema, required).Text()
	f.need(isText)
	f.bytes += len(source)
	return strings.Clone(source)
}

func (f *fields) need(present bool) { f.unfit = f.unfit || !present }

func finite(ref sandbox.Ref) (float64, bool) {
	if number, ok := ref.Number(); ok && !math.IsNaN(number) && !math.IsInf(number, 0) {
		return number, true
	}
	return 0, false
}

func (f *fields) text(name string) string {
	text, _ := f.list(name, textSchema, required).Text()
	f.need(strings.TrimSpace(text) != "")
	text = strings.Clone(strings.ToValidUTF8(text, "\uFFFD"))
	f.bytes += len(text)
	return text
}

// entity reads an id, or a thing that has one. One that is there and unreadable is never taken for the agent's body.
func (f *fields) entity(name string, needed bool) (id components.EntityID) {
	field := f.list(name, textSchema, needed)
	if field.Kind() == sandbox.KindTable {
		field = field.Field("id")
	}
	text, _ := field.Text()
	f.need(id.UnmarshalText([]byte(text)) == nil || !needed && f.Field(name).IsNil())
	return id
}

// design gives a design as JSON. An empty list stands for what JSON cannot hold: every field takes that as the wrong
// type or as nothing, and so keeps its default.
func (f *fields) design(name string) jsontext.Value {
	written := f.list(name, objectSchema, required)
	f.need(!written.IsNil())
	text, err := jsonOf(written, sandbox.List{})
	if written.Kind() != sandbox.KindTable {
		err = fmt.Errorf("%s must be a table, not a %s", name, written.Kind())
	}
	if err != nil {
		f.refusal = wire.Refuse(wire.Invalid, "%v", design.Problems{err.Error()})
	}
	f.bytes += len(text)
	return text
}

func (f *fields) place() *wire.Place {
	f.list("x", numberSchema, required)
	f.list("z", numberSchema, required)
	at := f.Ref
	if f.Field("at").Kind() == sandbox.KindTable {
		at = f.Field("at")
	}
	axis := func(name string, position int) (float64, bool) {
		if at.Field(name).IsNil() {
			return finite(at.Index(position))
		}
		return finite(at.Field(name))
	}
	x, hasX := axis("x", 1)
	y, hasY := axis("y", 2)
	z, hasZ := axis("z", 3)
	if f.need(hasX && hasZ); hasY {
		return &wire.Place{X: x, Y: &y, Z: z}
	}
	return &wire.Place{X: x, Z: z}
}

func (f *fields) chunks() []components.Chunk {
	return action.ChunksAbout(f.place(), f.number("radius"), f.chunkMeters)
}

func (f *fields) subject() wire.AccessSubject {
	f.list("x", numberSchema, optional)
	f.list("z", numberSchema, optional)
	if f.list("entity", textSchema, optional).IsNil() {
		return wire.AccessSubject{At: f.place()}
	}
	return wire.AccessSubject{Entity: f.entity("entity", required)}
}

// permissions reads a list of the seven that can be given, and passes over other words. A list of only those is unfit,
// since it would be taken for an empty one.
func (f *fields) permissions(needed bool) (all components.Permission) {
	list := f.list("permissions", permissionsSchema, needed)
	for i := range min(list.Len(), MaxActionsRead) {
		word, _ := list.Index(i + 1).Text()
		for _, one := range components.Members[components.Permission]() {
			if access.Grantable.Has(one) && sandbox.String(word) == sandbox.Word(one) {
				all |= one
			}
		}
	}
	f.need(list.Kind() == sandbox.KindTable && (all != 0 || list.Len() == 0) || !needed && list.IsNil())
	return all
}

func (f *fields) items() wire.Items {
	items := wire.Items{}
	for key, value := range f.list("items", countsSchema, required).Pairs() {
		name, isText := key.Text()
		if count, ok := finite(value); isText && ok && len(items) <= goods.MaxKinds {
			items[strings.Clone(name)] = count
			f.bytes += len(name)
		}
	}
	f.need(len(items) > 0)
	return items
}
