package cli

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/alecthomas/kong"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/realm"
	"github.com/throng/throng/internal/portable/store"
	"github.com/throng/throng/internal/world"
)

type characterCommand struct {
	Store   string `placeholder:"DIR" help:"The store's folder (default: throng/portable in your configuration folder)."`
	Profile string `default:"default" placeholder:"NAME" help:"Whose characters are listed, and who owns a new one. It is made if need be."`
	reporting

	Export   exportCommand        `cmd:"" help:"Commit a revision of an account's character, from a stopped realm."`
	Import   importCommand        `cmd:"" help:"Copy a character into an account of a stopped realm."`
	List     listCommand          `cmd:"" help:"List the store's characters."`
	Show     showCommand          `cmd:"" help:"Describe a character."`
	History  revisionsCommand     `cmd:"" help:"List the revisions of a character that are kept."`
	Rollback characterBackCommand `cmd:"" help:"Make a new revision that equals an old one."`
	Keep     keepCommand          `cmd:"" help:"Set how many revisions of each character are kept."`
	Pack     packCommand          `cmd:"" help:"Write a character as one file."`
	Unpack   unpackCommand        `cmd:"" help:"Take such a file into the store."`
	Recover  recoverCommand       `cmd:"" help:"Settle the imports into a realm that were cut off."`
}

// AfterApply hands the flags that the subcommands share to whichever is run.
func (c *characterCommand) AfterApply(command *kong.Context) error {
	command.Bind(c)
	return nil
}

// storePatience is how long a command waits for another to be done with the store.
const storePatience = 30 * time.Second

// withCharacters reports what some work on the store returns.
func withCharacters[T fmt.Stringer](c *characterCommand,
	work func(*store.Store, portable.ProfileID) (T, error)) (err error) {
	if c.Store == "" {
		if c.Store, err = store.DefaultDir(); err != nil {
			return errWrongCall{fmt.Errorf("give --store: %w", err)}
		}
	}
	s, err := store.Open(c.Store, store.Options{Patience: storePatience})
	if err != nil {
		return err
	}
	var result T
	profile, err := s.Profile(c.Profile)
	if err == nil {
		result, err = work(s, profile.ID)
	}
	if err = errors.Join(err, s.Close()); err != nil {
		return err
	}
	return report(c.reporting, result)
}

func withRealm[T fmt.Stringer](c *characterCommand, flags settings, data dataDir,
	work func(*realm.Folder, portable.ProfileID) (T, error)) error {
	loaded, err := flags.load(data)
	if err != nil {
		return err
	}
	return withCharacters(c, func(s *store.Store, profile portable.ProfileID) (T, error) {
		return work(&realm.Folder{Dir: string(data), Options: world.Options{Config: loaded}, Store: s}, profile)
	})
}

type characterID struct {
	ID portable.CharacterID `arg:"" help:"The character's id."`
}

type exportCommand struct {
	Login string `required:"" placeholder:"NAME" help:"The account."`
	settings
}

func (e *exportCommand) Run(c *characterCommand, data dataDir) error {
	return withRealm(c, e.settings, data, func(f *realm.Folder, profile portable.ProfileID) (realm.Exported, error) {
		return f.Export(e.Login, profile)
	})
}

type importCommand struct {
	characterID
	Login  string `required:"" placeholder:"NAME" help:"The account, which must exist."`
	DryRun bool   `help:"Make every check, and write nothing."`
	settings
}

func (i *importCommand) Run(c *characterCommand, data dataDir) error {
	return withRealm(c, i.settings, data, func(f *realm.Folder, _ portable.ProfileID) (realm.Imported, error) {
		return f.Import(i.ID, i.Login, i.DryRun)
	})
}

type recoverCommand struct{ settings }

func (r *recoverCommand) Run(c *characterCommand, data dataDir) error {
	var recovered realm.Recovered
	err := withRealm(c, r.settings, data, func(f *realm.Folder, _ portable.ProfileID) (_ realm.Recovered, err error) {
		recovered, err = f.Recover()
		return recovered, err
	})
	if err == nil && len(recovered.NeedAttention) > 0 {
		return portable.NeedsAttention.Because("look at those accounts, and import into each again")
	}
	return err
}

type listCommand struct{}

func (*listCommand) Run(c *characterCommand) error { return withCharacters(c, (*store.Store).List) }

type showCommand struct{ characterID }

func (w *showCommand) Run(c *characterCommand) error {
	return withCharacters(c, func(s *store.Store, _ portable.ProfileID) (store.Shown, error) { return s.Show(w.ID) })
}

type revisionsCommand struct{ characterID }

func (r *revisionsCommand) Run(c *characterCommand) error {
	return withCharacters(c, func(s *store.Store, _ portable.ProfileID) (store.History, error) { return s.History(r.ID) })
}

type characterBackCommand struct {
	characterID
	Revision int `arg:"" help:"The revision to go back to."`
}

func (b *characterBackCommand) Run(c *characterCommand) error {
	return withCharacters(c, func(s *store.Store, _ portable.ProfileID) (store.Summary, error) {
		return s.Rollback(b.ID, b.Revision)
	})
}

type keepCommand struct {
	Revisions int `arg:"" name:"n" help:"From 1 to 1000. A store starts with 20."`
}

func (k *keepCommand) Run(c *characterCommand) error {
	if err := store.CheckKeep(k.Revisions); err != nil {
		return errWrongCall{err}
	}
	return withCharacters(c, func(s *store.Store, _ portable.ProfileID) (store.Kept, error) { return s.Keep(k.Revisions) })
}

type packCommand struct {
	characterID
	File string `arg:"" help:"Where to write it."`
}

func (p *packCommand) Run(c *characterCommand) error {
	return withCharacters(c, func(s *store.Store, _ portable.ProfileID) (store.Summary, error) {
		held, f, err := s.Pack(p.ID)
		if err != nil {
			return held, err
		}
		return held, store.WriteFile(vfs.Default, p.File, &f)
	})
}

type unpackCommand struct {
	File  string `arg:"" help:"A file that pack wrote."`
	AsNew bool   `help:"Make it a character of its own, with a new id."`
}

func (u *unpackCommand) Run(c *characterCommand) error {
	file, err := os.Open(u.File)
	if err != nil {
		return err
	}
	defer file.Close()
	f, character, err := portable.ReadFile(file) // before the store is so much as made
	if err == nil && u.AsNew {
		f, err = store.AsNew(character, f.Collections)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", u.File, err)
	}
	return withCharacters(c, func(s *store.Store, profile portable.ProfileID) (store.Unpacked, error) {
		return s.Unpack(profile, f, character)
	})
}
