package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// Label is all that a look about chooses things by.
type Label struct {
	Type  string
	Owner components.OwnerID
	Body  bool
}

// labelled is what the things with one label share. A look at a crowd judges each label once.
type labelled struct {
	Label
	things int // in memory

	siftedIn int    // the number of the last look that met it
	shelf    *shelf // in that look; nil if it was not sought
}

type labels struct {
	shared map[Label]*labelled
	of     []*labelled // by the Ref of what things share of their identities
}

// LabelOf returns the label of a thing in memory.
func (w *World) LabelOf(e ecs.Entity) Label { return w.labelled(e).Label }

func (w *World) labelled(e ecs.Entity) *labelled {
	return w.labels.of[w.Identities.rows[e.Index()].rest]
}

func (w *World) label(e ecs.Entity) {
	who := w.Identities.Get(e)
	label := Label{who.Type, who.Owner, who.Persistence == components.PersistenceCritical}
	shared := w.labels.shared[label]
	if shared == nil {
		shared = &labelled{Label: label}
		w.labels.shared[label] = shared
	}
	ref := w.Identities.rows[e.Index()].rest
	for int(ref) >= len(w.labels.of) {
		w.labels.of = append(w.labels.of, nil)
	}
	shared.things++
	w.labels.of[ref] = shared
}

func (w *World) unlabel(e ecs.Entity) {
	shared := w.labelled(e)
	if shared.things--; shared.things == 0 {
		delete(w.labels.shared, shared.Label)
	}
}
