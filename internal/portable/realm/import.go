package realm

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/store"
	"github.com/throng/throng/internal/world"
)

// Imported is what an import did, or would do.
type Imported struct {
	store.Summary
	Login string `json:"login"`
	// Unchanged says that the realm had already taken this revision.
	Unchanged bool       `json:"unchanged"`
	DryRun    bool       `json:"dryRun"`
	Items     int        `json:"items"`
	Pets      int        `json:"pets"`
	Designs   int        `json:"designs"`
	Renamed   []Renaming `json:"renamed"`
	// Diverged says that the realm's copy was no ancestor of this revision: it was newer, or of another history.
	Diverged bool `json:"diverged,omitzero"`
	// Left is the other account in the realm that the character is taken from, if any.
	Left string `json:"left,omitzero"`
	// Saved is the files that hold what was replaced.
	Saved []string `json:"saved"`
	// LocalCoins is the character's coins that name no realm, and so become this one's.
	LocalCoins []string `json:"localCoins,omitempty"`
}

// importing is an import that has passed every check.
type importing struct {
	Imported
	plan     *Plan
	change   func()
	replaced map[string]*portable.File // by login
}

// Import copies a character's canonical revision into an account.
func (f *Folder) Import(id portable.CharacterID, login string, dryRun bool) (Imported, error) {
	in := new(importing)
	// Opening a realm for writing changes Pebble's files, so all is first checked without.
	err := f.visit(true, func(v *visit) error { return v.prepare(in, id, login) })
	if in.DryRun = dryRun; err != nil || dryRun || in.Unchanged {
		return in.Imported, err
	}
	err = f.visit(false, func(v *visit) error {
		if err := v.prepare(in, id, login); err != nil || in.Unchanged {
			return err
		}
		return v.carryOut(in)
	})
	return in.Imported, err
}

// whereabouts returns the binding of the account that is a character, or nil if the realm has none.
func (v *visit) whereabouts(id portable.CharacterID) (*store.Binding, error) {
	b, err := v.store.Binding(v.Planet, id)
	if marker := v.PassageOf(id); marker != nil {
		b = &store.Binding{Player: marker.Player}
	}
	if err != nil || b == nil || v.Accounts.ByID(b.Player) == nil {
		return nil, err
	}
	if b, err = v.lineage(b.Player); b != nil && b.Character != id {
		b = nil
	}
	return b, err
}

func (v *visit) prepare(in *importing, id portable.CharacterID, login string) error {
	held, c, err := v.store.Load(id)
	if err != nil {
		return err
	}
	player, err := v.player(login)
	if err != nil {
		return err
	}
	*in = importing{replaced: map[string]*portable.File{}, Imported: Imported{
		Summary: held, Login: v.login(player), Items: len(c.Items), Pets: len(c.Pets), Designs: len(c.Designs),
	}}
	was, err := v.whereabouts(id)
	if err != nil {
		return err
	}
	if was != nil && was.Revision == held.Revision && v.doubt(was.Player) == nil && v.doubt(player) == nil {
		if in.Unchanged = was.Player == player; !in.Unchanged {
			return portable.RealmRefused.Because("it already has revision %d of this character, as %s", held.Revision,
				v.login(was.Player))
		}
		return nil
	}
	in.Diverged = was != nil && (was.Revision == 0 || was.Revision > held.Revision)
	occupant, err := v.lineage(player)
	if err != nil {
		return err
	}
	incoming := Incoming{
		Character: c, Revision: held.Revision, ContentHash: held.ContentHash, Replace: occupant != nil, Newcomer: true,
	}
	if incoming.Collections, err = v.store.Collections(held.Profile); err != nil {
		return err
	}
	if was != nil && was.Player == player {
		incoming.Agents, incoming.Newcomer = was.Pets, false
	}
	there, err := v.setAside(in, player, incoming.Replace)
	if err != nil {
		return err
	}
	if in.plan, err = PlanArrival(v.World, there, incoming); err != nil {
		return err
	}
	steps := []action.Action{in.plan.Action}
	if was != nil && was.Player != player {
		if _, err := v.setAside(in, was.Player, true); err != nil {
			return err
		}
		in.Left = v.login(was.Player)
		steps = append(steps, action.RemoveCharacter(was.Player, new(action.Character), nil))
	}
	in.Renamed, in.LocalCoins = in.plan.Renamed, localCoins(c)
	in.change, err = v.check(steps...)
	return err
}

func localCoins(c *portable.Character) (names []string) {
	for _, item := range c.Items {
		if goods.IsLocalCoin(item.Name) {
			names = append(names, item.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// setAside captures an account, and packs it as a character of its own if the import would take anything from it.
func (v *visit) setAside(in *importing, player components.PlayerID, whole bool) (*action.Character, error) {
	there, err := v.capture(player)
	if err != nil || !whole && len(there.Stacks) == 0 && there.Looks == shipped.Settler {
		return there, err
	}
	c, err := Compose(v.World, there, nil, Links{})
	if err == nil {
		in.replaced[v.login(player)], err = store.AsNew(c.Character, c.Collections)
	}
	if err != nil {
		return nil, fmt.Errorf("%w, so what %s has cannot be saved", err, v.login(player))
	}
	return there, nil
}

// carryOut journals an import, makes it in one batch that holds its marker, and reads it back before recording it.
func (v *visit) carryOut(in *importing) error {
	plan := in.plan
	e := &store.Entry{
		Binding: store.Binding{
			Character: in.ID, Realm: v.Planet, Player: plan.Player, Revision: in.Revision, Nonce: plan.Passage.Nonce,
			Pets: plan.Links.Pets,
		},
		Items: plan.Links.Items, ContentHash: in.ContentHash, Login: in.Login, Before: v.nonce(plan.Player),
	}
	if err := v.store.Prepare(e); err != nil {
		return err
	}
	for login, f := range in.replaced {
		path, err := v.store.Save(e, login, f)
		if err != nil {
			return errors.Join(err, v.store.Settle(e, store.Aborted, "what it would replace could not be saved"))
		}
		in.Saved = append(in.Saved, path)
	}
	slices.Sort(in.Saved)
	in.change()
	v.Commit()
	v.Close()
	err := v.rows.Wait()
	if err == nil {
		v.World, err = world.Open(v.rows, v.options)
	}
	if err != nil {
		return fmt.Errorf("%w; the next command on this realm will find out whether it took the import", err)
	}
	if err := v.verify(plan); err != nil {
		return errors.Join(portable.NeedsAttention.Because("%v", err), v.store.Settle(e, store.NeedsAttention, err.Error()))
	}
	return v.store.Settle(e, store.Committed, "")
}

// verify holds what the realm's rows say to what was planned.
func (v *visit) verify(plan *Plan) error {
	got, err := v.capture(plan.Player)
	if err != nil {
		return err
	}
	differs := func(what string) error { return fmt.Errorf("the realm's copy of %s is not what was written", what) }
	switch {
	case !same(got.Passage, plan.Passage):
		return differs("the marker")
	case got.Looks != plan.Looks || !same(got.Figure, plan.Figure):
		return differs("the body")
	case plan.Replace && len(got.Pets) != len(plan.Pets):
		return differs("the list of agents")
	}
	for _, pet := range plan.Pets {
		if i := slices.IndexFunc(got.Pets, func(p action.Pet) bool { return p.ID == pet.ID }); i < 0 ||
			!samePet(&got.Pets[i], &pet) {
			return differs("the agent " + components.Quote(pet.Name))
		}
	}
	for _, d := range plan.Own {
		if !same(got.Designs[d.ID], d) {
			return differs("the design " + components.Quote(d.Name))
		}
	}
	return nil
}

func same[T any](a, b T) bool { return bytes.Equal(codec.Append(nil, a), codec.Append(nil, b)) }

func samePet(a, b *action.Pet) bool {
	return same(a.Figure, b.Figure) && same(composePet(portable.PetID{}, a), composePet(portable.PetID{}, b))
}
