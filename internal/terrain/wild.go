package terrain

import (
	"encoding/binary"
	"iter"
	"math"

	"github.com/throng/throng/components"
)

// Object is a tree, a rock, a bush or a spring, as the seed or its id has it.
type Object struct {
	ID components.EntityID
	components.Natural
	At   components.Vec3
	Yaw  float64
	Size int // in tenths of the usual, from MinSize to MaxSize
	// Maturity is how grown a tree was when the world began, in hundredths. Only a planted object has none.
	Maturity int
}

// Planted reports whether the object is one that the seed did not make.
func (o *Object) Planted() bool { return o.Maturity == 0 }

// The range of an object's Size.
const (
	MinSize = 7
	MaxSize = 13
)

// The species of tree.
const (
	Oak = iota
	Pine
	Birch
	Palm
	Willow
	Cactus
)

const (
	// siteMm is the side of the squares of a lattice. Each holds at most one object, well inside it.
	siteMm       = 4 * meter
	siteMarginMm = 700
	// greenMm is how far from the origin nothing grows, to leave room for newcomers and their hamlet.
	greenMm = 28 * meter
	// chances is what an object's chance is a share of.
	chances = 1000
)

type species struct {
	components.Natural
	chance uint64
}

func tree(variant int, chance uint64) species {
	return species{components.Natural{Kind: components.NaturalTree, Variant: variant}, chance}
}

func rock(variant int, chance uint64) species {
	return species{components.Natural{Kind: components.NaturalRock, Variant: variant}, chance}
}

func bush(chance uint64) species {
	return species{components.Natural{Kind: components.NaturalBush}, chance}
}

func spring(chance uint64) species {
	return species{components.Natural{Kind: components.NaturalSpring}, chance}
}

// flora is what a site may hold in each biome. No biome's chances add up to more than densest.
var flora = [...][]species{
	components.BiomeOcean:     nil,
	components.BiomeBeach:     {tree(Palm, 20), rock(2, 6)},
	components.BiomeGrassland: {tree(Oak, 12), tree(Birch, 6), bush(14), rock(0, 4), rock(1, 2), spring(1)},
	components.BiomeForest:    {tree(Oak, 90), tree(Pine, 100), tree(Birch, 40), bush(22), rock(0, 6), spring(2)},
	components.BiomeDesert:    {tree(Cactus, 12), rock(1, 6), rock(2, 6)},
	components.BiomeWetland:   {tree(Willow, 50), bush(30), spring(6)},
	components.BiomeMountain:  {tree(Pine, 30), rock(0, 16), rock(1, 20), rock(2, 14), spring(2)},
	components.BiomeSnow:      {tree(Pine, 4), rock(1, 14)},
}

const densest = 260

// Objects yields the objects whose places are within some bounds, given in metres, the upper ones included.
func (t *Terrain) Objects(minX, minZ, maxX, maxZ float64) iter.Seq[Object] {
	site := func(meters float64) int32 { return int32(math.Floor(meters * meter / siteMm)) }
	return func(yield func(Object) bool) {
		for row := site(minZ); row <= site(maxZ) && t.land != nil; row++ {
			for column := site(minX); column <= site(maxX); column++ {
				o, found := t.objectAt(column, row)
				if found && o.At.X >= minX && o.At.X <= maxX && o.At.Z >= minZ && o.At.Z <= maxZ && !yield(o) {
					return
				}
			}
		}
	}
}

// idVersion is the GUID version of an object's id, which holds its site. No other id has it.
const idVersion = 0x80

// furthestSite is beyond any world, and short of overflowing the noise.
const furthestSite = 2_000_000 * meter / siteMm

// Object returns the object that has an id, if any has, or would have if it were planted.
func (t *Terrain) Object(id components.EntityID) (Object, bool) {
	if o, found := t.seeded(id); found {
		return o, true
	}
	return t.planted(id)
}

func (t *Terrain) seeded(id components.EntityID) (Object, bool) {
	column, row := int32(binary.BigEndian.Uint32(id[:])), int32(binary.BigEndian.Uint32(id[12:]))
	if id[6]&0xf0 != idVersion || t.land == nil || max(column, row) > furthestSite || min(column, row) < -furthestSite {
		return Object{}, false
	}
	o, found := t.objectAt(column, row)
	return o, found && o.ID == id
}

func (t *Terrain) objectAt(column, row int32) (o Object, found bool) {
	d := dice(t.salt ^ uint64(uint32(column))<<32 ^ uint64(uint32(row)))
	d = dice(d.roll())
	luck := d.roll() % chances
	if luck >= densest {
		return o, false
	}
	within := func(site int32) int64 {
		return int64(site)*siteMm + siteMarginMm + int64(d.roll()%(siteMm-2*siteMarginMm))
	}
	x, z := within(column), within(row)
	height, biome := t.Sample(x, z)
	if height < 200 || max(x, -x, z, -z) < greenMm {
		return o, false
	}
	for _, s := range flora[biome] {
		if found = luck < s.chance; found {
			o.Natural = s.Natural
			break
		}
		luck -= s.chance
	}
	if !found || t.steepAt(x, z, height) {
		return o, false
	}
	o.At = t.groundAt(float64(x)/meter, float64(z)/meter)
	o.Yaw, o.Size = float64(d.roll()%360), MinSize+int(d.roll()%(MaxSize-MinSize+1))
	o.Maturity = min(30+int(d.roll()%500), 100)
	binary.BigEndian.PutUint32(o.ID[:], uint32(column))
	binary.BigEndian.PutUint64(o.ID[4:], t.salt)
	binary.BigEndian.PutUint32(o.ID[12:], uint32(row))
	o.ID[6], o.ID[8] = o.ID[6]&0x0f|idVersion, o.ID[8]&0x3f|0x80
	return o, true
}

// steepAt reports whether the ground rises by more than 0.8 m in a metre.
func (t *Terrain) steepAt(x, z int64, height int32) bool {
	east, _ := t.Sample(x+meter, z)
	south, _ := t.Sample(x, z+meter)
	dx, dz := int64(east-height), int64(south-height)
	return dx*dx+dz*dz > 800*800
}
