package action

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

// Field is one of a request's.
type Field struct {
	reflect.StructField
	Wire     string // its name on the socket
	Lower    string // and for MCP and Lua, where it starts in lower case
	Optional bool
}

// Fields lists the fields of a request.
func Fields(request reflect.Type) (fields []Field) {
	for _, f := range reflect.VisibleFields(request) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name = cmp.Or(name, f.Name); f.IsExported() && !f.Anonymous && name != "-" {
			fields = append(fields, Field{f, name, strings.ToLower(name[:1]) + name[1:], strings.Contains(options, "omit")})
		}
	}
	return fields
}

// Read fills in a request from the JSON of each field, or nil for one that is left out. Names within a field may be in
// either letter case.
func (d *Declaration) Read(valueOf func(Field) ([]byte, error)) (wire.Action, error) {
	request := d.New()
	fields := reflect.ValueOf(request)
	if plugin, is := request.(*wire.PluginAction); is {
		fields = reflect.ValueOf(plugin.Request)
	}
	for _, f := range Fields(d.Request) {
		text, err := valueOf(f)
		if err == nil && text != nil {
			into := fields.Elem().FieldByIndex(f.Index).Addr().Interface()
			err = codec.Explain(json.Unmarshal(respelt(f.Type, text), into, json.MatchCaseInsensitiveNames(true),
				json.RejectUnknownMembers(true)))
		}
		if err != nil {
			return request, wire.Refuse(wire.Invalid, "%s cannot be read: %v.", f.Lower, err)
		}
	}
	return request, nil
}

var closedSets = sync.OnceValue(components.ClosedSets)

// respelt gives a member of a closed set the letter case that the socket wants.
func respelt(t reflect.Type, text []byte) []byte {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for _, set := range closedSets() {
		for _, member := range set.Members {
			if set.Name == t.Name() && strings.EqualFold(`"`+member.Name+`"`, string(text)) {
				return codec.Append(nil, member.Name)
			}
		}
	}
	return text
}

// ReadTable is Read for a Lua table. It also returns the size of what it copied. A thing may stand for its id, and the
// table's own x, y and z for the field at or target.
func (d *Declaration) ReadTable(table sandbox.Ref) (request wire.Action, bytes int, err error) {
	request, err = d.Read(func(f Field) ([]byte, error) {
		given := table.Field(f.Lower)
		if read := groupFields[f.Type]; read != nil && !given.IsNil() {
			text, err := read(given)
			bytes += len(text)
			return text, err
		}
		switch f.Type {
		case reflect.TypeFor[components.EntityID](), reflect.TypeFor[components.PromptID]():
			if given.Kind() == sandbox.KindTable {
				given = given.Field("id")
			}
		case reflect.TypeFor[*wire.Place](), reflect.TypeFor[components.Vec3]():
			if given.IsNil() && (f.Lower == "at" || f.Lower == "target") && !table.Field("x").IsNil() {
				given = table
			}
			if given.Kind() == sandbox.KindTable {
				return placeIn(given)
			}
		}
		if given.IsNil() && table.Field(f.Lower).IsNil() {
			return nil, nil
		}
		value, err := given.ValueWith(nil)
		if err != nil || value == nil {
			return nil, cmp.Or(err, fmt.Errorf("it is a table with no id"))
		}
		text, err := sandbox.EncodeJSON(value)
		bytes += len(text)
		return text, err
	})
	return request, bytes, err
}

func placeIn(table sandbox.Ref) ([]byte, error) {
	place, err := axesIn(table)
	if err != nil {
		return nil, err
	}
	return sandbox.EncodeJSON(place)
}

func axesIn(table sandbox.Ref) (sandbox.Map, error) {
	place := sandbox.Map{}
	for i, axis := range []string{"x", "y", "z"} {
		given := table.Field(axis)
		if given.IsNil() {
			given = table.Index(i + 1)
		}
		if number, isNumber := given.Number(); isNumber {
			place[axis] = sandbox.Number(number)
		} else if axis != "y" {
			return nil, fmt.Errorf("its %s is not a number", axis)
		}
	}
	return place, nil
}
