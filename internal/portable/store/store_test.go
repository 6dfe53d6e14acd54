package store_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/mapping"
	"github.com/throng/throng/internal/portable/store"
	"github.com/throng/throng/storage"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, disk vfs.FS) *store.Store {
	s := must(store.Open("/store", store.Options{FS: disk}))
	t.Cleanup(func() { must(0, s.Close()) })
	return s
}

func newCharacter() *portable.Character {
	c := &portable.Character{FormatVersion: 1, Name: "ada", Ruleset: "standard", Looks: "core:throng:design:1", Health: 1}
	c.ID.Mint()
	return c
}

func kept(s *store.Store, id portable.CharacterID) (revisions []int) {
	for _, r := range must(s.History(id)) {
		revisions = append(revisions, r.Revision)
	}
	return revisions
}

func TestRevisionsOnlyRiseAndTheNewestAreKept(t *testing.T) {
	disk, c := vfs.NewCrashableMem(), newCharacter()
	s := open(t, disk)
	profile := must(s.Profile("DEFAULT")).ID
	for revision := range 22 {
		c.Health = float64(revision + 1)
		must(s.Commit(store.Commit{Character: c, Expected: revision, Profile: profile}))
	}
	if got := kept(s, c.ID); len(got) != 20 || got[0] != 3 {
		t.Errorf("it keeps %v", got)
	}
	back := must(s.Rollback(c.ID, 3))
	if _, now, _ := s.Load(c.ID); back.Revision != 23 || now.Health != 3 {
		t.Errorf("rolling back gave %v, with health %v", back, now.Health)
	}
	for _, gone := range []int{3, 0, -1, 24, 1<<32 + 23} {
		if _, err := s.Rollback(c.ID, gone); !errors.Is(err, portable.NotFound) {
			t.Errorf("rolling back to %d gave %v", gone, err)
		}
	}
	c.Ruleset = "hard"
	if _, err := s.Commit(store.Commit{Character: c, Expected: 23}); !errors.Is(err, portable.RulesetMismatch) {
		t.Errorf("changing the ruleset gave %v", err)
	}
	for _, wrong := range []int{0, 1001} {
		if _, err := s.Keep(wrong); err == nil {
			t.Errorf("it keeps %d", wrong)
		}
	}
	if pruned := must(s.Keep(1)).Pruned; pruned != 19 || !slices.Equal(kept(s, c.ID), []int{23}) {
		t.Errorf("it pruned %d, and keeps %v", pruned, kept(s, c.ID))
	}
	must(s.Rollback(c.ID, 23))

	s = open(t, disk.CrashClone(vfs.CrashCloneCfg{}))
	if list := must(s.List(profile)); len(list) != 1 || list[0].ContentHash != back.ContentHash ||
		!slices.Equal(kept(s, c.ID), []int{24}) {
		t.Errorf("after a power cut it has %v, at %v", list, kept(s, c.ID))
	}
	if list := must(s.List(must(s.Profile("Bea")).ID)); len(list) != 0 {
		t.Errorf("another profile has %v", list)
	}
}

func TestTwoCommitsOnOneRevisionGiveOneStaleRevision(t *testing.T) {
	s, c := open(t, vfs.NewMem()), newCharacter()
	for revision := range 20 {
		var errs [2]error
		var both sync.WaitGroup
		for i := range errs {
			copied := *c
			copied.Health = float64(i + 1)
			both.Go(func() { _, errs[i] = s.Commit(store.Commit{Character: &copied, Expected: revision}) })
		}
		both.Wait()
		winner := slices.Index(errs[:], nil)
		if held, now, _ := s.Load(c.ID); winner < 0 || !errors.Is(errs[1-winner], portable.StaleRevision) ||
			held.Revision != revision+1 || now.Health != float64(winner+1) {
			t.Fatalf("they gave %v, and the store has %v", errs, held)
		}
	}
}

func TestACollectionMakesARevisionOnlyWhenSomethingIsNew(t *testing.T) {
	s, runs := open(t, vfs.NewMem()), 0
	rapid.Check(t, func(t *rapid.T) {
		runs++
		c, profile := newCharacter(), must(s.Profile(fmt.Sprint(runs))).ID
		var was store.ShownCollection
		for revision, ids := range rapid.SliceOfN(rapid.SliceOf(rapid.Uint32Range(0, 6)), 1, 4).Draw(t, "ids") {
			must(s.Commit(store.Commit{
				Character: c, Expected: revision, Profile: profile, Collections: portable.Collections{portable.Biomes: ids},
			}))
			now, want := must(s.Show(c.ID)).Collections[portable.Biomes], was
			if union, grew := was.IDs.Union(ids); grew {
				want = store.ShownCollection{Revision: was.Revision + 1, Hash: union.Hash(portable.Biomes), IDs: union}
			}
			if was = now; now.Revision != want.Revision || now.Hash != want.Hash || !slices.Equal(now.IDs, want.IDs) {
				t.Fatalf("it is %v, want %v", now, want)
			}
		}
	})
}

func TestARefusedCommitWritesNothing(t *testing.T) {
	s, c, many := open(t, vfs.NewMem()), newCharacter(), portable.Collections{}
	for i := range 65 {
		many[fmt.Sprint("mod:", i)] = portable.Collection{1}
	}
	_, err := s.Commit(store.Commit{Character: c, Collections: many})
	if profile := must(s.Profile(store.DefaultProfile)).ID; !errors.Is(err, portable.OverLimit) ||
		len(must(s.List(profile)))+len(must(s.Collections(profile))) != 0 {
		t.Errorf("it gave %v", err)
	}
}

func TestAFileIsTakenOnlyIfItIsNewer(t *testing.T) {
	s, c := open(t, vfs.NewMem()), newCharacter()
	for _, step := range []struct {
		revision int
		health   float64
		want     error
	}{{5, 1, nil}, {5, 1, nil}, {4, 1, portable.StaleRevision}, {5, 2, portable.StaleRevision}, {9, 3, nil}} {
		c.Health = step.health
		if _, err := s.Unpack(portable.ProfileID{}, &portable.File{Revision: step.revision, Snapshot: must(portable.Seal(c))},
			c); !errors.Is(err, step.want) {
			t.Errorf("%v gave %v", step, err)
		}
	}
	if got := kept(s, c.ID); !slices.Equal(got, []int{5, 9}) {
		t.Errorf("it keeps %v", got)
	}
}

func TestTheLifeOfItemMappings(t *testing.T) {
	s, c := open(t, vfs.NewMem()), newCharacter()
	realm, ada, bea := components.PlanetID{1}, components.PlayerID{2}, components.PlayerID{3}
	revisions, retired := map[portable.CharacterID]int{}, 0
	// observe commits a character whose slots hold some items, and says what the store made of them.
	observe := func(of *portable.Character, player components.PlayerID, names ...string) (ids map[string]portable.ItemID,
		story string) {
		var seen []mapping.Mapping
		for slot, name := range names {
			if name != "" {
				seen = append(seen, mapping.Mapping{
					Place: mapping.Place{Holder: components.PlayerOwner(player), Slot: slot}, Identity: name,
				})
			}
		}
		active := must(s.Active(realm, of.ID))
		for _, r := range mapping.Resolve(active, seen) {
			story += fmt.Sprint(r.Identity, " ", r.Answer, "; ")
		}
		items, ids := mapping.Identify(active, seen), map[string]portable.ItemID{}
		revisions[of.ID] = must(s.Commit(store.Commit{
			Character: of, Expected: revisions[of.ID], Binding: &store.Binding{Realm: realm, Player: player}, Items: items,
		})).Revision
		if active = must(s.Active(realm, of.ID)); !slices.Equal(active, items) {
			t.Errorf("%v are active, and not %v", active, items)
		}
		for _, m := range items {
			ids[m.Identity] = m.Item
		}
		for _, m := range must(s.Retired(realm, c.ID))[retired:] {
			story, retired = story+fmt.Sprint(m.Identity, " ", m.Retired, "; "), retired+1
		}
		return ids, story
	}
	first, _ := observe(c, ada, "wood", "stone", "water")
	for _, step := range []struct {
		of     *portable.Character
		player components.PlayerID
		names  []string
		story  string
	}{
		{c, ada, []string{"wood", "stone", "water"}, "wood Known; stone Known; water Known; "},
		{c, ada, []string{"berries", "stone", "water"}, "berries Reused; stone Known; water Known; wood guid_reused; "},
		{c, ada, []string{"berries", "stone"}, "berries Known; stone Known; water absent; "},
		{c, ada, []string{"berries", "", "", "stone"}, "berries Known; stone Unmapped; stone moved; "},
		{c, bea, []string{"stone"}, "stone Unmapped; berries character_rebound; stone character_rebound; "},
		{newCharacter(), bea, []string{"wood"}, "wood Unmapped; stone character_rebound; "},
	} {
		ids, story := observe(step.of, step.player, step.names...)
		if story != step.story {
			t.Errorf("%v gave %q, want %q", step.names, story, step.story)
		}
		if step.of == c && ids["stone"] != first["stone"] || ids["berries"] == first["wood"] {
			t.Errorf("%v have the ids %v, after %v", step.names, ids, first)
		}
	}
	if must(s.BindingOf(realm, ada)) != nil || must(s.Binding(realm, c.ID)) != nil ||
		must(s.BindingOf(realm, bea)).Character == c.ID {
		t.Error("an old binding is left")
	}
}

func TestAForeignOrNewerStoreIsLeftUntouched(t *testing.T) {
	for format, want := range map[string]error{"throng portable 3\n": storage.ErrNewer,
		"throng world 1\n": storage.ErrForeign} {
		disk := vfs.NewMem()
		must(must(disk.Create("FORMAT", vfs.WriteCategoryUnspecified)).Write([]byte(format)))
		before := disk.String()
		if _, err := store.Open("/", store.Options{FS: disk}); !errors.Is(err, want) || disk.String() != before {
			t.Errorf("%q gave %v, and left\n%v", format, err, disk)
		}
	}
}

func TestOpeningWaitsForAnotherToClose(t *testing.T) {
	disk := vfs.NewMem()
	first := open(t, disk)
	if _, err := store.Open("/store", store.Options{FS: disk}); !errors.Is(err, storage.ErrLocked) {
		t.Fatalf("with no patience it gave %v", err)
	}
	time.AfterFunc(30*time.Millisecond, func() { _ = first.Close() })
	must(0, must(store.Open("/store", store.Options{FS: disk, Patience: time.Minute})).Close())
}
