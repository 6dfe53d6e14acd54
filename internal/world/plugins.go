package world

import (
	"maps"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
)

// pluginColumns is the components that are not built in. To the store and to watchers they are a Set's Extras.
type pluginColumns struct {
	known []engine.AnyComponent
	// unknown holds, as they were stored, those that no plugin has registered or that their plugin cannot read.
	unknown *ecs.Component[components.Extras]
	mask    ecs.Mask
}

func newPluginColumns(entities *ecs.World, known []engine.AnyComponent) pluginColumns {
	p := pluginColumns{known: known, unknown: ecs.Register[components.Extras](entities)}
	p.mask = p.unknown.Mask()
	for _, c := range known {
		p.mask |= c.Mask()
	}
	return p
}

// put gives a new entity its extras, and reports those that a plugin could not read.
func (p *pluginColumns) put(e ecs.Entity, extras components.Extras, unreadable func(name string, err error)) {
	rest := maps.Clone(extras)
	for _, c := range p.known {
		text, stored := rest[c.Name()]
		if !stored {
			continue
		}
		if err := c.Decode(e, text); err != nil {
			unreadable(c.Name(), err)
		} else {
			delete(rest, c.Name())
		}
	}
	if len(rest) > 0 {
		p.unknown.Add(e, rest)
	}
}

// view returns an entity's extras, or nil. Nothing says who may see an unknown one, so it counts as private.
func (p *pluginColumns) view(e ecs.Entity, held ecs.Mask, private bool) *components.Extras {
	extras := components.Extras{}
	if unknown := p.unknown.Get(e); unknown != nil && private {
		maps.Copy(extras, *unknown)
	}
	for _, c := range p.known {
		if held.Has(c.Mask()) && (private || c.Visibility() == engine.Public) {
			extras[c.Name()] = c.Encode(e)
		}
	}
	if len(extras) == 0 {
		return nil
	}
	return &extras
}

// PluginComponents lists the components that plugins have registered. It is safe on any goroutine.
func (t *Tables) PluginComponents() []engine.AnyComponent { return t.plugins.known }

// PluginChanged is Changed for a plugin's component. Watchers are sent the whole thing again.
func (w *World) PluginChanged(e ecs.Entity, c engine.AnyComponent) {
	if unknown := w.plugins.unknown.Get(e); unknown != nil {
		delete(*unknown, c.Name()) // what could not be read has been written over
	}
	if c.Visibility() == engine.Public {
		w.changes.unshown.Mark(e, everything)
	}
	w.save(e)
	w.systems.reschedule(e)
}
