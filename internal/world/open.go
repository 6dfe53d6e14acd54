package world

import (
	"cmp"
	cryptorand "crypto/rand"
	"encoding/binary"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/storage"
	"github.com/throng/throng/systems"
)

// Options is what a world is handed, so that a test can replay one.
type Options struct {
	Config config.Config
	Log    *slog.Logger
	// Seed drives ids and other choices, and must differ at each opening. Zero draws one.
	Seed [32]byte
	// Inline has reads from the store done at once, on the world's goroutine, for tests and offline commands.
	Inline bool
}

// charter is the row that says which world this is.
type charter struct {
	PlanetID components.PlanetID `json:"PlanetId"`
	config.Fixed
	StartingCatalogue components.StartingCatalogue
}

// Open reads a world's indexes from a store, or makes a new world in an empty one. It reads no region.
func Open(store *storage.Store, options Options) (*World, error) {
	if options.Seed == ([32]byte{}) {
		_, _ = cryptorand.Read(options.Seed[:]) // it never fails
	}
	w := &World{
		Config: options.Config, Accounts: new(account.Book), Designs: design.NewCatalogue(),
		Random: rand.New(rand.NewChaCha8(options.Seed)), log: cmp.Or(options.Log, slog.Default()), store: store,
		byID: map[components.EntityID]ecs.Entity{}, obstacles: map[ecs.Entity]geom.Obstacle{}, errands: map[ecs.Entity]struct{}{},
		regions: regions{known: map[Region]*region{}}, reads: newReads(options.Inline), bodies: newBodies(), ledger: newLedger(store),
	}
	founding, err := w.readCharter()
	if err != nil {
		return nil, err
	}
	settings := &w.Config.World
	w.Planet, w.speed = founding.PlanetID, settings.Speed
	w.Terrain = terrain.New(settings.Terrain, settings.Seed, settings.ChunkSizeMeters)
	w.Tables, w.Grid = newTables(), grid.New(w.ChunkSize())
	w.Ground = geom.NewGround(w.Terrain, host{w}, w.ChunkSize(), float64(settings.RadiusMeters))
	w.Walkers = systems.NewWalkers(
		systems.Tables{World: w.entities, Grid: w.Grid, Transforms: w.Transforms, Movements: w.Movements},
		w.ChunkSize(), w.Ground, host{w})
	if err := w.readIndexes(); err != nil {
		return nil, fmt.Errorf("reading the world: %w", err)
	}
	// Shipped designs are stored, so that a later release cannot reshape what has been built.
	for _, d := range shipped.Catalogue(founding.StartingCatalogue) {
		if _, held := w.Designs.Get(d.ID); !held {
			w.PutDesign(d)
		}
	}
	w.every(holdEvery, w.holdRegions)
	w.every(seconds(30), w.Ground.Trim)
	w.Commit()
	return w, store.Wait()
}

func (w *World) readCharter() (charter, error) {
	var c charter
	row, err := w.store.Get(charterRow.key())
	if err != nil {
		return c, err
	}
	if row != nil {
		if err := codec.Decode(row, &c); err != nil {
			return c, fmt.Errorf("reading the world's charter: %w", err)
		}
		return c, w.Config.Adopt(c.Fixed)
	}
	w.Config.ChooseSeed()
	c = charter{w.randomGUID(), w.Config.Fixed(), w.Config.World.StartingCatalogue}
	w.batch.Set(charterRow.key(), codec.Append(nil, c))
	return c, nil
}

func (w *World) readIndexes() error {
	var waking []Region
	err := cmp.Or(
		w.store.Scan(clockRow.key(), func(_, value []byte) error { return codec.Decode(value, &w.now) }),
		scanRows(w.store, accountRows, w.Accounts.Put),
		scanRows(w.store, designRows, w.Designs.Put),
		w.store.Scan(bodyRows.key(), func(key, value []byte) error {
			w.away[components.EntityID(key[1:])] = slices.Clone(value)
			return nil
		}),
		w.store.Scan(errandIndex.key(), func(_, value []byte) error {
			waking = append(waking, readRegion(value))
			return nil
		}),
		w.rowsIn.read(w.store), w.owned.read(w.store), w.built.read(w.store),
	)
	w.unloaded = len(w.rowsIn.counts)
	if w.Config.World.KeepAwake {
		waking = slices.SortedFunc(maps.Keys(w.rowsIn.counts), Region.compare)
	}
	for _, at := range waking {
		w.wake(w.region(at, components.TransitionStartup), components.TransitionStartup)
	}
	return err
}

// scanRows decodes each row of a space.
func scanRows[T any](store *storage.Store, rows space, visit func(*T)) error {
	return store.Scan(rows.key(), func(key, value []byte) error {
		row := new(T)
		if err := codec.Decode(value, row); err != nil {
			return fmt.Errorf("row %x: %w", key, err)
		}
		visit(row)
		return nil
	})
}

// PutAccount adds or replaces an account.
func (w *World) PutAccount(a *account.Account) {
	w.Accounts.Put(a)
	w.batch.Set(accountRows.key(a.ID[:]), codec.Append(nil, a))
}

// PutDesign adds or replaces a design.
func (w *World) PutDesign(d *design.Design) {
	w.Designs.Put(d)
	w.batch.Set(designRows.key(d.ID[:]), codec.Append(nil, d))
}

// mint makes ids: a counter, then 90 random bits that last until it wraps or the world is opened again. The ids of
// a crowd then share their tails, which costs a watcher a quarter less than ids that are random throughout.
type mint struct {
	tail  [16]byte
	count uint32
}

// NewGUID returns an id that has never been used.
func (w *World) NewGUID() [16]byte {
	if w.ids.count == 0 {
		w.ids.tail = w.randomGUID()
	}
	w.ids.count++
	id := w.ids.tail
	binary.BigEndian.PutUint32(id[:], w.ids.count)
	return id
}

func (w *World) randomGUID() (id [16]byte) {
	binary.BigEndian.PutUint64(id[:], w.Random.Uint64())
	binary.BigEndian.PutUint64(id[8:], w.Random.Uint64())
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80 // the version and variant bits that strict readers look for
	return id
}
