package sandbox

import (
	"errors"
	"slices"

	"github.com/throng/throng/internal/sandbox/vm"
)

// MaxPrintBytes is how much of one print is kept.
const MaxPrintBytes = 4096

// ErrNotReady is the answer of a Require hook whose module is still being compiled, or of a [Func] that has changed
// nothing and must wait. The execution parks, and asks again at its next Step.
var ErrNotReady = errors.New("it is not ready yet")

// ErrNotFound is what a Require hook wraps if there is no such module. One of Lua's own libraries is then given for
// its name, as portable code expects.
var ErrNotFound = errors.New("not found")

var standardModules = []string{"coroutine", "math", "os", "string", "table"}

func printer(hook func(t *vm.Thread, line string)) vm.Value {
	return vm.NewBuiltin(func(t *vm.Thread) int {
		line := vm.Buffer{Thread: t}
		add := func(text string) { line.Add(text[:min(len(text), MaxPrintBytes+1-line.Len())]) }
		for i := range t.Count() {
			text, ok := t.ToText(t.Describe(t.Arg(i + 1)))
			if !ok {
				t.Errorf("'tostring' must return a string to 'print'")
			}
			if i > 0 {
				add("\t")
			}
			add(text)
			t.Spend(1)
		}
		t.Spend(2*hostCallInstructions + line.Len()/8)
		text, _ := line.Value().Text()
		hook(t, vm.Shorten(text, MaxPrintBytes))
		t.WatchClock()
		return 0
	})
}

// loading marks a module whose top level has not returned. No script can get hold of it.
var loading = vm.NewBuiltin(nil)

func requirer(hook func(t *vm.Thread, name string) (*Program, error)) vm.Value {
	return vm.NewBuiltin(func(t *vm.Thread) int {
		name := t.TextArg(1)
		key, loaded := t.NewString(name), t.Heap.Loaded
		if module := t.RawGet(loaded, key); module.Equal(loading) {
			why := "requires itself, directly or through others"
			if t.Heap.Sleeper() != nil {
				why += ", or is asleep in its top level"
			}
			t.Errorf("module '%s' %s", vm.Shorten(name, 256), why)
		} else if !module.IsNil() {
			return t.Return(module)
		}
		program, err := await(t, name, hook)
		if errors.Is(err, ErrNotFound) && slices.Contains(standardModules, name) {
			return t.Return(t.RawGet(t.Heap.Globals, key))
		} else if err != nil {
			t.Errorf("module '%s' cannot be loaded: %v", vm.Shorten(name, 256), err)
		}
		t.Keep(0)
		t.Return(key, t.Load(program.chunk), key)
		// A module that fails or is abandoned may be required again.
		module := vm.Nil
		defer func() { loaded.Replace(key, module) }()
		t.RawSet(loaded, key, loading)
		t.Call(1, 1)
		if module = t.Arg(2); module.IsNil() {
			module = vm.Bool(true)
		}
		return t.Return(module)
	})
}

func await(t *vm.Thread, name string, hook func(t *vm.Thread, name string) (*Program, error)) (*Program, error) {
	const findingInstructions = 100
	for s := t.Heap.Owner.(*State); ; s.waiting = false {
		t.Spend(findingInstructions)
		program, err := hook(t, name)
		t.WatchClock()
		if !errors.Is(err, ErrNotReady) {
			return program, err
		}
		s.waiting = true
		t.Park()
	}
}
