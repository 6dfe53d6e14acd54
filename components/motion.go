package components

// DefaultWalkSpeedMetersPerSecond is the speed of a body whose design names none.
const DefaultWalkSpeedMetersPerSecond = 1.4

// EarthGravity is the gravity of a thing whose design names none, in m/s².
const EarthGravity = 9.81

// Transform is where an entity is. While Movement.Target is set, Position is the place at Movement.Since.
type Transform struct {
	Position Vec3
	Yaw      float64 `json:",omitzero"` // degrees about Y; at 0 a thing faces +Z
}

// Movement is the ability to walk, and the walk under way.
type Movement struct {
	SpeedMetersPerSecond float64           `json:",omitzero"`
	Target               Optional[Vec3]    `json:",omitzero"` // the end of the present leg; null at rest
	Since                Ticks             `json:",omitzero"`
	Blocked              Optional[Blocked] `json:",omitzero"` // what ended the last walk short of its goal
	WanderRadiusMeters   float64           `json:",omitzero"`
	Home                 Vec3              `json:",omitzero"`
	Goal                 Optional[Vec3]    `json:",omitzero"` // where it was told to go; null on a stroll
	Routed               bool              `json:",omitzero"` // it is finding its way round whatever lies before Goal
	// the leg is straight through the air, and its speed is along it
	Flying bool    `json:",omitzero"`
	Order  OrderID `json:",omitzero"` // the group's order, or the routine, that it follows
	Stop   int     `json:",omitzero"` // which of a routine's places it is going to or waiting at, from 0
}

// Blocked says what stopped a walker.
type Blocked struct {
	Reason BlockReason
	Entity EntityID `json:",omitzero"`
}

// Physics makes a thing fall when what held it up goes.
type Physics struct {
	MassKilograms float64        `json:",omitzero"`
	Gravity       float64        `json:",omitzero"`
	VerticalSpeed float64        `json:",omitzero"`
	Grounded      bool           `json:",omitzero" throng:"derived"`
	Fall          Optional[Fall] `json:",omitzero"`
}

// Fall is a drop under way: from rest at FromY at the moment Since, down to ToY.
type Fall struct {
	FromY, ToY float64
	Since      Ticks
}
