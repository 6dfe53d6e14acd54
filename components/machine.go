package components

// Computer gives a thing files and lets it run Lua.
type Computer struct {
	DiskBytes   int `json:",omitzero"`
	MemoryBytes int `json:",omitzero"`
}

// Script names the file that a thing's computer runs.
type Script struct {
	ScriptPath string `json:",omitzero"`
	AutoStart  bool   `json:",omitzero"`
}

// Sensor bounds what a thing's scripts can see.
type Sensor struct {
	RangeMeters float64 `json:",omitzero"`
}
