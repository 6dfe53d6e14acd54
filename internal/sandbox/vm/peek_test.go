package vm

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestWhatIsPeekedAtHasTheLibrarysLayout(t *testing.T) {
	state := reflect.TypeFor[lua.LState]()
	current, _ := state.FieldByName("currentFrame")
	theirs, ours := current.Type.Elem(), reflect.TypeFor[frame]()
	if theirs.NumField() != ours.NumField() || theirs.Size() != ours.Size() {
		t.Fatalf("the library's frame has %d fields in %d bytes", theirs.NumField(), theirs.Size())
	}
	for i := range ours.NumField() {
		if a, b := ours.Field(i), theirs.Field(i); a.Name != b.Name || a.Offset != b.Offset ||
			a.Type.Kind() != b.Type.Kind() {
			t.Errorf("%v mirrors %v", a, b)
		}
	}
	registry, _ := state.FieldByName("reg")
	if array, _ := registry.Type.Elem().FieldByName("array"); array.Type != reflect.TypeFor[[]Value]() {
		t.Errorf("the registers are %v", array.Type)
	}
	open, _ := state.FieldByName("uvcache")
	if first := open.Type.Elem().Field(0); first.Name != "next" || first.Type != open.Type {
		t.Errorf("an open upvalue starts with %v", first)
	}

	thread := NewThread()
	defer thread.Close()
	thread.Begin(&Heap{Limits: Limits{Instructions: 100, SliceInstructions: 100}}, func(*Thread) int { return 0 })
	thread.Step()
	frames := reflect.ValueOf(thread.L).Elem().FieldByName("stack").Elem().Elem().FieldByName("array")
	if frames.Len() != MaxCallDepth || frames.Pointer() != reflect.ValueOf(thread.lowest).Pointer() {
		t.Errorf("the %d frames are not one array from the lowest", frames.Len())
	}
}
