package world_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/systems/energy"
)

// fill gives every field within a value something other than zero, whatever fields it has.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i))
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fallthrough
	case reflect.Array:
		fill(v.Index(0))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("a")
	case reflect.Map: // only Extras, which has no fields
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// zeroes lists the fields of a set's components that are zero, but for those that are derived.
func zeroes(set components.Set) (names []string) {
	for kind := range components.AllKinds.Each() {
		for field, value := range reflect.ValueOf(set).Field(kind.Index()).Elem().Fields() {
			if value.IsZero() && field.Tag.Get("throng") != "derived" {
				names = append(names, fmt.Sprint(kind, ".", field.Name))
			}
		}
	}
	return names
}

func TestNoFieldOfAComponentIsDroppedBetweenItsDesignAndTheStore(t *testing.T) {
	var d design.Design
	fill(reflect.ValueOf(&d.Components).Elem())
	d.Components.Extras = nil
	w := testworld.New(t).World
	w.Advance(1)
	where := components.Transform{Position: components.Vec3{X: 1}, Yaw: 1}
	built := []components.Entity{w.Instance(&d, components.OwnerID{}, where)}
	// A design declares none of these, and so building makes them anew.
	built[0].Components.Ownership = d.Components.Ownership
	energy.Wire(built, w.Now())
	if lost := zeroes(built[0].Components); lost != nil {
		t.Errorf("building drops %v", lost)
	}
	stored, err := codec.DecodeEntity(codec.AppendEntity(nil, &built[0], components.AllKinds))
	if err != nil {
		t.Fatal(err)
	}
	if lost := zeroes(stored.Components); lost != nil {
		t.Errorf("storing drops %v", lost)
	}
}
