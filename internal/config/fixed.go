package config

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/throng/throng/internal/terrain"
)

const (
	unchosenSeed = -1
	// seedLimit keeps a seed exact in a JavaScript number.
	seedLimit = 1 << 53
)

// Fixed is the settings that are stored when a world is made and never change.
// Each field has the name and type of a field of [World].
type Fixed struct {
	Seed             int64
	Terrain          terrain.Kind
	Ruleset          string
	ChunkSizeMeters  int
	RegionSizeChunks int
}

// Fixed returns the settings to store with a new world, after [Config.ChooseSeed].
func (c Config) Fixed() Fixed {
	w := c.World
	return Fixed{w.Seed, w.Terrain, w.Ruleset, w.ChunkSizeMeters, w.RegionSizeChunks}
}

// ChooseSeed draws a seed for a new world, unless one was given.
func (c *Config) ChooseSeed() {
	if c.World.Seed == unchosenSeed {
		c.World.Seed = rand.Int64N(seedLimit)
	}
}

// Adopt takes an existing world's fixed settings. It lists each that was given
// another value, and any setting that the world's own make impossible; c is
// then left as it was.
func (c *Config) Adopt(stored Fixed) error {
	adopted := *c
	var problems []error
	for _, f := range fields {
		if f.fixedBit() == 0 {
			continue
		}
		value, made := f.in(&adopted), reflect.ValueOf(stored).FieldByName(f.key)
		if c.gave(f) && !value.Equal(made) {
			problems = append(problems, fmt.Errorf("%s is %s, but this world was made with %s and that cannot change: leave "+
				"the setting out, or use another data folder",
				f.name(), show(value.Interface()), show(made.Interface())))
		}
		value.Set(made)
	}
	if err := errors.Join(append(problems, adopted.Check())...); err != nil {
		return err
	}
	*c = adopted
	return nil
}

// fixedBit is the setting's bit in Config.pinned, or 0 if it is not fixed.
func (f field) fixedBit() uint8 {
	if fixed, ok := reflect.TypeFor[Fixed]().FieldByName(f.key); ok && f.section == "World" {
		return 1 << fixed.Index[0]
	}
	return 0
}

// unchosen reports whether f is the seed, and has no value yet.
func (f field) unchosen(c *Config) bool {
	return f.name() == "World.Seed" && c.World.Seed == unchosenSeed
}

// pin notes that the operator has just given a setting its value.
func (c *Config) pin(f field) {
	c.pinned &^= f.fixedBit()
	if f.fixedBit() != 0 && !c.gave(f) {
		c.pinned |= f.fixedBit()
	}
}

// gave reports whether a fixed setting was asked for, by an operator or in code.
func (c *Config) gave(f field) bool {
	defaults := Default()
	return c.pinned&f.fixedBit() != 0 || !f.in(c).Equal(f.in(&defaults))
}
