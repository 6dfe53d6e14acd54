package world

import (
	"encoding/binary"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/storage"
)

// Format is the format of a world's folder. Any change to the keys below, or to a row's JSON beyond a new field,
// needs a new version and a migration.
var Format = storage.Format{Kind: "world", Version: 2}

// OpenStore opens a world's folder, and brings it up to this release's format. One that is only to be read stays
// as it is: the formats so far differ only in indexes.
func OpenStore(dir string, options storage.Options) (*storage.Store, error) {
	options.Format, options.Migrations, options.OldestReadable = Format, migrations, 1
	return storage.Open(dir, options)
}

// space is the first byte of a key. Ids are their 16 bytes, a region is 8 bytes, and values are JSON unless said.
type space byte

const (
	worldMetaRow   space = 'w'
	clockRow       space = 't'
	accountRows    space = 'a' // + player
	designRows     space = 'd' // + design
	claimRows      space = 'c' // + claim
	promptRows     space = 'p' // + prompt
	_              space = history.Space
	bodyRows       space = 'b' // + entity. A player's body belongs to no region, since it leaves the world with them.
	stillRows      space = 's' // + region + entity. The region is that of the row's Position.
	walkerRows     space = 'm' // + region + entity. Apart from the still ones, so that a map need not read a crowd.
	overrideRows   space = 'n' // + region + natural object: that it is gone, gathered from, regrown or planted
	plantCounts    space = 'N' // + player: what they and their agents have planted, and still stands
	groundRows     space = 'Z' // + chunk, in 8 bytes: how its ground has been shaped
	pathRows       space = 'j' // + entity that is routed: the rest of its way
	orderRows      space = 'o' // + a group's order or routine
	fileRows       space = 'f' // + entity + path: how it differs from the design's, as package disk spells it
	processRows    space = 'x' // + the id of a live process, in 8 bytes
	processCount   space = 'X' // the last such id
	diskCounts     space = 'F' // + player: the bytes of the files on what they own
	weightCounts   space = 'W' // + player: the weight of what they own
	agentRows      space = 'A' // + agent. Its body is filed by region, like any walker.
	memoryRows     space = 'M' // + agent + key
	remarkRows     space = 'L' // + agent + a number, in 12 digits: a line of a model's conversation
	tokenRows      space = 'B' // + player + whose word caused them: today's tokens
	policyRow      space = 'S' // what the operator has decided while the world ran
	hiddenRows     space = 'H' // + design that the operator has hidden: the design as it was
	passageRows    space = 'P' // + player: the marker of the last character to arrive in the account
	collectionRows space = 'K' // + player: the biomes and species that they have come across
	stayRows       space = 'T' // + player: which travelling character the account is, and whether that is here

	playerGroupRows space = 'G' // + group of players. Its things are also counted under its id in 'F', 'W' and 'I'.
	muteRows        space = 'U' // + player: whom they have muted

	alarmIndex     space = 'e' // + region: the tick at which it must wake
	entityIndex    space = 'i' // + entity: its region's bytes
	copyIndex      space = 'I' // + player + a design that is not shipped + a thing built from it, theirs or an agent's
	moveOrderIndex space = 'g' // + entity that has a goal and no routine: its region's bytes, to wake at start-up
	regionCounts   space = 'R' // + region: the rows in it
	ownerCounts    space = 'O' // + owner's kind and id: the things that it owns
	designCounts   space = 'D' // + design: the things built from it
)

func (s space) key(parts ...[]byte) []byte {
	return append([]byte{byte(s)}, slices.Concat(parts...)...)
}

const regionBytes = 8

func appendOwner(o components.OwnerID, b []byte) []byte {
	return append(append(b, byte(o.Kind)), o.ID[:]...)
}

// Region is a square of chunks that is loaded and evicted as one.
type Region = geom.Region

func appendRegion(r Region, b []byte) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(b, uint32(r.X)), uint32(r.Z))
}

func readRegion(b []byte) Region {
	return Region{X: int32(binary.BigEndian.Uint32(b)), Z: int32(binary.BigEndian.Uint32(b[4:]))}
}
