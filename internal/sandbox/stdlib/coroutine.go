package stdlib

import "github.com/throng/throng/internal/sandbox/vm"

func coroutineTable() *vm.Table {
	return tableOf(map[string]vm.Builtin{
		"create": func(t *vm.Thread) int { return t.Return(t.NewCoroutine(1).Value()) },
		"status": func(t *vm.Thread) int { return t.Return(t.Status(coroutineArg(t))) },
		"resume": resume, "running": running, "wrap": wrap, "yield": vm.Yield,
	})
}

func coroutineArg(t *vm.Thread) *vm.Coroutine {
	co, ok := t.Arg(1).Coroutine()
	if !ok {
		t.BadArg(1, "coroutine expected")
	}
	return co
}

func resume(t *vm.Thread) int {
	thrown, failed := t.Resume(coroutineArg(t), t.Count()-1)
	if failed {
		return t.Return(vm.Bool(false), thrown)
	}
	t.Replace(1, vm.Bool(true))
	return t.Count()
}

func running(t *vm.Thread) int {
	if co := t.Running(); co != nil {
		return t.Return(co.Value())
	}
	return t.Return(vm.Nil)
}

func wrap(t *vm.Thread) int {
	co := t.NewCoroutine(1)
	t.Return(co.Value())
	return t.Return(t.NewIterator(func(t *vm.Thread) int {
		thrown, failed := t.Resume(co, t.Count())
		if failed {
			throwAt(t, thrown, 1)
		}
		return t.Count()
	}, co.Value()))
}
