package engine

import (
	"fmt"
	"reflect"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/ecs"
)

// Entity is a handle on a thing that is in memory. Keep a [components.EntityID] in its place, to find the thing later.
type Entity = ecs.Entity

// Visibility says who is told of a component.
type Visibility uint8

// The visibilities.
const (
	Public  Visibility = iota // every watcher
	Private                   // only somebody who may inspect the thing, and does
)

// Component is one kind of component, whose values are a column of the world's tables.
type Component[T any] struct {
	name       string
	visibility Visibility
	column     *ecs.Component[T]
}

// RegisterComponent adds a kind of component. T is a struct, which is stored and sent as JSON under the name.
func RegisterComponent[T any](r *Registry, name string, visibility Visibility) *Component[T] {
	if reflect.TypeFor[T]().Kind() != reflect.Struct {
		panic(fmt.Sprintf("engine: the component %q must be a struct", name))
	}
	codec.Append(nil, *new(T)) // a type that JSON cannot hold panics now, and not at the first save
	c := &Component[T]{name, visibility, ecs.Register[T](r.entities)}
	r.Add(c)
	return c
}

// Get returns a thing's component, if it has one. A change to the copy is kept only by Set.
func (c *Component[T]) Get(_ View, e Entity) (value T, has bool) {
	if held := c.column.Get(e); held != nil {
		return *held, true
	}
	return value, false
}

// Set adds or replaces a thing's component. It is stored with this tick, and watchers are told.
func (c *Component[T]) Set(tx Tx, e Entity, value T) {
	c.column.Add(e, value)
	tx.Changed(e, c)
}

// Remove takes the component from a thing, if it has one.
func (c *Component[T]) Remove(tx Tx, e Entity) {
	if c.column.Get(e) != nil {
		c.column.Remove(e)
		tx.Changed(e, c)
	}
}

// Column returns the values as the ECS holds them. Whoever writes through it calls [Tx.Changed].
func (c *Component[T]) Column() *ecs.Component[T] { return c.column }

// AnyComponent is a [Component] of any type, as the server stores and describes it.
type AnyComponent interface {
	Name() string
	Visibility() Visibility
	Type() reflect.Type
	Mask() ecs.Mask
	// Encode returns the JSON of a component that a thing has, and Decode gives a thing one.
	Encode(Entity) []byte
	Decode(Entity, []byte) error
}

// Name returns the name under which it is stored and sent.
func (c *Component[T]) Name() string { return c.name }

// Visibility returns who is told of it.
func (c *Component[T]) Visibility() Visibility { return c.visibility }

// Type returns T.
func (c *Component[T]) Type() reflect.Type { return reflect.TypeFor[T]() }

// Mask returns its bit among an entity's components.
func (c *Component[T]) Mask() ecs.Mask { return c.column.Mask() }

// Encode returns the JSON of a thing's component.
func (c *Component[T]) Encode(e Entity) []byte { return codec.Append(nil, c.column.Get(e)) }

// Decode gives a thing the component that some JSON holds. It refuses a field that T lacks.
func (c *Component[T]) Decode(e Entity, text []byte) error {
	var value T
	if err := codec.Decode(text, &value); err != nil {
		return err
	}
	c.column.Add(e, value)
	return nil
}
