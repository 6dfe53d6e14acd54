package agent

import (
	"maps"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/world"
)

const (
	// MaxNoticed is how many people an agent keeps track of. While that many are near, no other wakes it.
	MaxNoticed = 32
	// lookPasses is the time between two looks, and absencePasses how long somebody must be away to come near anew.
	lookPasses    = world.PassesPerSecond / 2
	absencePasses = 10 * world.PassesPerSecond
)

// lookout is who has come within an agent's WakeWithin.
type lookout struct {
	looking   bool
	noticed   map[components.PlayerID]world.Passes // when each was last near
	newcomers []components.PlayerID                // those of them who have come since its last thought
}

// keepLookout has the agent look about from now on, if it is to be woken by somebody's coming near.
func (m *mind) keepLookout() {
	if m.WakeWithin > 0 && !m.looking {
		m.looking, m.noticed = true, map[components.PlayerID]world.Passes{}
		m.agents.lookouts.Add(m.agents.world.Pass()+1, m)
	}
}

// lookAbout gives each lookout that is due its look. Those that there is no time for go first in the next pass.
func (a *Agents) lookAbout(deadline time.Time) {
	w := a.world
	for w.Clock().Before(deadline) {
		m, due := a.lookouts.Take(w.Pass())
		if !due {
			return
		}
		if m.Removed || m.WakeWithin == 0 {
			m.lookout = lookout{}
			continue
		}
		m.look()
		a.lookouts.Add(w.Pass()+lookPasses, m)
	}
}

func (m *mind) look() {
	w := m.agents.world
	var fresh []components.PlayerID
	for player := range m.agents.pool.audience.within(w, m.Agent, m.WakeWithin) {
		if _, known := m.noticed[player]; known {
			m.noticed[player] = w.Pass()
		} else if len(m.noticed) < MaxNoticed {
			fresh = append(fresh, player)
		}
	}
	maps.DeleteFunc(m.noticed, func(_ components.PlayerID, at world.Passes) bool { return w.Pass()-at > absencePasses })
	m.newcomers = slices.DeleteFunc(m.newcomers, func(player components.PlayerID) bool {
		_, near := m.noticed[player]
		return !near
	})
	slices.SortFunc(fresh, components.PlayerID.Compare) // the audience has no order
	for _, player := range fresh[:min(len(fresh), MaxNoticed-len(m.noticed))] {
		m.noticed[player], m.newcomers = w.Pass(), append(m.newcomers, player)
		w.WakeAgent(m.Agent, components.TriggerApproached)
	}
}
