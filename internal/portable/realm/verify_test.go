package realm

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestReadingBackFindsWhatDiffersFromThePlan(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	ada.Design("Box", 1, "")
	ada.Must(&wire.CreateAgent{Name: "Tin", Brain: "lua"})
	v := visit{World: ada.World}
	for words, change := range map[string]func(*Plan){
		"":                   func(*Plan) {},
		"the marker":         func(p *Plan) { p.Passage = &world.Passage{} },
		"the body":           func(p *Plan) { p.Health-- },
		"the list of agents": func(p *Plan) { p.Replace, p.Pets = true, nil },
		`the agent "Tin"`:    func(p *Plan) { delete(p.Pets[0].Files, world.BrainPath) },
		`the design "Crate"`: func(p *Plan) { p.Own[0] = p.Own[0].As(p.Own[0].ID, p.Own[0].Author, "Crate", false) },
	} {
		written, err := v.capture(ada.ID)
		if err != nil {
			t.Fatal(err)
		}
		plan := new(Plan)
		plan.Character = *written
		change(plan)
		if err := v.verify(plan); (err == nil) != (words == "") || err != nil && !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
