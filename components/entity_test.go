package components

import (
	"reflect"
	"testing"
)

func TestKindsAreTheFieldsOfASet(t *testing.T) {
	const (
		public = "transform, movement, visual, physics, health, growth, water, energy_producer, energy_consumer, " +
			"energy_storage, " +
			"interactable, group, part_state, readouts"
		private = "inventory, ownership, computer, script, sensor"
	)
	if PublicKinds.String() != public || PrivateKinds.String() != private || reflect.TypeFor[Set]().NumField() != 19+1 {
		t.Errorf("public: %v; private: %v", PublicKinds, PrivateKinds)
	}
	for kind := range AllKinds.Each() {
		var set Set
		field := reflect.ValueOf(&set).Elem().Field(kind.Index())
		if field.Set(reflect.New(field.Type().Elem())); set.Kinds() != kind {
			t.Errorf("a set with only %v has %v", kind, set.Kinds())
		}
	}
}
