package mcp

import (
	"slices"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The bounds on what is kept for world_listen.
const (
	MaxInboxLines = 100
	MaxInboxes    = 4096
)

// inboxes is what has been said to the players who come by this transport. A public line is kept once, and an inbox
// takes it in when it is next touched, so that a line costs the tick the same however many listen.
type inboxes struct {
	mu       sync.Mutex
	byPlayer *recent[components.PlayerID, *inbox]
	public   inbox // whose missed counts all that are no longer kept
}

// inbox holds a *wire.Chat for each line, and a *wire.PromptClosed for each of its player's offers that has ended.
type inbox struct {
	unread []wire.Message
	missed int
	taken  int // how many public lines it has taken in, or came before it
}

func newInboxes(lifetime time.Duration) *inboxes {
	return &inboxes{byPlayer: newRecent(lifetime, MaxInboxes, func(components.PlayerID, *inbox) {})}
}

func (in *inbox) push(messages ...wire.Message) {
	in.unread = append(in.unread, messages...)
	over := max(0, len(in.unread)-MaxInboxLines)
	in.unread, in.missed = slices.Delete(in.unread, 0, over), in.missed+over
}

func (all *inboxes) publicLines() int { return all.public.missed + len(all.public.unread) }

// open starts a player's inbox, or keeps it from lapsing.
func (all *inboxes) open(player components.PlayerID, now time.Time) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if _, held := all.byPlayer.use(player, now); !held {
		all.byPlayer.add(player, &inbox{taken: all.publicLines()}, now)
	}
}

// holds reports whether a player has an inbox.
func (all *inboxes) holds(player components.PlayerID) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	_, held := all.byPlayer.peek(player)
	return held
}

// of returns a player's inbox as of now. One who has none gets an empty one, which is not kept.
func (all *inboxes) of(player components.PlayerID) *inbox {
	in, held := all.byPlayer.peek(player)
	if !held {
		return new(inbox)
	}
	in.missed += max(0, all.public.missed-in.taken)
	in.push(all.public.unread[max(0, in.taken-all.public.missed):]...)
	in.taken = all.publicLines()
	return in
}

// deliver runs on the world's goroutine.
func (all *inboxes) deliver(notice world.Notice) {
	hearers := notice.Players
	switch notice.Message.(type) {
	case *wire.Chat:
	case *wire.PromptClosed:
		hearers = hearers[1:] // the first is who was asked
	default:
		return
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	if notice.Players == nil {
		for player := range notice.Except {
			all.of(player).taken++ // past this line
		}
		all.public.push(notice.Message)
	}
	for _, player := range hearers {
		if _, held := all.byPlayer.peek(player); !held || notice.Except[player] {
			continue
		}
		// a speaker is also near
		if in := all.of(player); len(in.unread) == 0 || in.unread[len(in.unread)-1] != notice.Message {
			in.push(notice.Message)
		}
	}
}

// news counts what a player has not read, leaving out their own lines.
func (all *inboxes) news(player components.PlayerID) (count int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, message := range all.of(player).unread {
		if line, said := message.(*wire.Chat); !said || !spokenBy(line, player) {
			count++
		}
	}
	return count
}

func spokenBy(line *wire.Chat, player components.PlayerID) bool {
	return line.From == components.PlayerOwner(player) && line.Entity.IsZero()
}

// peek returns a copy of a player's inbox. The tick shares the lock, so an answer is worded outside it.
func (all *inboxes) peek(player components.PlayerID) inbox {
	all.mu.Lock()
	defer all.mu.Unlock()
	in := all.of(player)
	return inbox{unread: slices.Clone(in.unread), missed: in.missed}
}

// consume drops what has been told to a player: some messages, and that some were missed.
func (all *inboxes) consume(player components.PlayerID, told []wire.Message, missed int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	in := all.of(player)
	had := len(in.unread)
	in.unread = slices.DeleteFunc(in.unread, func(message wire.Message) bool { return slices.Contains(told, message) })
	droppedSince := len(told) - (had - len(in.unread))
	in.missed = max(0, in.missed-missed-droppedSince)
}
