package terrain

import (
	"encoding/binary"
	"math"

	"github.com/throng/throng/components"
)

// The id of a planted object holds all that never changes about it: X in millimetres, plantedMark, the species, a
// serial number, and Z. Whether it has been planted is not for this package to know.
const plantedMark = "pl\x80"

// PlantedID returns the id of an object that is planted at a place within the largest world.
func PlantedID(kind components.Species, x, z float64, serial uint32) (id components.EntityID) {
	binary.BigEndian.PutUint32(id[:], uint32(int32(math.Round(x*meter))))
	copy(id[4:], plantedMark)
	id[7] = byte(kind)
	binary.BigEndian.PutUint32(id[8:], serial>>2|1<<31)
	binary.BigEndian.PutUint32(id[12:], uint32(int32(math.Round(z*meter))))
	return id
}

// PlantedAt returns the place in an id, if that is a planted object's.
func PlantedAt(id components.EntityID) (x, z float64, planted bool) {
	if string(id[4:7]) != plantedMark || components.Species(id[7]) > components.SpeciesBush || id[8]>>6 != 2 {
		return 0, 0, false
	}
	const furthestMm = furthestSite * siteMm
	xMm, zMm := int32(binary.BigEndian.Uint32(id[:])), int32(binary.BigEndian.Uint32(id[12:]))
	return float64(xMm) / meter, float64(zMm) / meter, max(xMm, zMm) <= furthestMm && min(xMm, zMm) >= -furthestMm
}

// planted takes an object's size and yaw from its place, so that a dry run judges the very one that would be planted.
func (t *Terrain) planted(id components.EntityID) (Object, bool) {
	x, z, planted := PlantedAt(id)
	if !planted {
		return Object{}, false
	}
	o := Object{ID: id, At: t.groundAt(x, z), Natural: components.Natural{Kind: components.NaturalBush}}
	if kind := components.Species(id[7]); kind != components.SpeciesBush {
		o.Natural = components.Natural{Kind: components.NaturalTree, Variant: int(kind)}
	}
	d := dice(uint64(binary.BigEndian.Uint32(id[:]))<<32 | uint64(binary.BigEndian.Uint32(id[12:])))
	o.Yaw, o.Size = float64(d.roll()%360), MinSize+int(d.roll()%(MaxSize-MinSize+1))
	return o, true
}

func (t *Terrain) groundAt(x, z float64) components.Vec3 {
	return components.Vec3{X: x, Y: math.Round(float64(t.HeightAt(x, z)*meter)) / meter, Z: z}
}
