package realm

import (
	"cmp"

	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
	"github.com/throng/throng/internal/portable/store"
)

// Exported is the revision that an export made.
type Exported struct {
	store.Summary
	Reused []mapping.Resolution `json:"reused"`
	// ForkedFrom is the character that the account arrived as, if the store lacks it and so has made a new one.
	ForkedFrom portable.CharacterID `json:"forkedFrom,omitzero"`
}

// Export commits an account's character to the store, and only reads the realm. A character that the store does not
// have is a new one, of a profile's.
func (f *Folder) Export(login string, profile portable.ProfileID) (made Exported, err error) {
	err = f.visit(true, func(v *visit) error {
		made, err = v.export(login, profile)
		return err
	})
	return made, err
}

func (v *visit) export(login string, profile portable.ProfileID) (made Exported, err error) {
	player, err := v.player(login)
	if err = cmp.Or(err, v.doubt(player)); err != nil {
		return made, err
	}
	captured, err := v.capture(player)
	if err != nil {
		return made, err
	}
	b, err := v.lineage(player)
	if err != nil {
		return made, err
	}
	commit := store.Commit{Profile: profile, Source: "exported from " + v.Config.World.Name + " as " + v.login(player)}
	var prior *portable.Character
	var known Links
	if b != nil {
		if _, prior, err = v.store.Load(b.Character); prior != nil {
			commit.Expected, known.Pets = b.Revision, b.Pets
			known.Items, err = v.store.Active(v.Planet, b.Character)
		} else {
			// Its name, extensions and item ids are in another store. Under its id, this would erase them there.
			made.ForkedFrom = b.Character
		}
		if unlessNotFound(err) != nil {
			return made, err
		}
	}
	c, err := Compose(v.World, captured, prior, known)
	if err != nil {
		return made, err
	}
	commit.Character, commit.Collections, commit.Items = c.Character, c.Collections, c.Links.Items
	commit.Binding = &store.Binding{
		Realm: v.Planet, Player: player, Ticks: v.Now(), Nonce: v.nonce(player), Pets: c.Links.Pets,
	}
	made.Summary, err = v.store.Commit(commit)
	made.Reused = c.Reused
	return made, err
}
