package stdlib

import (
	"math"

	"github.com/throng/throng/internal/sandbox/vm"
)

const radiansPerDegree = math.Pi / 180

func mathTable() *vm.Table {
	functions := map[string]vm.Builtin{
		"atan2": binary(math.Atan2), "pow": binary(math.Pow), "fmod": remainder, "mod": remainder,
		"min":    extreme(func(n, best float64) bool { return n < best }),
		"max":    extreme(func(n, best float64) bool { return n > best }),
		"random": random, "modf": split,
		"randomseed": func(t *vm.Thread) int { t.Heap.Random.Seed(math.Float64bits(t.NumberArg(1)), 0); return 0 },
		"ldexp":      func(t *vm.Thread) int { return t.Return(vm.Number(math.Ldexp(t.NumberArg(1), t.IntArg(2)))) },
		"frexp": func(t *vm.Thread) int {
			fraction, exponent := math.Frexp(t.NumberArg(1))
			return t.Return(vm.Number(fraction), vm.Int(exponent))
		},
	}
	for name, f := range map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt, "exp": math.Exp, "log": math.Log,
		"log10": log10,
		"sin":   math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"deg": func(n float64) float64 { return n / radiansPerDegree },
		"rad": func(n float64) float64 { return n * radiansPerDegree },
	} {
		functions[name] = func(t *vm.Thread) int { return t.Return(vm.Number(f(t.NumberArg(1)))) }
	}
	tb := tableOf(functions)
	tb.Define("pi", vm.Number(math.Pi))
	tb.Define("huge", vm.Number(math.Inf(1)))
	return tb
}

// log10 is exact at powers of ten, where Go's falls just short and a count of digits would be one too few.
func log10(n float64) float64 {
	log := math.Log10(n)
	if whole := math.Round(log); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == n {
		return whole
	}
	return log
}

func binary(f func(a, b float64) float64) vm.Builtin {
	return func(t *vm.Thread) int { return t.Return(vm.Number(f(t.NumberArg(1), t.NumberArg(2)))) }
}

// remainder takes a step for each bit by which its arguments differ in size.
func remainder(t *vm.Thread) int {
	a, b := t.NumberArg(1), t.NumberArg(2)
	_, high := math.Frexp(a)
	_, low := math.Frexp(b)
	t.Spend(max(high-low, 0) / 4)
	return t.Return(vm.Number(math.Mod(a, b)))
}

func split(t *vm.Thread) int {
	n := t.NumberArg(1)
	whole, fraction := math.Modf(n)
	if math.IsInf(n, 0) {
		fraction = math.Copysign(0, n)
	}
	return t.Return(vm.Number(whole), vm.Number(fraction))
}

func extreme(beats func(n, best float64) bool) vm.Builtin {
	return func(t *vm.Thread) int {
		best := t.NumberArg(1)
		for i := 2; i <= t.Count(); i++ {
			if n := t.NumberArg(i); beats(n, best) {
				best = n
			}
		}
		return t.Return(vm.Number(best))
	}
}

func random(t *vm.Thread) int {
	fraction, low := float64(t.Heap.Random.Uint64()>>11)/(1<<53), 1
	switch t.Count() {
	case 0:
		return t.Return(vm.Number(fraction))
	case 1:
	case 2:
		low = t.IntArg(1)
	default:
		t.Errorf("wrong number of arguments")
	}
	high := t.IntArg(t.Count())
	if low > high {
		t.BadArg(t.Count(), "interval is empty")
	}
	return t.Return(vm.Int(low + int(fraction*float64(high-low+1))))
}
