package design

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
)

var (
	author   = components.PlayerOwner(components.PlayerID{1})
	stranger = components.PlayerOwner(components.PlayerID{2})
)

// shelf is a catalogue, with the little of a world that saving needs.
type shelf struct {
	*Catalogue
	t          *testing.T
	built      map[components.BlueprintID]bool
	minted     uint16
	maxDesigns int
}

func newShelf(t *testing.T) *shelf {
	return &shelf{Catalogue: NewCatalogue(), t: t, built: map[components.BlueprintID]bool{}, maxDesigns: 500}
}

func (s *shelf) builtFrom(id components.BlueprintID) bool { return s.built[id] }

func (s *shelf) plan(who components.OwnerID, draft *Draft) (Plan, error) {
	s.minted++
	id := components.BlueprintID{byte(s.minted >> 8), byte(s.minted)}
	plan, err := s.PlanSave(draft, who, id, s.maxDesigns, s.builtFrom)
	if len(plan.Changed) > 0 && string(draft.Row(plan.Design)) != string(codec.Append(nil, plan.Design)) {
		s.t.Errorf("the row is %.300s", draft.Row(plan.Design))
	}
	return plan, err
}

func (s *shelf) save(who components.OwnerID, want components.DesignSaveOutcome, text string) *Design {
	s.t.Helper()
	plan, err := s.plan(who, admitTo(s.t, s.Catalogue, text))
	if err != nil || plan.Outcome != want {
		s.t.Fatalf("saving %.200s: %v, %v; want %v", text, plan.Outcome, err, want)
	}
	for _, d := range plan.Changed {
		s.Put(d)
	}
	return plan.Design
}

func (s *shelf) create(text string) *Design {
	s.t.Helper()
	return s.save(author, components.DesignCreated, text)
}

// post is a design that differs by its height, with any further fields.
func post(name string, height int, fields ...string) string {
	return fmt.Sprintf(`{%s}`, strings.Join(append(fields,
		fmt.Sprintf(`"name":%q,"parts":[{"scale":[1,%d,1]}]`, name, height)), ","))
}

func naming(d *Design) string { return fmt.Sprintf(`"designId":"%v"`, d.ID) }

func including(d *Design, n int) string { return `"includes":[` + numbered(n, "{"+naming(d)+"}") + `]` }

func asProblems(err error) Problems {
	problems, _ := errors.AsType[Problems](err)
	return problems
}

func TestUnchanged(t *testing.T) {
	s := newShelf(t)
	own := s.create(post("Post", 1))
	s.Put(admit(t, post("Shipped", 2)).as(ShippedID(1), components.OwnerID{}))
	if got := s.save(author, components.DesignUnchanged, post("Pole", 1)); got != own {
		t.Errorf("under another name it is %q", got.Name)
	}
	if got := s.save(author, components.DesignUnchanged, post("Post", 2)); got.ID != ShippedID(1) {
		t.Errorf("a copy of a shipped design is %v", got.ID)
	}
	s.save(stranger, components.DesignCreated, post("Post", 1))
}

func TestReplacedKeepsTheID(t *testing.T) {
	s := newShelf(t)
	first := s.create(post("Post", 1))
	byName := s.save(author, components.DesignReplaced, post("Post", 2))
	byID := s.save(author, components.DesignReplaced, post("Pole", 3, naming(first)))
	if held, _ := s.Get(first.ID); byName.ID != first.ID || held != byID || held.Name != "Pole" || s.Count(author) != 1 {
		t.Errorf("the catalogue holds %q, and %d designs", held.Name, s.Count(author))
	}
}

func TestRevisedLeavesWhatStands(t *testing.T) {
	for name, use := range map[string]func(*shelf, *Design){
		"built":    func(s *shelf, d *Design) { s.built[d.ID] = true },
		"included": func(s *shelf, d *Design) { s.save(stranger, components.DesignCreated, post("Row", 9, including(d, 2))) },
	} {
		s := newShelf(t)
		first := s.create(post("Post", 1))
		use(s, first)
		second := s.save(author, components.DesignRevised, post("Post", 2))
		if old, _ := s.Get(first.ID); second.ID == first.ID || !old.Superseded || old.Digest() != first.Digest() {
			t.Errorf("%s: the old design is now %+v", name, old)
		}
		if third := s.save(author, components.DesignReplaced, post("Post", 3)); third.ID != second.ID {
			t.Errorf("%s: the name did not pass to the revision", name)
		}
	}
}

func TestForkedLeavesTheOriginal(t *testing.T) {
	s := newShelf(t)
	first := s.create(post("Post", 1))
	fork := s.save(stranger, components.DesignForked, post("Post", 2, naming(first)))
	if held, _ := s.Get(first.ID); held != first || fork.ID == first.ID || fork.Author != stranger {
		t.Errorf("the fork is %v by %v", fork.ID, fork.Author)
	}
}

func TestRefusedSaves(t *testing.T) {
	s := newShelf(t)
	s.maxDesigns = 2
	first, second := s.create(post("Post", 1)), s.create(post("Pole", 2))
	if _, err := s.plan(author, admitTo(t, s.Catalogue, post("Mast", 3))); !errors.Is(err, ErrLimit) ||
		!strings.Contains(err.Error(), "MaxDesignsPerPlayer (2)") {
		t.Errorf("a third design: %v", err)
	}
	s.save(author, components.DesignReplaced, post("Post", 3))
	if _, err := s.plan(components.OwnerID{}, admitTo(t, s.Catalogue, post("Mast", 4))); !errors.Is(err, ErrForbidden) {
		t.Errorf("an anonymous save: %v", err)
	}
	_, err := s.plan(author, admitTo(t, s.Catalogue, post("Post", 4, including(first, 1))))
	wantOnly(t, asProblems(err), "which is a cycle")

	late := admitTo(t, s.Catalogue, post("Row", 5, including(second, 1)))
	s.Delete(second.ID)
	_, err = s.plan(author, late)
	wantOnly(t, asProblems(err), "there is no design with the id")
}

func TestDeleting(t *testing.T) {
	s := newShelf(t)
	s.Put(admit(t, post("Shipped", 9)).as(ShippedID(1), components.OwnerID{}))
	part := s.create(post("Post", 1))
	whole := s.create(post("Row", 2, including(part, 3)))
	want := func(id components.BlueprintID, who components.OwnerID, kind error) {
		t.Helper()
		if err := s.CheckDelete(id, who, s.builtFrom); !errors.Is(err, kind) {
			t.Errorf("got %v, want %v", err, kind)
		}
	}
	want(ShippedID(1), components.OwnerID{}, ErrForbidden)
	want(whole.ID, stranger, ErrForbidden)
	want(part.ID, author, ErrInUse)
	want(whole.ID, author, nil)
	s.Delete(whole.ID)
	want(whole.ID, author, ErrNotFound)
	want(part.ID, author, nil)
	s.built[part.ID] = true
	want(part.ID, author, ErrInUse)
}

func TestListing(t *testing.T) {
	s := newShelf(t)
	first := s.create(post("Lamp post", 1))
	s.create(post("Fence", 2, `"entityType":"post"`))
	s.create(post("Mast", 3))
	s.Put(admit(t, post("Signpost", 9)).as(ShippedID(1), components.OwnerID{}))
	names := func(page []*Design) string { return series(len(page), func(i int) string { return page[i].Name }) }

	page, next := s.List(" POST ", components.BlueprintID{}, 2)
	if names(page) != "Signpost,Lamp post" || next != first.ID {
		t.Fatalf("the first page is %s, then %v", names(page), next)
	}
	s.Delete(next)
	if page, next = s.List("post", next, 1); names(page) != "Fence" || !next.IsZero() {
		t.Errorf("the last page is %s, then %v", names(page), next)
	}
}
