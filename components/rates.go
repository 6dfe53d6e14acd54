package components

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

// EnergyProducer feeds its circuit: one thing, or one composite.
type EnergyProducer struct {
	Watts float64 `json:",omitzero"`
}

// EnergyConsumer draws on its circuit.
type EnergyConsumer struct {
	Watts   float64 `json:",omitzero"`
	Powered bool    `json:",omitzero" throng:"derived"`
}

// EnergyStorage is a battery's charge at Since.
type EnergyStorage struct {
	Joules         float64 `json:",omitzero"`
	CapacityJoules float64 `json:",omitzero"`
	NetWatts       float64 `json:",omitzero"`
	Since          Ticks   `json:",omitzero"`
}
