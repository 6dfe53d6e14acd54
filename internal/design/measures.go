package design

import (
	"slices"
	"strings"

	"github.com/throng/throng/components"
)

// The fields of the shorthand. Parts are worked out from them, so each is held to figures that cannot overflow.

const farthestMeters = 1e6

// refuse records a problem that has no default to fall back on, and so refuses even a brain's design.
func (o *object) refuse(format string, figures ...any) {
	o.problems.add(o.where, format, figures...)
	o.unforgiven.add(o.where, format, figures...)
}

func (o *object) has(field string) bool { return o.values[o.spell(field)] != nil }

// choice reads one of a few words, in any letter case.
func (o *object) choice(field, fallback string, words ...string) string {
	given := o.text(field)
	if word := strings.ToLower(given); slices.Contains(words, word) {
		return word
	} else if given != "" {
		o.refuse("%s is %s, and must be one of %s", o.spell(field), components.Quote(given), strings.Join(words, ", "))
	}
	return fallback
}

// size reads a length in metres.
func (o *object) size(field string, fallback, least float64) float64 {
	meters := o.number(field, fallback)
	switch {
	case meters < least-sameMeters:
		o.refuse("its %s is %v m, and must be at least %v m", o.spell(field), components.Round(meters),
			components.Round(least))
	case meters > farthestMeters:
		o.refuse("its %s is far beyond %v", o.spell(field), maxHeight)
	default:
		return meters
	}
	return least
}

// numbers reads a list of numbers, or one alone.
func (o *object) numbers(field string, most Bound) (figures []float64) {
	if _, isOne := o.values[o.spell(field)].(float64); isOne {
		return []float64{o.number(field, 0)}
	}
	for _, value := range o.list(field, "places", most) {
		if figure, ok := value.(float64); ok {
			figures = append(figures, figure)
		} else {
			o.refuse("%s must hold numbers, not %s", o.spell(field), kindOf(value))
		}
	}
	return figures
}

// offset reads a vector that is nothing unless it is given.
func (o *object) offset(field string) components.Vec3 {
	return o.near(field, o.vector(field, components.Vec3{}))
}

func (o *object) near(field string, v components.Vec3) components.Vec3 {
	if v.Length() > farthestMeters {
		o.refuse("%s is far beyond %v", o.spell(field), maxHeight)
		return components.Vec3{}
	}
	return v
}

// ends reads From and To. Either may be [x, z]: From is then on the ground, and To is level with From.
func (o *object) ends() (from, to components.Vec3) {
	read := func(name string, y float64) components.Vec3 {
		field, value := o.get(name)
		if value == nil {
			o.refuse("it needs %s, which is a point", field)
			return components.Vec3{}
		}
		if pair, _ := value.([]any); len(pair) == 2 && o.spelling == MCP {
			value = []any{pair[0], y, pair[1]}
		}
		faults := len(o.problems)
		point := o.vectorOf(value, field, components.Vec3{Y: y})
		o.unforgiven = append(o.unforgiven, o.problems[faults:]...)
		return o.near(name, point)
	}
	from = read("From", 0)
	return from, read("To", from.Y)
}
