package mcp

import (
	"encoding"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// shape is the JSON Schema of an argument. What is published and what is enforced are this one value. It keeps to
// the keywords that every client understands: no references, no unions and no null.
type shape struct {
	Type        string            `json:"type,omitzero"`
	Description string            `json:"description,omitzero"`
	Enum        []string          `json:"enum,omitempty"`
	Properties  map[string]*shape `json:"properties,omitzero"`
	Required    []string          `json:"required,omitempty"`
	Others      jsontext.Value    `json:"additionalProperties,omitzero"`
	Items       *shape            `json:"items,omitzero"`
	MaxItems    int               `json:"maxItems,omitzero"`
	MaxLength   int               `json:"maxLength,omitzero"`
	Minimum     *float64          `json:"minimum,omitzero"`
	Maximum     *float64          `json:"maximum,omitzero"`

	fields   []string // the names of Properties, in order
	values   *shape   // of an object whose names are the caller's
	verbatim bool     // text whose every byte matters
	unread   bool     // another reader judges it, and says if it is missing
	open     bool     // another reader refuses the fields that it does not have
}

// shaped is a type that gives its own schema.
type shaped interface{ shape() *shape }

// shapeOf returns the schema of a type. A struct's fields have these tags beside json:
//
//	about  the description
//	is     "needed", "verbatim" or both
//	range  the least and the greatest number, as 1..64; for a list, the greatest length
func shapeOf(t reflect.Type) *shape {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch value := reflect.New(t).Interface().(type) {
	case shaped:
		return value.shape()
	case encoding.TextUnmarshaler:
		return &shape{Type: "string"}
	case *jsontext.Value:
		return &shape{}
	}
	switch t.Kind() {
	case reflect.String:
		return &shape{Type: "string"}
	case reflect.Bool:
		return &shape{Type: "boolean"}
	case reflect.Float64:
		return &shape{Type: "number"}
	case reflect.Slice:
		return &shape{Type: "array", Items: shapeOf(t.Elem())}
	case reflect.Map:
		values := shapeOf(t.Elem())
		return &shape{Type: "object", values: values, Others: jsontext.Value(encode(values))}
	case reflect.Struct:
		return shapeOfStruct(t)
	default:
		return &shape{Type: "integer"}
	}
}

func shapeOfStruct(t reflect.Type) *shape {
	s := &shape{Type: "object", Properties: map[string]*shape{}, Others: jsontext.Value("false")}
	for _, f := range reflect.VisibleFields(t) {
		s.open = s.open || f.Type == reflect.TypeFor[strays]()
	}
	for _, f := range action.Fields(t) {
		if f.Type == reflect.TypeFor[strays]() {
			continue
		}
		name := f.Lower
		field, is := shapeOf(f.Type), strings.Fields(f.Tag.Get("is"))
		field.Description, field.verbatim = f.Tag.Get("about"), slices.Contains(is, "verbatim")
		if least, most, bounded := strings.Cut(f.Tag.Get("range"), ".."); bounded && field.Type == "array" {
			field.MaxItems = int(*figure(most))
		} else if bounded {
			field.Minimum, field.Maximum = figure(least), figure(most)
		}
		if s.add(name, field); slices.Contains(is, "needed") {
			s.Required = append(s.Required, name)
		}
	}
	return s
}

func figure(tag string) *float64 {
	n, err := strconv.ParseFloat(tag, 64)
	if err != nil {
		panic(err)
	}
	return &n
}

func (s *shape) add(name string, field *shape) {
	s.Properties[name], s.fields = field, append(s.fields, name)
}

func invalid(format string, figures ...any) error {
	return wire.Refuse(wire.Invalid, format, figures...)
}

var kindNames = map[string]string{
	"string": "text", "boolean": "true or false", "number": "a number", "integer": "a whole number", "array": "a list",
	"object": "an object",
	"":       "text or a number",
}

// clean holds decoded JSON to a shape, and returns it trimmed. It returns nil for what counts as absent.
func (s *shape) clean(path string, value any) (any, error) {
	if text, isText := value.(string); value == nil || isText && strings.TrimSpace(text) == "" {
		return nil, nil
	} else if s.unread {
		return value, nil
	}
	switch v := value.(type) {
	case string:
		if s.Type == "string" || s.Type == "" {
			return s.cleanText(path, v)
		}
	case float64:
		if s.Minimum != nil && (v < *s.Minimum || v > *s.Maximum) {
			return nil, wire.Refuse(wire.OverLimit, "%s must be from %v to %v, not %v.", path, *s.Minimum, *s.Maximum, v)
		} else if s.Type == "number" || s.Type == "" || s.Type == "integer" && v == math.Trunc(v) {
			return v, nil
		}
	case bool:
		if s.Type == "boolean" {
			return v, nil
		}
	case []any:
		if s.Type == "array" {
			return s.cleanList(path, v)
		}
	case map[string]any:
		if s.Type == "object" {
			return s.cleanObject(path, v)
		}
	}
	return nil, invalid("%s must be %s.", path, kindNames[s.Type])
}

func (s *shape) cleanText(path, text string) (string, error) {
	if s.verbatim {
		return text, nil
	}
	text = strings.TrimSpace(text)
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return "", invalid("%s holds the control character %U. Only newline and tab are allowed.", path, r)
		}
	}
	if s.MaxLength > 0 && utf8.RuneCountInString(text) > s.MaxLength {
		return "", wire.Refuse(wire.OverLimit, "%s is over %d characters.", path, s.MaxLength)
	}
	return text, nil
}

func (s *shape) cleanList(path string, list []any) (_ []any, err error) {
	if s.MaxItems > 0 && len(list) > s.MaxItems {
		return nil, wire.Refuse(wire.OverLimit, "%s has %d entries, and may have at most %d.", path, len(list), s.MaxItems)
	}
	for i := range list {
		place := fmt.Sprintf("%s[%d]", path, i)
		if list[i], err = s.Items.clean(place, list[i]); err != nil {
			return nil, err
		} else if list[i] == nil {
			return nil, invalid("%s is empty.", place)
		}
	}
	return list, nil
}

func (s *shape) cleanObject(path string, given object) (object, error) {
	if path != "" {
		path += "."
	}
	kept := object{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		field, place := s.Properties[name], path+name
		if field == nil && s.open {
			kept[name] = given[name]
			continue
		} else if field == nil {
			field, place = s.values, components.Quote(place)
		}
		if field == nil {
			return nil, invalid("%s is not an argument. The arguments are %s.", place, path+strings.Join(s.fields, ", "+path))
		}
		if value, err := field.clean(place, given[name]); err != nil {
			return nil, err
		} else if value != nil {
			kept[name] = value
		}
	}
	for _, name := range s.Required {
		if kept[name] == nil && !s.Properties[name].unread {
			return nil, invalid("%s", strings.TrimSpace(path+name+" is missing. "+s.Properties[name].Description))
		}
	}
	return kept, nil
}
