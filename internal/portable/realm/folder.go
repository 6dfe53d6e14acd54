package realm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/store"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// Folder is a realm that is stopped, and the store that its characters go to and come from.
type Folder struct {
	Dir     string
	FS      vfs.FS // nil is the real file system
	Options world.Options
	Store   *store.Store
}

// visit is a stopped realm, open. It has no loop, so its clock stands still.
type visit struct {
	*world.World
	rows    *storage.Store
	options world.Options
	store   *store.Store
	settled []store.Entry // by opening it
	doubted []store.Entry // that need attention
}

// visit opens the realm and settles the journal, for the length of some work.
func (f *Folder) visit(readOnly bool, work func(*visit) error) error {
	rows, err := world.OpenStore(f.Dir, storage.Options{FS: f.FS, Log: f.Options.Log, Existing: true, ReadOnly: readOnly})
	if errors.Is(err, storage.ErrLocked) {
		return fmt.Errorf("the realm is running, and must be stopped first: %w", err)
	} else if err != nil {
		return err
	}
	v := &visit{rows: rows, options: f.Options, store: f.Store}
	v.options.Inline, v.options.Config.World.KeepAwake = true, false
	if v.World, err = world.Open(rows, v.options); err == nil {
		err = v.settleJournal()
	}
	if err == nil {
		err = work(v)
	}
	return errors.Join(err, rows.Close())
}

// check reads what some actions need, until all pass their checks together, and returns their changes as one.
func (v *visit) check(actions ...action.Action) (change func(), err error) {
	for {
		changes := make([]action.Change, len(actions))
		for i := 0; i < len(actions) && err == nil; i++ {
			changes[i], err = actions[i](&action.Call{World: v.World})
		}
		if !errors.Is(err, world.ErrWait) {
			return func() {
				for _, change := range changes {
					change(new(wire.Result))
				}
			}, named(err)
		}
		v.TendRegions()
		err = nil
	}
}

// named gives a world's refusal a fault's name.
func named(err error) error {
	if refusal, ok := errors.AsType[*wire.Refusal](err); ok {
		return portable.RealmRefused.Because("%s", refusal.Sentence)
	}
	return err
}

func (v *visit) player(login string) (components.PlayerID, error) {
	a := v.Accounts.ByName(login)
	if a == nil {
		return components.PlayerID{}, portable.NotFound.Because("the realm has no account %s", components.Quote(login))
	}
	if v.Stays.Frozen(a.ID) != nil {
		return a.ID, portable.RealmRefused.Because("the character of %s is in a linked realm, or on its way to one",
			a.LoginName)
	}
	return a.ID, nil
}

func (v *visit) login(player components.PlayerID) string { return v.Accounts.ByID(player).LoginName }

func (v *visit) capture(player components.PlayerID) (*action.Character, error) {
	captured := new(action.Character)
	copyOut, err := v.check(action.CaptureCharacter(player, captured))
	if err == nil {
		copyOut()
	}
	return captured, err
}

func (v *visit) nonce(player components.PlayerID) string {
	if marker := v.Passage(player); marker != nil {
		return marker.Nonce
	}
	return ""
}

// lineage returns which character an account is, or nil if none. The store knows, unless the account's marker is not
// the one that it last saw: the realm has then been restored from a backup, or another store has imported into it.
// A Revision of 0 is a copy that has diverged from the store's, or that a backup has taken back in time.
func (v *visit) lineage(player components.PlayerID) (*store.Binding, error) {
	b, err := v.store.BindingOf(v.Planet, player)
	marker := v.Passage(player)
	sameMarker := b != nil && b.Nonce == v.nonce(player)
	switch {
	case err != nil || b == nil && marker == nil || sameMarker && b.Ticks <= v.Now():
		return b, err
	case marker == nil || sameMarker:
		b.Revision = 0
		return b, nil
	}
	b = &store.Binding{
		Character: marker.Character, Realm: v.Planet, Player: player, Revision: marker.Revision, Nonce: marker.Nonce,
		Pets: marker.Pets,
	}
	line, err := v.store.Lineage(b.Character)
	if line.From(marker.Revision, marker.ContentHash) == portable.Diverges {
		b.Revision = 0
	}
	return b, err
}

func unlessNotFound(err error) error {
	if errors.Is(err, portable.NotFound) {
		return nil
	}
	return err
}

// doubt refuses an account whose last import needs attention.
func (v *visit) doubt(player components.PlayerID) error {
	for _, e := range v.doubted {
		if e.Player == player {
			return portable.NeedsAttention.Because("the import of %v as %s could not be settled: %s. Importing into that "+
				"account again ends the doubt", e.Character, e.Login, e.Note)
		}
	}
	return nil
}

// settleJournal has the markers decide each import that was cut off.
func (v *visit) settleJournal() error {
	journal, err := v.store.Journal(v.Planet)
	for i := 0; i < len(journal) && err == nil; i++ {
		if e := &journal[i]; e.State == store.Prepared {
			state, note := v.outcome(e)
			err = v.store.Settle(e, state, note)
			v.settled = append(v.settled, *e)
		}
	}
	if err == nil && len(v.settled) > 0 {
		journal, err = v.store.Journal(v.Planet)
	}
	for _, e := range journal {
		if e.State == store.NeedsAttention {
			v.doubted = append(v.doubted, e)
		}
	}
	return err
}

func (v *visit) outcome(e *store.Entry) (state store.State, note string) {
	switch marker := v.Passage(e.Player); {
	case v.nonce(e.Player) == e.Before:
		return store.Aborted, "the realm never took it"
	case v.nonce(e.Player) != e.Nonce:
		return store.NeedsAttention, "the account's marker is neither this import's nor the one before"
	case marker.Character != e.Character || marker.Revision != e.Revision || marker.ContentHash != e.ContentHash:
		return store.NeedsAttention, "the account's marker does not say what was planned"
	}
	return store.Committed, "the realm had taken it"
}

// Recover settles the journal.
func (f *Folder) Recover() (r Recovered, err error) {
	err = f.visit(true, func(v *visit) error {
		r = Recovered{slices.DeleteFunc(v.settled, func(e store.Entry) bool {
			return e.State == store.NeedsAttention
		}), v.doubted}
		return nil
	})
	return r, err
}
