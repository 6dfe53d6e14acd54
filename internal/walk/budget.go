package walk

import (
	"github.com/throng/throng/components"
)

// Budget shares out the work of walking. What it refuses is put off, and a walker is never the worse for that but in
// time: it rests only where a sweep has taken it.
type Budget interface {
	// Delay returns how many ticks a walker must wait before it is attended to. After a zero, Attended is called.
	Delay(who components.OwnerID, chunk components.Chunk) components.Ticks
	// Attended says that the walker has been attended to.
	Attended()
	// Scanned says that so many walkers have been looked at for a change to the ground.
	Scanned(walkers int)
	// Spent reports whether this tick has had all the work that it should.
	Spent() bool
}

// unlimited is the Budget of walkers that are given none.
type unlimited struct{}

func (unlimited) Delay(components.OwnerID, components.Chunk) components.Ticks { return 0 }
func (unlimited) Attended()                                                   {}
func (unlimited) Scanned(int)                                                 {}
func (unlimited) Spent() bool                                                 { return false }

// SetBudget limits the walkers' work. While the budget refuses nothing, they do just as they would with none.
func (w *Walkers) SetBudget(budget Budget) { w.budget = budget }

// afford reports whether a walker may be attended to now. If not, it will be once it may.
func (w *stepper) afford(k *walker, now components.Ticks) bool {
	delay := w.budget.Delay(k.who, k.chunk)
	if delay > 0 {
		k.due = now + delay
	}
	return delay == 0
}
