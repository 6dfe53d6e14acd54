package action_test

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestAYesTakesOverOnlyWhatWasOffered(t *testing.T) {
	for words, change := range map[string]func(crate components.EntityID) wire.Action{
		"has had items taken out": func(crate components.EntityID) wire.Action {
			return &wire.TransferItems{From: crate, Items: wire.Items{"plank": 1}}
		},
		"has been renamed": func(crate components.EntityID) wire.Action {
			return &wire.RenameEntity{Entity: crate, Name: "Rude"}
		},
		"has been moved": func(crate components.EntityID) wire.Action {
			return &wire.PlaceEntity{Entity: crate, At: testworld.At(midX+9, midZ)}
		},
	} {
		r := testworld.New(t)
		ada, bob := r.Join("ada"), r.Join("bob")
		crate := ada.Build(shipped.Crate, midX, midZ)
		ada.Stand(midX+2, midZ)
		offer := &wire.TransferOwnership{Entity: crate, To: "bob"}
		id := ada.Must(offer).PromptID
		if holds := bob.Question().Holds; len(holds) != 1 || holds["plank"] != 10 {
			t.Errorf("the offer says that it holds %v", holds)
		}
		ada.Must(change(crate))
		r.Restart()
		bob.Inspect(crate)
		bob.Refused(&wire.AnswerPrompt{PromptID: id, Option: 1}, wire.Conflict, words)
		bob.Must(&wire.AnswerPrompt{PromptID: ada.Must(offer).PromptID, Option: 1})
	}
}
