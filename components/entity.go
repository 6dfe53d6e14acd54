package components

import (
	"iter"
	"math/bits"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Entity is a thing as it is sent and stored.
type Entity struct {
	Identity
	Components Set
}

// Identity is all of an entity but its components.
type Identity struct {
	ID          EntityID `json:"Id"`
	Type        string
	Name        string
	Owner       OwnerID
	BlueprintID BlueprintID `json:"BlueprintId,omitzero"`
	Persistence PersistenceClass
	Natural     Optional[Natural] `json:",omitzero"`
}

// Natural marks an entity that grew from the seed. Variant is its species or shape, and is open.
type Natural struct {
	Kind    NaturalObjectKind
	Variant int
}

// Set holds at most one of each component, under the names that travel. Its fields are in the order of the kinds.
type Set struct {
	Transform      *Transform      `json:"transform,omitzero"`
	Movement       *Movement       `json:"movement,omitzero"`
	Visual         *Visual         `json:"visual,omitzero"`
	Physics        *Physics        `json:"physics,omitzero"`
	Health         *Health         `json:"health,omitzero"`
	Growth         *Growth         `json:"growth,omitzero"`
	Water          *Water          `json:"water,omitzero"`
	EnergyProducer *EnergyProducer `json:"energy_producer,omitzero"`
	EnergyConsumer *EnergyConsumer `json:"energy_consumer,omitzero"`
	EnergyStorage  *EnergyStorage  `json:"energy_storage,omitzero"`
	Interactable   *Interactable   `json:"interactable,omitzero"`
	Group          *Group          `json:"group,omitzero"`
	PartStates     *PartStates     `json:"part_state,omitzero"`
	Readouts       *Readouts       `json:"readouts,omitzero"`
	Inventory      *Inventory      `json:"inventory,omitzero"`
	Ownership      *Ownership      `json:"ownership,omitzero"`
	Computer       *Computer       `json:"computer,omitzero"`
	Script         *Script         `json:"script,omitzero"`
	Sensor         *Sensor         `json:"sensor,omitzero"`

	Extras *Extras `json:",embed"`
}

// Extras is the components that plugins have added, as JSON by name. They have no Kind.
type Extras map[string]jsontext.Value

// Kind is a set of kinds of component, one bit each.
type Kind uint32

// The 19 kinds. The numbers are neither sent nor stored.
const (
	KindTransform Kind = 1 << iota
	KindMovement
	KindVisual
	KindPhysics
	KindHealth
	KindGrowth
	KindWater
	KindEnergyProducer
	KindEnergyConsumer
	KindEnergyStorage
	KindInteractable
	KindGroup
	KindPartStates
	KindReadouts
	KindInventory
	KindOwnership
	KindComputer
	KindScript
	KindSensor

	// AllKinds is every component.
	AllKinds Kind = 1<<iota - 1
	// PrivateKinds reach only those who may inspect the entity.
	PrivateKinds = KindInventory | KindOwnership | KindComputer | KindScript | KindSensor
	// PublicKinds reach every watcher.
	PublicKinds = AllKinds &^ PrivateKinds
)

var kindNames = func() (names []string) {
	for field := range reflect.TypeFor[Set]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}()

// Index returns the position of a single kind among the fields of Set.
func (k Kind) Index() int { return bits.TrailingZeros32(uint32(k)) }

// Each yields the single kinds in k, in order.
func (k Kind) Each() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for rest := k & AllKinds; rest != 0; rest &= rest - 1 {
			if !yield(rest & -rest) {
				return
			}
		}
	}
}

// String returns the names that travel, joined by ", ".
func (k Kind) String() string {
	if bits.OnesCount32(uint32(k&AllKinds)) == 1 {
		return kindNames[k.Index()]
	}
	var names []string
	for one := range k.Each() {
		names = append(names, kindNames[one.Index()])
	}
	return strings.Join(names, ", ")
}

// Kinds returns the kinds that s holds.
func (s *Set) Kinds() Kind {
	return held(s.Transform, KindTransform) |
		held(s.Movement, KindMovement) |
		held(s.Visual, KindVisual) |
		held(s.Physics, KindPhysics) |
		held(s.Health, KindHealth) |
		held(s.Growth, KindGrowth) |
		held(s.Water, KindWater) |
		held(s.EnergyProducer, KindEnergyProducer) |
		held(s.EnergyConsumer, KindEnergyConsumer) |
		held(s.EnergyStorage, KindEnergyStorage) |
		held(s.Interactable, KindInteractable) |
		held(s.Group, KindGroup) |
		held(s.PartStates, KindPartStates) |
		held(s.Readouts, KindReadouts) |
		held(s.Inventory, KindInventory) |
		held(s.Ownership, KindOwnership) |
		held(s.Computer, KindComputer) |
		held(s.Script, KindScript) |
		held(s.Sensor, KindSensor)
}

func held[T any](component *T, kind Kind) Kind {
	if component == nil {
		return 0
	}
	return kind
}
