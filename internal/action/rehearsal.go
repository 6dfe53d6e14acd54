package action

import (
	"fmt"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Rehearsal is what the dry runs of one batch would have built so far, so that each is answered as the real one would
// be. Once an action has it, it belongs to the world's goroutine.
type Rehearsal struct {
	sites  []rehearsed
	bytes  int
	paid   goods.Bundle
	filled map[components.Chunk]int
	felled map[components.EntityID]bool
}

type rehearsed struct {
	site
	name string // as a finding gives it
}

// Prepare is [Prepare] for the dry run that has some number in the batch.
func (r *Rehearsal) Prepare(w *world.World, caller Caller, asked *wire.SpawnBlueprint, number int) (Action, error) {
	prepared, err := Prepare(w, caller, asked)
	return func(c *Call) (Change, error) {
		c.earlier, c.rehearsed = *r, func(b *building) { r.add(b, number) }
		return prepared(c)
	}, err
}

// building is what one build takes.
type building struct {
	sites  []site
	name   string
	bytes  int
	cost   goods.Bundle
	felled []components.EntityID
}

func (r *Rehearsal) add(b *building, number int) {
	if r.paid == nil {
		r.paid, r.filled, r.felled = goods.Bundle{}, map[components.Chunk]int{}, map[components.EntityID]bool{}
	}
	name := fmt.Sprintf("%s (placement %d)", components.Quote(b.name), number)
	for _, s := range b.sites {
		r.sites = append(r.sites, rehearsed{s, name})
		r.filled[s.chunk]++
	}
	for item, count := range b.cost {
		r.paid[item] += count
	}
	for _, id := range b.felled {
		r.felled[id] = true
	}
	r.bytes += b.bytes
}
