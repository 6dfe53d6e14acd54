package cluster

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// scanPatience is how long reading every character's entry may take.
const scanPatience = 2 * time.Minute

// Reclaim declares a realm gone, for ever, and lands here each character that it held, as last committed. Running it
// again, here or at another realm, takes those that were left.
func (k *Link) Reclaim(ctx context.Context, typed string) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(k.ctx, cancel)()
	r, err := k.reached()
	if err != nil {
		return "", err
	}
	name, far, err := k.find(ctx, r, typed)
	switch silence := time.Since(far.at); {
	case err != nil || far.Gone:
	case k.gone.Load():
		err = errGone
	case silence < k.goneAfter():
		err = wire.Refuse(wire.Conflict,
			"%s was heard %d s ago, which is within Cluster.GoneSeconds (%d). Stop it for good first.",
			far.Name, int(silence.Seconds()), k.settings.GoneSeconds)
	default:
		far.Gone = true
		_, err = swap(ctx, r, realmKeys+name, &far, far.sequence)
	}
	var found []portable.CharacterID
	if err == nil {
		scan, cancel := context.WithTimeout(ctx, scanPatience)
		defer cancel()
		err = r.each(scan, func(e entry) {
			if e.Snapshot != "" && (e.Realm == name || e.From == name) {
				found = append(found, e.id)
			}
		})
	}
	if err != nil {
		return "", told(err)
	}
	lines, taken := make([]string, len(found)), 0
	room, done := make(chan struct{}, MaxJourneys), make(chan bool, len(found))
	for i, id := range found {
		room <- struct{}{}
		go func() {
			defer func() { <-room }()
			var here bool
			lines[i], here = k.reclaim(ctx, r, id, name)
			done <- here
		}()
	}
	for range found {
		if <-done {
			taken++
		}
	}
	return strings.Join(append(lines,
		fmt.Sprintf("%s is gone. Of its %d characters, %d are now here.", far.Name, len(found), taken)), "\n"), nil
}

// reclaim takes one character, under a new revision, and says how that went.
func (k *Link) reclaim(ctx context.Context, r *registry, id portable.CharacterID, gone string) (line string,
	here bool) {
	ctx, cancel := context.WithTimeout(ctx, k.journeyTimeout())
	defer cancel()
	e, err := k.seize(ctx, r, id, gone)
	switch s := k.world.Stays.OfCharacter(id); {
	case err != nil:
		return fmt.Sprintf("%v: not settled, so run this again: %v", id, err), false
	case s != nil && s.State == world.Here:
		return fmt.Sprintf("%v: here, as %s", id, k.world.Accounts.ByID(s.Player).LoginName), true
	case e.Realm == gone:
		return fmt.Sprintf("%v: refused, so it waits for another realm to reclaim it: %s", id, e.Refusal), false
	}
	return fmt.Sprintf("%v: it had already reached %s", id, e.Realm), false
}

func (k *Link) seize(ctx context.Context, r *registry, id portable.CharacterID, gone string) (entry, error) {
	e, err := r.entry(ctx, id)
	if err == nil && e.From == gone && e.Realm != k.name { // nobody else is left to remind that realm
		if _, err = k.ask(ctx, e.Realm, e, action.Caller{}); err == nil {
			e, err = r.entry(ctx, id)
		}
	}
	if err == nil && e.Realm == gone {
		e = e.heldBy(k.name)
		e.Phase, e.From = arriving, gone
		e.Revision++
		e, err = r.commit(ctx, e)
	}
	if err != nil {
		return e, err
	}
	return k.settleAlone(ctx, id, e.sequence)
}
