package wire

import (
	"reflect"

	"github.com/throng/throng/components"
)

// SubjectsOf returns the things that an action names in fields of its own.
func SubjectsOf(a Action) (subjects []components.EntityID) {
	request := reflect.ValueOf(a)
	if plugin, ok := a.(*PluginAction); ok {
		request = reflect.ValueOf(plugin.Request)
	}
	if request = reflect.Indirect(request); request.Kind() != reflect.Struct {
		return nil
	}
	for i := range request.NumField() {
		if field := request.Field(i); field.Type() == entityID && field.CanInterface() && !field.IsZero() {
			subjects = append(subjects, field.Interface().(components.EntityID))
		}
	}
	return subjects
}

var entityID = reflect.TypeFor[components.EntityID]()
