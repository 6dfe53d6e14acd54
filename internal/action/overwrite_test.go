package action_test

import (
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

var noDesign components.BlueprintID

func replacing(save *wire.CreateBlueprint, versions ...string) *wire.CreateBlueprint {
	save.Replaces = append([]string{}, versions...)
	return save
}

func TestASaveDisplacesOnlyTheVersionsThatItLists(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	first := ada.Must(replacing(post(noDesign, "Post", 1)))
	id := first.Design.ID
	refused := func(save *wire.CreateBlueprint, version string) {
		t.Helper()
		got := ada.Refused(save, wire.Conflict, "Replaces").Displaced
		if len(got) != 1 || got[0].Name != "Post" || got[0].Version != version {
			t.Errorf("it would displace %+v, want version %s", got, version)
		}
	}
	refused(replacing(post(noDesign, "Post", 2)), first.Version)
	refused(replacing(post(id, "Pole", 2)), first.Version)
	if again := ada.Must(replacing(post(noDesign, "Post", 1))); again.Version != first.Version {
		t.Errorf("sent again, it is %+v", again.Design)
	}
	second := ada.Must(replacing(post(id, "Post", 2), first.Version))
	refused(replacing(post(id, "Post", 3), first.Version), second.Version)
	ada.Build(id, 100, 0)
	third := ada.Must(replacing(post(id, "Post", 3), ada.Must(&wire.GetBlueprint{BlueprintID: id}).Version))
	refused(replacing(post(id, "Post", 4), second.Version), third.Version)
	ada.Refused(replacing(post(id, "Post", 4), make([]string, 17)...), wire.OverLimit, "16")
}

func TestRenamingAndGoingBackAreChanges(t *testing.T) {
	r := testworld.New(t, "Limits.MaxDesignsPerPlayer=2")
	ada := r.Join("ada")
	first := ada.Must(post(noDesign, "Post", 1)).Design.ID
	ada.Build(first, 100, 0)
	if got := ada.Must(replacing(post(first, "Pole", 1))).Design; got.ID != first || got.Name != "Pole" {
		t.Errorf("renamed, it is %+v", got)
	}
	second := ada.Must(post(first, "Pole", 2)).Design.ID
	if got := ada.Must(post(second, "Pole", 1)).Design; got.ID != first || got.Outcome != components.DesignRevised {
		t.Errorf("edited back, it is %+v", got)
	}
	r.Restart()
	listed := r.Anonymous().Must(&wire.ListBlueprints{Search: "Pole"}).Designs
	if len(listed) != 2 {
		t.Fatalf("the catalogue has %+v", listed)
	}
	for _, d := range listed {
		if d.Superseded != (d.ID == second) || d.AuthorName != "ada" {
			t.Errorf("the catalogue has %+v", d)
		}
	}
}

func TestACopyKeepsItsName(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	ada.Must(post(noDesign, "Post", 1))
	twin := post(noDesign, "Pole", 1)
	twin.KeepName = true
	if got := ada.Must(twin).Design; got.Outcome != components.DesignCreated || got.Name != "Pole" {
		t.Errorf("the copy is %+v", got)
	}
	shipped := ada.Must(&wire.GetBlueprint{BlueprintID: design.ShippedID(4)}).Blueprint
	renamed := codec.Append(nil, shipped.As(shipped.ID, shipped.Author, "Mine", false))
	if got := ada.Must(&wire.CreateBlueprint{Design: renamed}).Design; got.Outcome != components.DesignForked {
		t.Errorf("a shipped design under a new name is %+v", got)
	}
}

func TestWhatCannotBeWornIsNotSaved(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	first := ada.Must(post(noDesign, "Post", 1))
	worn := post(first.Design.ID, "Post", 2)
	worn.Wear = true
	ada.Refused(worn, wire.Invalid, "character")
	if got := ada.Must(&wire.GetBlueprint{BlueprintID: first.Design.ID}); got.Version != first.Version {
		t.Errorf("the design is now %+v", got.Blueprint.Parts)
	}
}

func TestAFileIsWrittenOnlyOverTheVersionThatWasRead(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	box := &wire.CreateBlueprint{Design: []byte(`{"Name":"Box","Parts":[{}],"Components":{"computer":{}}}`)}
	machine := ada.Build(ada.Must(box).Design.ID, 100, 0)
	write := func(text, version string) wire.Action {
		return &wire.ProgramEntity{Entity: machine, Path: "/count", Source: text, IfVersion: &version}
	}
	read := &wire.ReadMachine{Entity: machine, Path: "/count"}
	one := ada.Must(write("1", "")).Version
	ada.Refused(write("2", ""), wire.Conflict, "has changed")
	two := ada.Must(write("2", ada.Must(read).Version)).Version
	ada.Must(write("2", one)) // as after a lost answer
	if !ada.Refused(write("3", one), wire.Conflict, "has changed").Stale {
		t.Error("the refusal is not marked as stale")
	}
	if got := ada.Must(read); *got.Source != "2" || got.Version != two {
		t.Errorf("the file is %q, version %s", *got.Source, got.Version)
	}
	ada.Must(&wire.DeleteFile{Entity: machine, Path: "/count"})
	ada.Refused(write("3", two), wire.Conflict, "has changed")
}
