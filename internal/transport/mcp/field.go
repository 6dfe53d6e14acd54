package mcp

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// narrowing asks for one field of an answer.
type narrowing struct {
	Field string `json:"field" about:"Give only this field of the answer, or this component."`
}

// narrow cuts a whole answer down to the field that was asked for, if any was.
func (n narrowing) narrow(whole answer) (answer, error) {
	if n.Field == "" {
		return whole, nil
	}
	var fields, within map[string]jsontext.Value
	if err := json.Unmarshal(encode(whole.data), &fields); err != nil {
		return answer{}, err
	}
	if held := fields["components"]; held != nil {
		if err := json.Unmarshal(held, &within); err != nil {
			return answer{}, err
		}
		maps.Copy(fields, within)
	}
	names := slices.Sorted(maps.Keys(fields))
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, n.Field) })
	if i < 0 {
		return answer{}, wire.Refuse(wire.Invalid, "There is no field %s that you may see. The fields are %s.",
			components.Quote(n.Field), listed(names))
	}
	a := tell(object{names[i]: fields[names[i]]}, "%s", fields[names[i]])
	if text, isText := whole.data[names[i]].(string); isText && strings.Contains(text, "\n") {
		a.lines[0] = block(text)
	}
	a.foreign = whole.foreign
	return a, nil
}
