package action

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

// groupFields gives the JSON of the fields of a group's request, from the tables that scripts and brains write.
var groupFields = map[reflect.Type]func(sandbox.Ref) ([]byte, error){
	reflect.TypeFor[[]components.EntityID](): idsIn,
	reflect.TypeFor[*wire.Circle]():          circleIn,
	reflect.TypeFor[[]wire.RoutinePlace]():   roundIn,
}

// idsIn reads a list of ids, or of things that have them.
func idsIn(list sandbox.Ref) ([]byte, error) {
	count, err := lengthOf(list)
	if err != nil {
		return nil, err
	} else if count > sandbox.MaxValueNodes {
		return nil, fmt.Errorf("it is longer than MaxValueNodes (%d)", sandbox.MaxValueNodes)
	}
	text := []byte{'['}
	for i := 1; i <= count; i++ {
		entry := list.Index(i)
		if entry.Kind() == sandbox.KindTable {
			entry = entry.Field("id")
		}
		word, _ := entry.Text()
		if id := new(components.EntityID); len(word) > maxIDBytes || id.UnmarshalText([]byte(word)) != nil {
			return nil, fmt.Errorf("its entry %d is neither an id nor a thing", i)
		}
		if i > 1 {
			text = append(text, ',')
		}
		text = append(append(append(text, '"'), word...), '"')
	}
	return append(text, ']'), nil
}

// maxIDBytes is beyond any id, so that a long string is not copied to find that it is none.
const maxIDBytes = 64

// lengthOf refuses what is no list, since it would be taken for an empty one.
func lengthOf(list sandbox.Ref) (int, error) {
	isList := list.Kind() == sandbox.KindTable
	for range list.Pairs() {
		isList = list.Len() > 0
		break
	}
	if !isList {
		return 0, errors.New("it is not a list")
	}
	return list.Len(), nil
}

func circleIn(table sandbox.Ref) ([]byte, error) {
	center, err := axesIn(table.Field("center"))
	radius, isNumber := table.Field("radiusMeters").Number()
	if err != nil || !isNumber {
		return nil, errors.New("write it as {center = {x = 0, z = 0}, radiusMeters = 20}")
	}
	return sandbox.EncodeJSON(sandbox.Map{"center": center, "radiusMeters": sandbox.Number(radius)})
}

func roundIn(list sandbox.Ref) ([]byte, error) {
	count, err := lengthOf(list)
	if err != nil {
		return nil, err
	} else if count > crowd.MaxStops {
		return nil, fmt.Errorf("it has %d, which is over MaxStops (%d)", count, crowd.MaxStops)
	}
	places := make(sandbox.List, count)
	for i := range places {
		if places[i], err = stopIn(list.Index(i + 1)); err != nil {
			return nil, fmt.Errorf("in its entry %d, %w", i+1, err)
		}
	}
	return sandbox.EncodeJSON(places)
}

func stopIn(table sandbox.Ref) (sandbox.Map, error) {
	stop, err := axesIn(table)
	if err != nil {
		return nil, err
	}
	names, isThing := []string{"x", "y", "z", "waitSeconds", "radiusMeters"}, !table.Field("id").IsNil()
	for key, value := range table.Pairs() {
		name, isName := key.Text()
		number, isNumber := value.Number()
		switch known := slices.Contains(names, name); {
		case known && isNumber:
			stop[name] = sandbox.Number(number)
		case known:
			return nil, fmt.Errorf("its %s is not a number", name)
		case isName && !isThing:
			return nil, fmt.Errorf("%s is not one of the fields, which are %s", components.Quote(name),
				strings.Join(names, ", "))
		}
	}
	return stop, nil
}
