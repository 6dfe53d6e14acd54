package world

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
)

// systemRunner calls the registered systems, built in or not, for the things that they follow.
type systemRunner struct {
	world   *World
	tx      engine.Tx
	systems []runningSystem
}

type runningSystem struct {
	engine.System
	follows ecs.Mask
	// timers is the earliest timer that is set for each thing. One that rings early finds the thing not yet due.
	timers map[ecs.Entity]components.Ticks
}

func newSystemRunner(w *World, tx engine.Tx) systemRunner {
	r := systemRunner{world: w, tx: tx}
	for _, s := range w.Registry.Systems() {
		running := runningSystem{System: s, timers: map[ecs.Entity]components.Ticks{}}
		for _, c := range s.Follows {
			running.follows |= c.Mask()
		}
		r.systems = append(r.systems, running)
	}
	return r
}

// loaded takes up whatever is under way for a thing that has come into memory.
func (r *systemRunner) loaded(e ecs.Entity) {
	held := r.world.entities.MaskOf(e)
	for i := range r.systems {
		if s := &r.systems[i]; held&s.follows != 0 {
			if s.Loaded != nil {
				s.Loaded(r.tx, e)
			}
			r.schedule(s, e, r.world.now)
		}
	}
}

func (r *systemRunner) unloaded(e ecs.Entity) {
	held := r.world.entities.MaskOf(e)
	for i := range r.systems {
		s := &r.systems[i]
		if held&s.follows != 0 && s.Unloaded != nil {
			s.Unloaded(r.tx, e)
		}
		delete(s.timers, e)
	}
}

// nextDue returns when a thing's region must wake for it.
func (r *systemRunner) nextDue(e ecs.Entity) (first components.Ticks, found bool) {
	for i := range r.systems {
		if due, pending := r.dueIn(&r.systems[i], e); pending && (!found || due < first) {
			first, found = due, true
		}
	}
	return first, found
}

func (r *systemRunner) dueIn(s *runningSystem, e ecs.Entity) (components.Ticks, bool) {
	if s.NextDue == nil || r.world.entities.MaskOf(e)&s.follows == 0 {
		return 0, false
	}
	return s.NextDue(r.tx, e)
}

// reschedule follows a change to a thing. Nothing ticks before the next tick, so no two systems can keep one going.
func (r *systemRunner) reschedule(e ecs.Entity) {
	for i := range r.systems {
		r.schedule(&r.systems[i], e, r.world.now+1)
	}
}

func (r *systemRunner) schedule(s *runningSystem, e ecs.Entity, earliest components.Ticks) {
	if s.Tick == nil {
		return
	}
	due, pending := r.dueIn(s, e)
	due = max(due, earliest)
	if set, isSet := s.timers[e]; !pending || isSet && set <= due {
		return
	}
	s.timers[e] = due
	r.world.appoint(e, due, func(e ecs.Entity) {
		if set, isSet := s.timers[e]; isSet && set == due {
			delete(s.timers, e)
			r.tick(s, e)
		}
	})
}

func (r *systemRunner) tick(s *runningSystem, e ecs.Entity) {
	w := r.world
	chunk, _ := w.Grid.ChunkOf(e)
	if due, pending := r.dueIn(s, e); pending && due <= w.now && w.Need(w.ChunkRect(chunk), nil) == nil {
		s.Tick(r.tx, e)
	}
	if w.entities.Alive(e) {
		r.schedule(s, e, w.now+1)
	}
}
