package world

import (
	"reflect"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/intern"
)

// visuals keeps each Visual once.
type visuals struct {
	refs   *ecs.Component[intern.Ref]
	shared intern.Pool[components.Visual]
}

func (v *visuals) Mask() ecs.Mask { return v.refs.Mask() }

func (v *visuals) Get(e ecs.Entity) components.Visual { return *v.shared.Get(*v.refs.Get(e)) }

func (v *visuals) Set(e ecs.Entity, visual components.Visual) {
	ref := v.refs.Get(e)
	*ref = v.shared.Swap(*ref, visual)
}

func (v *visuals) Release(e ecs.Entity) {
	if v.refs.Get(e) != nil {
		v.Set(e, components.Visual{})
	}
}

// packedColumn keeps a component in a smaller form than its own. Get and Set are for a thing that has it.
type packedColumn[T any] interface {
	Mask() ecs.Mask
	Get(ecs.Entity) T
	Set(ecs.Entity, T)
}

// packedComponent is a packed column as the registry knows it.
type packedComponent[T any] struct {
	packedColumn[T]
	kind components.Kind
}

func (c packedComponent[T]) Name() string                  { return c.kind.String() }
func (c packedComponent[T]) Visibility() engine.Visibility { return visibilityOf(c.kind) }
func (c packedComponent[T]) Type() reflect.Type            { return reflect.TypeFor[T]() }
func (c packedComponent[T]) Encode(e ecs.Entity) []byte    { return codec.Append(nil, c.Get(e)) }

func (c packedComponent[T]) Decode(e ecs.Entity, text []byte) error {
	var value T
	if err := codec.Decode(text, &value); err != nil {
		return err
	}
	c.Set(e, value)
	return nil
}

// registerPacked is register for a packed column. A view unpacks the component into a place of its own.
func registerPacked[T any](t *Tables, packed packedColumn[T], field func(*components.Set) **T, place func(*Viewed) *T) {
	t.Registry.Add(packedComponent[T]{packed, t.nextKind()})
	t.columns = append(t.columns, column{
		put: func(e ecs.Entity, s *components.Set) { packed.Set(e, **field(s)) },
		view: func(e ecs.Entity, into *Viewed) {
			value := place(into)
			*value, *field(&into.Components) = packed.Get(e), value
		},
	})
}
