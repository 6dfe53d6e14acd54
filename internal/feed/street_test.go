package feed_test

import (
	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// street is a small world in which two neighbours do all that a view could show, and a third player is anonymous.
type street struct {
	*testworld.Harness
	players []*testworld.Player
	things  []components.EntityID
}

func newStreet(t *rapid.T, setting string) *street {
	r := testworld.New(t, "World.ChunkSizeMeters=16", "World.RegionSizeChunks=2", "World.ViewRadiusChunks=1",
		"World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1", "Transport.ViewChunksPerSecond=40",
		"World.Speed=10", setting)
	players := []*testworld.Player{r.Join("ada"), r.Join("bob"), r.Anonymous()}
	for i, p := range players[:2] {
		p.Must(&wire.ClaimLand{Chunks: []components.Chunk{{X: 2, Z: int32(i - 1)}}})
	}
	things := []components.EntityID{
		players[0].Body, players[1].Body, players[0].Build(shipped.Crate, 40, -8), players[1].Build(shipped.Crate, 40, 8),
	}
	for i := range 8 {
		things = append(things, players[i%2].Build(shipped.Crate, 34+float64(i), float64(i%2*16-4)))
	}
	return &street{r, players, things}
}

func (*street) place(t *rapid.T) *wire.Place {
	far := rapid.OneOf(rapid.Float64Range(24, 72), rapid.SampledFrom([]float64{32, 40, 48, 150}))
	return testworld.At(far.Draw(t, "x"), far.Draw(t, "z")-48)
}

func (s *street) steps() map[string]func(*rapid.T) {
	someone := rapid.SampledFrom(s.players[:2])
	return map[string]func(*rapid.T){
		"walk": func(t *rapid.T) {
			someone.Draw(t, "who").Ask(&wire.MoveEntity{Target: s.place(t)}, func(wire.Result) {})
		},
		"build": func(t *rapid.T) {
			design := rapid.SampledFrom([]components.BlueprintID{shipped.Townsfolk, shipped.Hut, shipped.Crate}).Draw(t,
				"design")
			at, who := s.place(t), someone.Draw(t, "who")
			for range rapid.IntRange(1, 3).Draw(t, "count") {
				if result := who.Try(&wire.SpawnBlueprint{BlueprintID: design, At: at}); result.Success {
					s.things = append(s.things, s.EntityOf(result).ID)
				}
			}
		},
		"alter": func(t *rapid.T) {
			who, thing, at := someone.Draw(t, "who"), rapid.SampledFrom(s.things).Draw(t, "thing"), s.place(t)
			subject, other := wire.AccessSubject{Entity: thing}, someone.Draw(t, "other")
			if rapid.Bool().Draw(t, "land") {
				subject = wire.AccessSubject{At: at}
			}
			result := who.Try(rapid.SampledFrom([]wire.Action{
				&wire.DemolishEntity{Entity: thing}, &wire.PlaceEntity{Entity: thing, At: at},
				&wire.RenameEntity{Entity: thing, Name: "renamed"},
				&wire.TransferOwnership{Entity: thing, To: other.LoginName},
				&wire.TransferItems{From: thing, Items: wire.Items{"plank": 1}},
				&wire.GrantAccess{To: other.LoginName, Permissions: components.PermitInspect, AccessSubject: subject},
				&wire.RevokeAccess{To: other.LoginName, AccessSubject: subject},
				&wire.SetPublicAccess{
					Permissions: components.PermitUse | components.PermitBuild | components.PermitInspect, AccessSubject: subject,
				},
				&wire.SetPublicAccess{Permissions: components.PermitUse, AccessSubject: subject},
				&wire.ReleaseLand{At: at}, &wire.ReturnHome{At: at}, &wire.SetBody{BlueprintID: shipped.Townsfolk},
				&wire.ClaimLand{Chunks: []components.Chunk{s.World.Grid.ChunkAt(at.X, at.Z)}},
			}).Draw(t, "action"))
			if !result.PromptID.IsZero() {
				other.Must(&wire.AnswerPrompt{PromptID: result.PromptID, Option: 1})
			}
		},
		"command": func(t *rapid.T) {
			all, here, there := testworld.Within(48, 0, 40), s.place(t), s.place(t)
			someone.Draw(t, "who").Try(rapid.SampledFrom([]wire.Action{
				&wire.MoveGroup{Members: all, Target: here}, &wire.StopGroup{Members: all},
				&wire.SetRoutine{Members: all, Places: []wire.RoutinePlace{{Place: *here}, {Place: *there}}},
			}).Draw(t, "order"))
		},
		"wait": func(t *rapid.T) { s.Step(rapid.IntRange(1, 50).Draw(t, "passes")) },
	}
}
