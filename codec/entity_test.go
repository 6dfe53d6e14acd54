package codec

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

var numbers = rapid.OneOf(
	rapid.Map(rapid.Int64Range(-2e15, 2e15), func(mm int64) float64 { return float64(mm) / 1000 }),
	rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 0.0005, 1e-7, 999999999999.999, 1e12, 1e21, math.MaxFloat64}),
	rapid.Float64(),
)

// fill draws every field by reflection, so that one added to a component and not to its encoder is caught.
func fill(t *rapid.T, v reflect.Value) {
	if rapid.IntRange(0, 4).Draw(t, "leave zero") == 4 {
		return
	}
	switch v.Kind() {
	case reflect.Float64:
		v.SetFloat(numbers.Draw(t, "number"))
	case reflect.Int, reflect.Int64:
		v.SetInt(rapid.Int64().Draw(t, "integer"))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(rapid.String().Draw(t, "text"))
	case reflect.Uint8, reflect.Uint16: // a closed set, whose members are the numbers that it will write
		for v.SetUint(rapid.Uint64Range(0, 255).Draw(t, "member") * uint64(v.Type().Size())); !isMember(v); {
			v.SetUint(v.Uint() / 3)
		}
	case reflect.Array:
		v.Set(reflect.ValueOf(rapid.Make[[16]byte]().Draw(t, "id")).Convert(v.Type()))
	case reflect.Pointer:
		if extras, is := v.Addr().Interface().(**components.Extras); is {
			*extras = &components.Extras{"wings": []byte(`{"Span":2}`), "fins": []byte(`{}`)}
			return
		}
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2).Slice(0, rapid.IntRange(0, 2).Draw(t, "length")))
		for i := range v.Len() {
			fill(t, v.Index(i))
		}
	default:
		for i := range v.NumField() {
			fill(t, v.Field(i))
		}
		owner, isOwner := v.Interface().(components.OwnerID)
		if isOwner && owner.IsWorld() || strings.HasPrefix(v.Type().Name(), "Optional") && !v.FieldByName("Set").Bool() {
			v.SetZero()
		}
	}
}

func isMember(v reflect.Value) bool {
	_, err := v.Interface().(interface{ MarshalText() ([]byte, error) }).MarshalText()
	return err == nil
}

func TestEntitiesAreWrittenAsTheGeneralEncoderWouldAndComeBack(t *testing.T) {
	var seen components.Kind
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			var e components.Entity
			fill(t, reflect.ValueOf(&e).Elem())
			if e.Components.Transform == nil {
				e.Components.Transform = new(components.Transform)
			}
			seen |= e.Components.Kinds()
			kinds := components.Kind(rapid.Uint32().Draw(t, "kinds"))
			part := e
			for kind := range (^kinds).Each() {
				reflect.ValueOf(&part.Components).Elem().Field(kind.Index()).SetZero()
			}
			if got, want := AppendEntity([]byte("["), &e, kinds), Append([]byte("["), part); string(got) != string(want) {
				t.Fatalf("with %v\n got %s\nwant %s", kinds, got, want)
			}
			text := AppendEntity(nil, &e, components.AllKinds)
			if want := Append(nil, e); string(text) != string(want) {
				t.Fatalf("\n got %s\nwant %s", text, want)
			}
			back, err := DecodeEntity(text)
			forgetDerived(&e.Components)
			if diff := cmp.Diff(e, back, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Fatal(err, diff)
			}
		}
	})
	if seen != components.AllKinds {
		t.Errorf("never drawn: %v", components.AllKinds&^seen)
	}
}

func forgetDerived(set *components.Set) {
	for kind := range set.Kinds().Each() {
		for field, value := range reflect.ValueOf(set).Elem().Field(kind.Index()).Elem().Fields() {
			if field.Tag.Get("throng") == "derived" {
				value.SetZero()
			}
		}
	}
}

func TestNumbersAreWrittenAsTheGeneralEncoderWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, x := range rapid.SliceOfN(numbers, 100, 100).Draw(t, "numbers") {
			if got, want := AppendNumber([]byte("0"), x), Append([]byte("0"), x); string(got) != string(want) {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	})
}

func walker() components.Entity {
	at, id := components.Vec3{X: -12.345, Y: 1, Z: 0.5}, components.EntityID{0xab, 15: 1}
	return components.Entity{
		Identity: components.Identity{
			ID: id, Type: "character", Name: "Zoë \"Z\"", Owner: components.PlayerOwner(components.PlayerID(id)),
			BlueprintID: components.BlueprintID(id), Persistence: components.PersistenceCritical,
			Natural: components.Some(components.Natural{Kind: components.NaturalBush, Variant: 2}),
		},
		Components: components.Set{
			Transform: &components.Transform{Position: at, Yaw: -90},
			Movement: &components.Movement{
				SpeedMetersPerSecond: 1.4, Target: components.Some(at), Since: 7, WanderRadiusMeters: 16, Home: at,
				Goal:    components.Some(at),
				Blocked: components.Some(components.Blocked{Reason: components.BlockSolid, Entity: id}),
			},
			Visual:  &components.Visual{Key: "design", Scale: 1},
			Physics: &components.Physics{MassKilograms: 70, Gravity: 9.81, Grounded: true},
			Health:  &components.Health{Current: 99.5, Max: 100},
		},
	}
}

func TestTheComponentsOfACrowdAllocateNothing(t *testing.T) {
	e, b := walker(), make([]byte, 0, 4096)
	if n := testing.AllocsPerRun(20, func() {
		AppendChunk(AppendEntity(b, &e, components.AllKinds), components.Chunk{X: -300})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAChangeHasNullForWhatWasRemoved(t *testing.T) {
	const want = `{"transform":{"Position":{"X":-12.345,"Y":1,"Z":0.5},"Yaw":-90},"water":null}{"X":-1,"Z":2}`
	e := walker()
	got := AppendComponents(nil, &e.Components, components.KindTransform|components.KindWater)
	if got = AppendChunk(got, components.Chunk{X: -1, Z: 2}); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestWhatCouldNotBeReadBackIsNeverWritten(t *testing.T) {
	for name, spoil := range map[string]func(*components.Entity){
		"NaN":         func(e *components.Entity) { e.Components.Transform.Position.Y = math.NaN() },
		"infinity":    func(e *components.Entity) { e.Components.Health.Max = math.Inf(1) },
		"owner":       func(e *components.Entity) { e.Owner.Kind = 9 },
		"persistence": func(e *components.Entity) { e.Persistence = 9 },
		"natural":     func(e *components.Entity) { e.Natural.Value.Kind = 9 },
		"reason":      func(e *components.Entity) { e.Components.Movement.Blocked.Value.Reason = 9 },
		"permission":  func(e *components.Entity) { e.Components.Ownership = &components.Ownership{Public: 512} },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() { _ = recover() }()
			e := walker()
			spoil(&e)
			t.Errorf("wrote %s", AppendEntity(nil, &e, components.AllKinds))
		})
	}
}
