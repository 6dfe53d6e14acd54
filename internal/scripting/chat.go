package scripting

import (
	"slices"

	"github.com/throng/throng/internal/world"
)

// audience is the processes that listen to chat. A public line is kept once, and each listener queues it in its own
// turn, so the work is in its owner's share. A queue shrinks only in a turn, so the same lines fit as would
// have at once.
type audience struct {
	listening []*process
	nextLine  *publicLine // where the next will be put
	wokenAt   world.Passes
}

type publicLine struct {
	event
	next *publicLine // nil until this has been said
}

func (m *Machines) broadcast(e event) {
	if len(m.listening) == 0 {
		return
	}
	next := new(publicLine)
	*m.nextLine, m.nextLine = publicLine{e, next}, next
	if m.wokenAt != m.world.Pass() {
		m.wokenAt = m.world.Pass()
		for _, p := range m.listening {
			m.wake(p)
		}
	}
}

// catchUp queues the public lines that have been said since it last did.
func (p *process) catchUp() {
	for p.unheard != nil && p.unheard.next != nil {
		if len(p.events) >= MaxQueuedEvents {
			p.unheard = p.nextLine
			return
		}
		p.events, p.unheard = append(p.events, p.unheard.event), p.unheard.next
	}
}

func (p *process) listen(on bool) {
	if on && p.unheard == nil {
		p.listening, p.unheard = append(p.listening, p), p.nextLine
	} else if !on && p.unheard != nil {
		i := slices.Index(p.listening, p)
		p.listening, p.unheard = slices.Delete(p.listening, i, i+1), nil
	}
}
