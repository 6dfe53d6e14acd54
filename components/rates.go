package components

import "math"

// Each component here is a value, a rate and a moment: nothing ticks it.

// Health is how unhurt a thing was at Since.
type Health struct {
	Current        float64 `json:",omitzero"`
	Max            float64 `json:",omitzero"`
	RegenPerSecond float64 `json:",omitzero"`
	Since          Ticks   `json:",omitzero"`
}

// Growth runs from 0 at PlantedAt to 1 when mature.
type Growth struct {
	PlantedAt       Ticks   `json:",omitzero"`
	SecondsToMature float64 `json:",omitzero"`
	Progress        float64 `json:",omitzero" throng:"derived"`
}

// Water is what a thing held at Since, and how fast it refills.
type Water struct {
	Litres          float64 `json:",omitzero"`
	CapacityLitres  float64 `json:",omitzero"`
	LitresPerSecond float64 `json:",omitzero"`
	Since           Ticks   `json:",omitzero"`
}

// At returns the health as of a later moment.
func (h Health) At(now Ticks) Health {
	h.Current, h.Since = drift(h.Current, h.RegenPerSecond, now-h.Since, h.Max), now
	return h
}

// At returns the growth with its Progress at a moment.
func (g Growth) At(now Ticks) Growth {
	if g.Progress = 1; (now - g.PlantedAt).Seconds() < g.SecondsToMature {
		g.Progress = math.Floor(max(0, now-g.PlantedAt).Seconds()/g.SecondsToMature*1000) / 1000
	}
	return g
}

// At returns the water as of a later moment.
func (w Water) At(now Ticks) Water {
	w.Litres, w.Since = drift(w.Litres, w.LitresPerSecond, now-w.Since, w.CapacityLitres), now
	return w
}

// At returns the charge as of a later moment, before its next boundary.
func (s EnergyStorage) At(now Ticks) EnergyStorage {
	s.Joules, s.Since = drift(s.Joules, s.NetWatts, now-s.Since, s.CapacityJoules), now
	return s
}

func drift(value, perSecond float64, elapsed Ticks, most float64) float64 {
	return min(max(Round(value+perSecond*elapsed.Seconds()), 0), most)
}

// Circuit is the totals of one thing, or of one composite, and when it was built. Every piece that draws or stores
// carries a copy, so each can tell its state at any moment while the others are not in memory.
type Circuit struct {
	MadeWatts      float64 `json:",omitzero"`
	DrawnWatts     float64 `json:",omitzero"`
	CapacityJoules float64 `json:",omitzero"`
	Since          Ticks   `json:",omitzero"`
}

// EnergyProducer feeds its circuit: one thing, or one composite.
type EnergyProducer struct {
	Watts float64 `json:",omitzero"`
}

// EnergyConsumer draws on its circuit.
type EnergyConsumer struct {
	Watts   float64 `json:",omitzero"`
	Powered bool    `json:",omitzero" throng:"derived"`
	Circuit Circuit `json:",omitzero"`
}

// EnergyStorage is a battery's charge at Since.
type EnergyStorage struct {
	Joules         float64 `json:",omitzero"`
	CapacityJoules float64 `json:",omitzero"`
	NetWatts       float64 `json:",omitzero"`
	Since          Ticks   `json:",omitzero"`
	Circuit        Circuit `json:",omitzero"`
}
