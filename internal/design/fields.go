package design

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/throng/throng/components"
)

// reader turns JSON into a design. It stops at nothing: a field that it cannot read is a problem and keeps its
// default, so that the validator can still judge the rest.
type reader struct {
	spelling   Spelling
	problems   Problems
	unforgiven Problems // those of the problems that refuse even a brain's design
	partial    bool     // a list was cut at its bound, so a name that seems to be missing may not be
	unmade     bool     // an entry was refused, with the same effect
	entries    []string // for each part, the shorthand that made it, as a problem speaks of that
}

// object is a JSON object being read. It learns the fields that it may have by being asked for them.
// Fields are asked for in the socket's spelling; the MCP's is the same with a small first letter.
type object struct {
	*reader
	where  string
	values map[string]any
	asked  []string
}

func (r *reader) object(value any, where, what string) (*object, bool) {
	values, ok := value.(map[string]any)
	if !ok {
		r.problems.add(where, "%s must be an object, not %s", what, kindOf(value))
	}
	return &object{r, where, values, make([]string, 0, 16)}, ok
}

func kindOf(value any) string {
	switch value := value.(type) {
	case string:
		return "the text " + components.Quote(value)
	case []any:
		return fmt.Sprintf("a list of %d", len(value))
	case map[string]any:
		return "an object"
	case nil:
		return "null"
	}
	return fmt.Sprint(value)
}

func (r *reader) spell(field string) string {
	if r.spelling == MCP {
		return strings.ToLower(field[:1]) + field[1:]
	}
	return field
}

// get returns a field as it is spelt, and its value, which is nil if it is absent or null.
func (o *object) get(field string) (string, any) {
	if field = o.spell(field); !slices.Contains(o.asked, field) {
		o.asked = append(o.asked, field)
	}
	return field, o.values[field]
}

// finish names every field that was never asked for.
func (o *object) finish() {
	const mostNamed = 32
	var unknown []string
	for field := range o.values {
		if !slices.Contains(o.asked, field) {
			unknown = append(unknown, components.Quote(field))
		}
	}
	if len(unknown) == 0 {
		return
	}
	slices.Sort(unknown)
	named, verdict := strings.Join(unknown[:min(len(unknown), mostNamed)], ", "), "is not a field"
	if len(unknown) > 1 {
		verdict = "are not fields"
	}
	if len(unknown) > mostNamed {
		named += fmt.Sprintf(" and %d more", len(unknown)-mostNamed)
	}
	o.problems.add(o.where, "%s %s; the fields are %s", named, verdict, strings.Join(o.asked, ", "))
}

func typed[T any](o *object, field, wanted string) (T, bool) {
	field, value := o.get(field)
	read, ok := value.(T)
	if !ok && value != nil {
		o.problems.add(o.where, "%s must be %s, not %s", field, wanted, kindOf(value))
	}
	return read, ok
}

// verbatim reads text whose every byte matters.
func (o *object) verbatim(field string) string {
	text, _ := typed[string](o, field, "text")
	return text
}

func (o *object) text(field string) string {
	text := o.verbatim(field)
	if o.spelling == Socket {
		return text
	}
	text = strings.TrimSpace(text)
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		o.problems.add(o.where, "%s holds a control character", o.spell(field))
		return components.CleanLine(text)
	}
	return text
}

// textOr reads text that may be given as empty.
func (o *object) textOr(field, fallback string) string {
	if text := o.text(field); o.has(field) {
		return text
	}
	return fallback
}

func (o *object) flag(field string, fallback bool) bool {
	if read, ok := typed[bool](o, field, "true or false"); ok {
		return read
	}
	return fallback
}

func (o *object) number(field string, fallback float64) float64 {
	if read, ok := typed[float64](o, field, "a number"); ok {
		return cmp.Or(read, 0) // never a negative zero, which would change the digest
	}
	return fallback
}

func (o *object) whole(field string, fallback int) int {
	n := o.number(field, float64(fallback))
	if n != math.Trunc(n) {
		o.problems.add(o.where, "%s must be a whole number, not %v", o.spell(field), n)
		return fallback
	}
	return int(min(max(n, math.MinInt32), math.MaxInt32))
}

func (o *object) id(field string) (id components.BlueprintID, readable bool) {
	text := o.text(field)
	if err := id.UnmarshalText([]byte(text)); text != "" && err != nil {
		o.problems.add(o.where, "%s: %v", o.spell(field), err)
		return id, false
	}
	return id, true
}

// member reads a name from a closed set.
func member[T components.Enum, P interface {
	*T
	encoding.TextUnmarshaler
}](o *object, field string, fallback T) T {
	name := o.text(field)
	if name == "" {
		return fallback
	}
	read, err := components.ParseFold[T](name)
	if o.spelling == Socket {
		err = P(&read).UnmarshalText([]byte(name))
	}
	if err != nil {
		o.problems.add(o.where, "%v", err)
		return fallback
	}
	return read
}

// list reads a list, and no more of it than its bound allows.
func (o *object) list(field, noun string, most Bound) []any {
	items, _ := typed[[]any](o, field, "a list")
	if len(items) > most.count() {
		o.problems.add(o.where, "%d %s are over %v", len(items), noun, most)
		o.partial = true
		return items[:most.count()]
	}
	return items
}

// each reads a list of objects.
func each[T any](o *object, field, noun string, most Bound, read func(item *object, index int) T) []T {
	var items []T
	for i, value := range o.list(field, noun+"s", most) {
		if item, ok := o.object(value, fmt.Sprintf("%s %d", noun, i+1), "it"); ok {
			items = append(items, read(item, i))
			item.finish()
		}
	}
	return items
}

// inside reads the object in a field, if there is one.
func (o *object) inside(field string, read func(*object)) {
	if field, value := o.get(field); value != nil {
		if inner, ok := o.object(value, o.where, field); ok {
			inner.where = field
			read(inner)
			inner.finish()
		}
	}
}

func (o *object) vector(field string, fallback components.Vec3) components.Vec3 {
	field, value := o.get(field)
	if value == nil {
		return fallback
	}
	return o.vectorOf(value, field, fallback)
}

func (o *object) vectorOf(value any, field string, fallback components.Vec3) components.Vec3 {
	switch value := value.(type) {
	case map[string]any:
		axes, _ := o.object(value, o.where+": "+field, field)
		defer axes.finish()
		return components.Vec3{
			X: axes.number("X", fallback.X), Y: axes.number("Y", fallback.Y), Z: axes.number("Z", fallback.Z),
		}
	case []any:
		if len(value) == 3 && o.spelling == MCP {
			return o.vectorOf(map[string]any{"x": value[0], "y": value[1], "z": value[2]}, field, fallback)
		}
	}
	wanted := [...]string{Socket: "{X, Y, Z}", MCP: "{x, y, z} or [x, y, z]"}[o.spelling]
	o.problems.add(o.where, "%s must be %s, not %s", field, wanted, kindOf(value))
	return fallback
}

func (o *object) colour(field string) *components.PartColour {
	field, value := o.get(field)
	switch value := value.(type) {
	case nil:
		return nil
	case map[string]any:
		channels, _ := o.object(value, o.where+": "+field, field)
		defer channels.finish()
		return &components.PartColour{
			R: channels.number("R", 0), G: channels.number("G", 0), B: channels.number("B", 0), A: channels.number("A", 1),
		}
	case string:
		digits := strings.TrimSpace(value)
		if digits == "" {
			return nil
		}
		if c, ok := ParseColour(digits); ok {
			return &c
		}
	}
	o.problems.add(o.where, "%s must be #rgb, #rrggbb, #rrggbbaa or {%s, %s, %s, %s}, not %s",
		field, o.spell("R"), o.spell("G"), o.spell("B"), o.spell("A"), kindOf(value))
	return nil
}
