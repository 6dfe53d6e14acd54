package shipped

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/review"
)

func TestDesignsSurviveTheStore(t *testing.T) {
	for _, d := range Catalogue(components.CatalogueFull) {
		stored, err := json.Marshal(d)
		if err != nil {
			t.Fatal(err)
		}
		var loaded design.Design
		if err := json.Unmarshal(stored, &loaded, json.RejectUnknownMembers(true)); err != nil {
			t.Fatal(err)
		}
		if loaded.Digest() != d.Digest() || loaded.ID != d.ID || loaded.Model().Max != d.Model().Max {
			t.Errorf("%s changed on its way through %s", d.Name, stored)
		}
	}
}

func TestTheCatalogueIsNumberedForGood(t *testing.T) {
	names := func(which components.StartingCatalogue) string {
		var listed []string
		for _, d := range Catalogue(which) {
			number, _ := design.ShippedNumber(d.ID)
			listed = append(listed, fmt.Sprint(number, " ", d.Name))
		}
		return strings.Join(listed, ", ")
	}
	if got := names(components.CatalogueMinimal); got != "1 Settler, 3 Robot" {
		t.Errorf("the minimal catalogue is %s", got)
	}
	want := "1 Settler, 2 Townsfolk, 3 Robot, 4 Crate, 5 Hut, 6 House, 7 Road, 8 Bridge, 9 Lamp, 10 Sheep, " +
		"11 Solar Panel, 12 Windmill, 13 Door, 14 Shop, 15 Tram, 16 Lift, 17 Hamlet, 18 Tram, 19 Tower, 20 Shop"
	if got := names(components.CatalogueFull); got != want {
		t.Errorf("the full catalogue is %s", got)
	}
}

func TestEachIsWhatAnAuthorCouldSaveAndHasNoFinding(t *testing.T) {
	settings, catalogue := config.Default(), design.NewCatalogue()
	for _, d := range Catalogue(components.CatalogueFull) {
		sent, err := json.Marshal(d)
		if err != nil {
			t.Fatal(err)
		}
		if draft, problems := design.Admit(sent, design.Socket, design.LimitsOf(&settings), catalogue); problems != nil {
			t.Errorf("%s: %v", d.Name, problems)
		} else if draft.Design().Digest() != d.Digest() {
			t.Errorf("%s is another design when it is sent back", d.Name)
		}
		if findings := review.Of(d); len(findings) > 0 {
			t.Errorf("%s: %v", d.Name, findings)
		}
		catalogue.Put(d)
	}
}

func TestPeopleCanBeWorn(t *testing.T) {
	for _, d := range []*design.Design{settler(), townsfolk()} {
		if err := design.CheckBody(d); err != nil {
			t.Errorf("%s: %v", d.Name, err)
		}
	}
}
