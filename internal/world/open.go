package world

import (
	"cmp"
	cryptorand "crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/walk"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/storage"
	"github.com/throng/throng/systems/energy"
	"github.com/throng/throng/systems/gravity"
)

// Options is what a world is handed, so that a test can replay one.
type Options struct {
	Config config.Config
	Log    *slog.Logger
	Clock  func() time.Time // nil is the wall clock
	// Seed drives ids and other choices, and must differ at each opening. Zero draws one.
	Seed [32]byte
	// Inline has reads from the store done at once, on the world's goroutine, for tests and offline commands.
	Inline bool
	// Hindrance, if set, makes an Inline world's reads slow or fail.
	Hindrance *Hindrance
	// Furnish, if set, is called for a world that is being made, and what it does is part of the making.
	Furnish func(*World)
	// Plugins are registered after the built-in mechanics. NewTx makes what they read and change the world through.
	Plugins []engine.Plugin
	NewTx   func(*World) engine.Tx
}

// worldMeta is the row that says which world this is.
type worldMeta struct {
	PlanetID components.PlanetID `json:"PlanetId"`
	config.Fixed
	StartingCatalogue components.StartingCatalogue
}

// Open reads a world's indexes from a store, or makes a new world in an empty one. It reads no region.
func Open(store *storage.Store, options Options) (*World, error) {
	if options.Seed == ([32]byte{}) {
		_, _ = cryptorand.Read(options.Seed[:]) // it never fails
	}
	if options.Clock == nil {
		options.Clock = time.Now
	}
	w := &World{
		Config: options.Config, Accounts: new(account.Book), Designs: design.NewCatalogue(),
		Random: rand.New(rand.NewChaCha8(options.Seed)), log: cmp.Or(options.Log, slog.Default()), store: store,
		obstacles: map[ecs.Entity]*geom.Standing{},
		poses:     map[ecs.Entity]*design.Pose{},
		orders:    moveOrders{map[ecs.Entity]struct{}{}, map[ecs.Entity]bool{}, map[components.PlayerID]*walkedRegions{}},
		budget:    budget{debts: map[payer]*debt{}}, labels: labels{shared: map[Label]*labelled{}},
		regions: regions{known: map[Region]*region{}}, workers: newReads(options.Inline, options.Hindrance),
		bodies: newBodies(), writes: newPendingWrites(store),
		moderation: moderation{silenced: map[components.PlayerID]bool{}},
		Agents:     Agents{byID: map[components.AgentID]*Agent{}, keptBy: map[components.PlayerID][]*Agent{}},
		Claims:     newClaims(), PlayerGroups: newPlayerGroups(), Mutes: newMutes(),
		Prompts: newPrompts(), Clock: options.Clock,
		alarms: map[Region]components.Ticks{}, overrides: map[components.Chunk]wild.NaturalOverrides{},
		regrowth:  regrowth{due: map[components.Chunk]components.Ticks{}},
		paths:     paths{byID: map[components.EntityID]*walkPath{}, atDoors: map[components.EntityID][]*walkPath{}},
		rides:     rides{map[ecs.Entity]*ride{}, map[ecs.Entity][]ecs.Entity{}},
		routines:  routines{held: map[components.PlayerID][]Region{}},
		machines:  newComputing(),
		Processes: Processes{running: map[components.EntityID][]*Process{}, runBy: map[components.PlayerID][]*Process{}},
	}
	w.Agents.writes, w.Stays.writes = &w.writes, &w.writes
	founding, err := w.readWorldMeta()
	if err != nil {
		return nil, err
	}
	settings := &w.Config.World
	w.Planet, w.speed = founding.PlanetID, settings.Speed
	w.Terrain = terrain.New(settings.Terrain, settings.Seed, settings.ChunkSizeMeters)
	w.Tables, w.Grid = newTables(), grid.New(w.ChunkSize())
	w.Ground = geom.NewGround(w.Terrain, host{w}, w.ChunkSize(), float64(settings.RadiusMeters))
	w.Walkers = walk.New(
		walk.Tables{World: w.entities, Grid: w.Grid, Transforms: w.Transforms, Rows: w.Movements},
		w.ChunkSize(), w.Ground, host{w})
	w.Walkers.SetBudget(host{w})
	w.Walkers.UseScouts(host{w})
	w.Crowds = crowd.New(w.Walkers, w.Ground, crowdHost{w}, w.Config.Limits.MaxFieldBytes)
	if err := w.register(options); err != nil {
		return nil, err
	}
	if w.eventLog, err = history.Open(store, settings.HistoryDays, settings.HistoryMaxBytes); err == nil {
		err = w.readIndexes()
	}
	if err != nil {
		return nil, fmt.Errorf("reading the world: %w", err)
	}
	isNew := w.Claims.At(components.Chunk{}) == nil
	if isNew {
		w.claimCommon()
		w.Record(history.Event{
			Kind: components.EventWorldCreated, Subject: w.Planet.String(), Summary: "The world was made.",
		})
	}
	// Shipped designs are stored, so that a later release cannot reshape what has been built.
	for _, d := range shipped.Catalogue(founding.StartingCatalogue) {
		if stored, held := w.Designs.Get(d.ID); !held {
			w.PutDesign(d)
		} else if d.Superseded && !stored.Superseded {
			w.PutDesign(stored.Retired())
		}
	}
	if isNew && options.Furnish != nil {
		options.Furnish(w)
	}
	w.chores.Add(PassesPerSecond, w.pruneHistory)
	w.every(holdEvery, w.holdRegions)
	w.every(seconds(30), w.Ground.Trim)
	w.every(seconds(1), w.forgetDebts)
	if !store.ReadOnly() {
		w.Commit()
	}
	return w, store.Wait()
}

// register fills the registry: the built-in systems, in the order that they take a thing up, and then the plugins.
func (w *World) register(options Options) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a plugin could not be registered: %v", cause)
		}
	}()
	w.gravity = gravity.Register(w.Registry, host{w}, gravity.Tables{
		World: w.entities, Transforms: w.Transforms, Movements: w.Movements, Physics: w.Physics, Healths: w.Healths,
		Solids: w.Ground, Terrain: w.Terrain,
	})
	engine.RegisterSystem(w.Registry, engine.System{
		Name: "routes", Follows: []engine.AnyComponent{w.Registry.Named("movement")}, Loaded: w.resumeRoute,
	})
	energy.Register(w.Registry, host{w}, w.Batteries, w.Consumers)
	builtIn := len(w.Registry.Components())
	var tx engine.Tx
	for _, plugin := range options.Plugins {
		plugin(w.Registry)
		tx = options.NewTx(w)
	}
	w.plugins = newPluginColumns(w.entities, w.Registry.Components()[builtIn:])
	w.systems = newSystemRunner(w, tx)
	return nil
}

// Adopt gives settings the values that were fixed when the world in a folder was made, if there is one.
func Adopt(dir string, settings *config.Config) error {
	if !storage.Exists(dir) {
		return nil
	}
	store, err := OpenStore(dir, storage.Options{})
	if err != nil {
		return err
	}
	_, _, err = adopt(store, settings)
	return errors.Join(err, store.Close())
}

func adopt(store *storage.Store, settings *config.Config) (c worldMeta, made bool, err error) {
	row, err := store.Get(worldMetaRow.key())
	if row == nil {
		return c, false, err
	}
	if err := codec.Decode(row, &c); err != nil {
		return c, true, fmt.Errorf("reading the world's charter: %w", err)
	}
	return c, true, settings.Adopt(c.Fixed)
}

func (w *World) readWorldMeta() (worldMeta, error) {
	c, made, err := adopt(w.store, &w.Config)
	if made || err != nil {
		return c, err
	}
	w.Config.ChooseSeed()
	c = worldMeta{w.randomGUID(), w.Config.Fixed(), w.Config.World.StartingCatalogue}
	w.writes.batch.Set(worldMetaRow.key(), codec.Append(nil, c))
	return c, nil
}

func (w *World) readIndexes() error {
	err := cmp.Or(
		w.store.Scan(clockRow.key(), func(_, value []byte) error { return codec.Decode(value, &w.now) }),
		scanRows(w.store, accountRows, w.fileAccount),
		scanRows(w.store, policyRow, w.moderation.policy.Store),
		scanRows(w.store, designRows, func(d *design.Design) {
			d.Model() // now, and not for hundreds at once in the tick that first needs them
			w.Designs.Put(d)
		}),
		w.readAgents(), // before all that they may own
		scanRows(w.store, playerGroupRows, w.PlayerGroups.file), scanRows(w.store, muteRows, w.Mutes.file),
		w.readRemarks(), scanRows(w.store, tokenRows, w.tokens.restore),
		scanRows(w.store, claimRows, w.file), scanRows(w.store, groundRows, w.fileShaped),
		scanRows(w.store, promptRows, w.await),
		scanRows(w.store, pathRows, func(j *walkPath) { w.paths.byID[j.Entity] = j }),
		scanRows(w.store, orderRows, w.restoreOrder),
		scanRows(w.store, processRows, w.enlist),
		w.store.Scan(processCount.key(), func(_, value []byte) error {
			return codec.Decode(value, &w.Processes.lastProcess)
		}),
		w.readAlarms(), w.readPassages(), w.readStays(), w.readCollections(),
		w.store.Scan(bodyRows.key(), func(key, value []byte) error {
			w.bodies.away[components.EntityID(key[1:])] = slices.Clone(value)
			return nil
		}),

		w.writes.rowsIn.read(w.store), w.writes.owned.read(w.store), w.writes.built.read(w.store),
		w.writes.written.read(w.store),
		w.writes.weights.read(w.store),
		w.writes.plants.read(w.store),
	)
	if err != nil {
		return err
	}
	waking, err := w.readMoveOrders()
	w.regions.unloaded = len(w.writes.rowsIn.counts)
	for _, at := range waking {
		w.dueRegion(at, components.TransitionStartup)
	}
	if w.Config.World.KeepAwake {
		waking = slices.SortedFunc(maps.Keys(w.writes.rowsIn.counts), Region.Compare)
	}
	for _, at := range waking {
		w.wake(w.region(at, components.TransitionStartup), components.TransitionStartup)
	}
	return err
}

// scanRows decodes each row of a space.
func scanRows[T any](store *storage.Store, rows space, visit func(*T)) error {
	return scanPrefix(store, rows.key(), visit)
}

func scanPrefix[T any](store *storage.Store, prefix []byte, visit func(*T)) error {
	return store.Scan(prefix, func(key, value []byte) error {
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
	old := w.Accounts.ByID(a.ID)
	if w.fileAccount(a); old != nil && (old.Ban == nil) != (a.Ban == nil) { // their groups may now be taken over
		for _, g := range w.PlayerGroups.OfPlayer(a.ID) {
			w.announceGroup(g.Owner())
		}
	}
	w.writes.batch.Set(accountRows.key(a.ID[:]), codec.Append(nil, a))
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
