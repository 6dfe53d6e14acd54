package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	realmSubjects = "throng.realm."
	chatSubject   = "throng.chat"
	// maxWaitingLines bounds the lines that wait for NATS. Beyond it they are heard only where they were said.
	maxWaitingLines = 1024
)

// request asks a realm to settle a character, and for a ticket if it then has it. It carries no authority: losing or
// repeating one changes nothing but when the realm reads the registry.
type request struct {
	Version   int                  `json:"version"`
	Character portable.CharacterID `json:"character"`
	Sequence  uint64               `json:"sequence"`
}

type response struct {
	Version int    `json:"version"`
	Ticket  string `json:"ticket,omitzero"`
	Error   string `json:"error,omitzero"`
}

// relayed is a line for all realms.
type relayed struct {
	Version   int                  `json:"version"`
	Line      wire.Chat            `json:"line"`
	Character portable.CharacterID `json:"character,omitzero"`
}

// subscribe is called once the realm's name is known to be its own.
func (k *Link) subscribe() error {
	requests, err := k.conn.Subscribe(realmSubjects+k.name, k.answer)
	if err != nil {
		return err
	}
	if _, err = k.conn.Subscribe(chatSubject, k.hear); err != nil {
		return errors.Join(err, requests.Unsubscribe())
	}
	return nil
}

func (k *Link) ask(ctx context.Context, realm string, about entry) (ticket string, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	message, err := k.conn.RequestWithContext(ctx, realmSubjects+realm, codec.Append(nil, request{RegistryProtocolVersion, about.id, about.sequence}))
	var got response
	if err == nil {
		err = decode(message.Data, RegistryProtocolVersion, &got)
	}
	if err == nil && got.Error != "" {
		err = errors.New(got.Error)
	}
	return got.Ticket, err
}

func (k *Link) answer(message *nats.Msg) {
	respond := func(ticket string, err error) {
		told := response{Version: RegistryProtocolVersion, Ticket: ticket}
		if err != nil {
			told.Error = err.Error()
		}
		_ = message.Respond(codec.Append(nil, told)) // the asker tries again
	}
	var asked request
	err := decode(message.Data, RegistryProtocolVersion, &asked)
	if err == nil {
		err = k.spawnAmong(k.arriving, func() { respond(k.admit(asked)) })
	}
	if err != nil {
		respond("", err)
	}
}

func (k *Link) admit(asked request) (ticket string, err error) {
	ctx, cancel := context.WithTimeout(k.ctx, journeyPatience)
	defer cancel()
	if k.gone.Load() {
		return "", errGone
	}
	_, err = k.settleAlone(ctx, asked.Character, asked.Sequence)
	if s := k.world.StayOf(asked.Character); err == nil && s != nil && s.State == world.Here {
		ticket = k.tickets.issue(s.Player, time.Now())
	}
	return ticket, err
}

// relay is called on the tick.
func (k *Link) relay(line wire.Chat, speaker portable.CharacterID) {
	line.Realm = k.settings.Realm
	select {
	case k.lines <- relayed{RelayProtocolVersion, line, speaker}:
	default:
	}
}

func (k *Link) sendLines() {
	for {
		select {
		case <-k.ctx.Done():
			return
		case line := <-k.lines:
			if _, away := k.reached(); away == nil && !k.gone.Load() {
				_ = k.conn.Publish(chatSubject, codec.Append(nil, line)) // chat is not stored, here or anywhere
			}
		}
	}
}

func (k *Link) hear(message *nats.Msg) {
	var got relayed
	if decode(message.Data, RelayProtocolVersion, &got) == nil && config.IsRealm(got.Line.Realm) {
		got.Line.Scope, got.Line.Text = components.ChatPublic, components.CleanLine(got.Line.Text)
		k.loop.Do(crier, action.Echo(got.Line, got.Character), func(wire.Result) {})
	}
}
