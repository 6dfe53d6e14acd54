// Package nav finds the way for many walkers to one goal. It knows the ground only by asking it for sweeps, and its
// answers are advice: whoever follows one still sweeps the leg.
//
// The ground is mapped in tiles of 32 m. A tile is rectangles of free ground, called areas, with the gates between
// them and the ports on its border. A flow field holds the distance to its goal from each port, and works out the
// distances within a tile when a walker comes there. A tile that has not been surveyed is taken to be open, so only
// those on somebody's way ever are.
//
//   - Fields: [Atlas.Hold], [Atlas.Release], [Field.Steer], [Atlas.Answer].
//   - Keeping them right, within a budget of work and of memory: [Atlas.Changed], [Atlas.Tend].
package nav
