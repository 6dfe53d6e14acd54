package testworld

// Served returns the settings of a small flat world that a test serves on the real clock, and then those given. It has
// no busy share: tests run side by side, so ticks are late by no fault of their players.
func Served(sets ...string) []string {
	return append([]string{"World.Terrain=Flat", "World.ViewRadiusChunks=1", "Transport.BusySharePercent=100"}, sets...)
}
