package store

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable"
)

func (s Summary) String() string {
	return fmt.Sprintf("%v  revision %d  %.12s  %s", s.ID, s.Revision, s.ContentHash, s.Name)
}

func (r Revision) String() string {
	return fmt.Sprintf("%d  %.12s  %s  %s", r.Revision, r.ContentHash, r.At.Format(time.RFC3339), r.Source)
}

func (u Unpacked) String() string {
	if u.Saved == "" {
		return u.Summary.String()
	}
	return fmt.Sprintf("%v\nthe file cannot show that it descends from the store's revision %d, so it may lack what "+
		"that had\nto have that revision as a character of its own, unpack %s", u.Summary, u.Replaced, u.Saved)
}

func (e Entry) String() string {
	return fmt.Sprintf("%s  %v  revision %d  as %s: %s", e.State, e.Character, e.Revision, e.Login, e.Note)
}

// Summaries is a list of characters.
type Summaries []Summary

func (s Summaries) String() string { return Lines(s, "no characters") }

// History is a character's revisions, oldest first.
type History []Revision

func (h History) String() string { return Lines(h, "no revisions") }

// Lines words a list, one to a line.
func Lines[T fmt.Stringer](list []T, ifEmpty string) string {
	if len(list) == 0 {
		return ifEmpty
	}
	lines := make([]string, len(list))
	for i, each := range list {
		lines[i] = each.String()
	}
	return strings.Join(lines, "\n")
}

// Kept is what setting history_keep did.
type Kept struct {
	HistoryKeep int `json:"historyKeep"`
	Pruned      int `json:"pruned"`
}

func (k Kept) String() string {
	return fmt.Sprintf("keeping %d revisions of each character; %d pruned", k.HistoryKeep, k.Pruned)
}

// Shown is a character's canonical revision, whole, with its profile's collections.
type Shown struct {
	Summary
	Character   *portable.Character        `json:"character"`
	Collections map[string]ShownCollection `json:"collections"`
}

// ShownCollection is a collection with its ids spelt out.
type ShownCollection struct {
	Revision int                 `json:"revision"`
	Hash     portable.Hash       `json:"hash"`
	IDs      portable.Collection `json:"ids"`
}

// Show returns all that the store has of a character now.
func (s *Store) Show(id portable.CharacterID) (shown Shown, err error) {
	shown.Collections = map[string]ShownCollection{}
	err = s.transact(func(t *txn) {
		shown.Summary = t.summary(id)
		_, shown.Character = t.open(id, shown.Revision)
		stored, sets := t.collections(shown.Profile)
		for _, c := range stored {
			shown.Collections[c.Kind] = ShownCollection{c.Revision, c.Hash, sets[c.Kind]}
		}
	})
	return shown, err
}

func (s Shown) String() string {
	c, lines := s.Character, []string{s.Summary.String()}
	line := func(format string, figures ...any) { lines = append(lines, fmt.Sprintf(format, figures...)) }
	held := map[portable.PetID]string{}
	for _, item := range c.Items {
		held[item.Container] += fmt.Sprintf(", %d %s", item.Count, item.Name)
	}
	body := string(c.Looks)
	if i := slices.IndexFunc(c.Designs, func(d portable.Design) bool { return d.Key == c.Looks }); i >= 0 {
		body = components.Quote(c.Designs[i].Name)
	}
	line("ruleset %s", c.Ruleset)
	line("body %s: health %v%s", body, c.Health, held[portable.PetID{}])
	for _, pet := range c.Pets {
		line("pet %s: brain %s, %d files and folders, %d memories%s", components.Quote(pet.Name), pet.Brain, len(pet.Files),
			len(pet.Memory), held[pet.ID])
	}
	for _, d := range slices.SortedStableFunc(slices.Values(c.Designs), func(a, b portable.Design) int {
		return strings.Compare(a.Name, b.Name)
	}) {
		line("design %s%s", components.Quote(d.Name), map[bool]string{true: ", borrowed"}[d.Borrowed])
	}
	for _, namespace := range slices.Sorted(maps.Keys(c.Extensions)) {
		line("extension %s %s: %d bytes", namespace, c.Extensions[namespace].ModuleVersion,
			len(c.Extensions[namespace].Payload))
	}
	for _, kind := range slices.Sorted(maps.Keys(s.Collections)) {
		line("collection %s: %d ids, revision %d", kind, len(s.Collections[kind].IDs), s.Collections[kind].Revision)
	}
	return strings.Join(lines, "\n")
}
