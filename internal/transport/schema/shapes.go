package schema

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/wire"
)

// shape is a JSON object.
type shape struct {
	Name    string  `json:"name"`
	Private bool    `json:"private,omitzero"`
	Fields  []field `json:"fields"`
}

type field struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Derived bool   `json:"derived,omitzero"`
}

// shapes is the objects that have been met inside others, by name.
type shapes struct{ byName map[string]shape }

// spelt is the types whose Go names or kinds would mislead.
var spelt = map[reflect.Type]string{
	reflect.TypeFor[components.Ticks]():   "ticks",
	reflect.TypeFor[components.OwnerID](): "OwnerId",
	reflect.TypeFor[components.Set]():     "components by name",
	reflect.TypeFor[jsontext.Value]():     "any",
	reflect.TypeFor[wire.Action]():        "action",
	reflect.TypeFor[wire.Code]():          "refusal code",
}

func (s *shapes) describe(name string, t reflect.Type) shape {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	described := shape{Name: name}
	for _, f := range reflect.VisibleFields(t) {
		if f.Anonymous || !f.IsExported() || f.Tag.Get("json") == "-" {
			continue
		}
		tagged, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		described.Fields = append(described.Fields,
			field{cmp.Or(tagged, f.Name), cmp.Or(f.Tag.Get("shape"), s.name(f.Type)), f.Tag.Get("throng") == "derived"})
	}
	return described
}

// name says what a type is in JSON, and notes each object that it meets.
func (s *shapes) name(t reflect.Type) string {
	_, isText := t.MethodByName("MarshalText")
	switch kind := t.Kind(); {
	case spelt[t] != "":
		return spelt[t]
	case kind == reflect.Pointer:
		return s.name(t.Elem())
	case strings.HasPrefix(t.Name(), "Optional["):
		return s.name(t.Field(0).Type)
	case kind == reflect.Array:
		return "GUID"
	case isText:
		return t.Name()
	case kind == reflect.Slice:
		return "list of " + s.name(t.Elem())
	case kind == reflect.Map:
		return s.name(t.Elem()) + " by name"
	case kind == reflect.Struct:
		return s.note(t)
	case kind == reflect.Float64:
		return "number"
	case kind == reflect.String || kind == reflect.Bool:
		return kind.String()
	}
	return "integer"
}

func (s *shapes) note(t reflect.Type) string {
	name := t.Name()
	if t == reflect.TypeFor[review.Finding]() {
		name = "Design" + name
	}
	if s.byName == nil {
		s.byName = map[string]shape{}
	}
	if _, known := s.byName[name]; !known {
		s.byName[name] = s.describe(name, t)
	}
	return name
}

func (s *shapes) sorted() []shape {
	return slices.SortedFunc(maps.Values(s.byName), func(a, b shape) int { return cmp.Compare(a.Name, b.Name) })
}
