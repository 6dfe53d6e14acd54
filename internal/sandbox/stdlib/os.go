package stdlib

import (
	"math"
	"strings"
	"time"

	"github.com/throng/throng/internal/sandbox/vm"
)

// calendarInstructions is the charge for turning seconds into a date, or back.
const calendarInstructions = 8

// OS makes the part of os that tells the time, from a clock in seconds since 1970. The only zone is UTC.
func OS(now func(t *vm.Thread) float64) *vm.Table {
	return tableOf(map[string]vm.Builtin{
		"clock": func(t *vm.Thread) int { return t.Return(vm.Number(now(t))) },
		"time": func(t *vm.Thread) int {
			if t.Given(1) {
				return t.Return(timeOf(t, t.TableArg(1).Value()))
			}
			return t.Return(vm.Number(math.Floor(now(t))))
		},
		"date": func(t *vm.Thread) int {
			format := "%c"
			if t.Given(1) {
				format = t.TextArg(1)
			}
			if t.Given(2) {
				return date(t, format, t.NumberArg(2))
			}
			return date(t, format, now(t))
		},
		"difftime": func(t *vm.Thread) int {
			later, earlier := math.Trunc(t.NumberArg(1)), 0.0
			if t.Given(2) {
				earlier = math.Trunc(t.NumberArg(2))
			}
			return t.Return(vm.Number(later - earlier))
		},
	})
}

// inCalendar says whether C's struct tm could hold a date's year.
func inCalendar(at time.Time) bool {
	year := at.Year() - 1900
	return year >= math.MinInt32 && year <= math.MaxInt32
}

func timeOf(t *vm.Thread, fields vm.Value) vm.Value {
	const required = -1
	field := func(name string, otherwise int) int {
		t.Spend(2)
		if n, ok := t.ToNumber(t.Index(fields, vm.String(name))); ok {
			return vm.Whole(n)
		}
		if otherwise == required {
			t.Errorf("field '%s' missing in date table", name)
		}
		return otherwise
	}
	second, minute, hour := field("sec", 0), field("min", 0), field("hour", 12)
	day, month, year := field("day", required), field("month", required), field("year", required)
	t.Spend(calendarInstructions)
	at := time.Date(year, time.Month(month), day, hour, minute, second, 0, time.UTC)
	if at.Unix() == -1 || !inCalendar(at) { // -1 is how C's mktime fails, so Lua takes it for a failure
		return vm.Nil
	}
	return vm.Number(float64(at.Unix()))
}

func date(t *vm.Thread, format string, seconds float64) int {
	const mostSeconds = 1 << 57 // past every year of the calendar's, and within Go's
	t.Spend(calendarInstructions)
	if math.IsNaN(seconds) || math.Abs(seconds) > mostSeconds {
		return t.Return(vm.Nil)
	}
	at := time.Unix(int64(seconds), 0).UTC()
	if !inCalendar(at) {
		return t.Return(vm.Nil)
	}
	format, universal := strings.CutPrefix(format, "!")
	if format == "*t" {
		return dateTable(t, at)
	}
	if universal {
		at = at.In(greenwich)
	}
	text := vm.Buffer{Thread: t}
	strftime(&text, format, at)
	return t.Return(text.Value())
}

// greenwich is UTC by the name that C's gmtime gives it.
var greenwich = time.FixedZone("GMT", 0)

var dateFields = [...]vm.Value{
	vm.String("year"), vm.String("month"), vm.String("day"), vm.String("hour"), vm.String("min"), vm.String("sec"),
	vm.String("wday"), vm.String("yday"), vm.String("isdst"),
}

func dateTable(t *vm.Thread, at time.Time) int {
	t.Spend(2 * len(dateFields))
	tb := t.NewTable(len(dateFields))
	t.Return(tb.Value())
	for i, value := range [len(dateFields)]vm.Value{
		vm.Int(at.Year()), vm.Int(int(at.Month())), vm.Int(at.Day()), vm.Int(at.Hour()), vm.Int(at.Minute()),
		vm.Int(at.Second()), vm.Int(int(at.Weekday()) + 1), vm.Int(at.YearDay()), vm.Bool(false),
	} {
		t.RawSet(tb, dateFields[i], value)
	}
	return 1
}
