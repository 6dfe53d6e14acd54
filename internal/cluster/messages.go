package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/world"
)

const realmSubjects = "throng.realm."

// request asks a realm to settle a character, and for a ticket if it then has it. It carries no authority: losing or
// repeating one changes nothing but when the realm reads the registry.
type request struct {
	Version   int                  `json:"version"`
	Character portable.CharacterID `json:"character"`
	Sequence  uint64               `json:"sequence"`
	// Device is who the ticket is for, and Keyring a revision that has it.
	Device  string `json:"device,omitzero"`
	Keyring int    `json:"keyring,omitzero"`
}

type response struct {
	Version int    `json:"version"`
	Ticket  string `json:"ticket,omitzero"`
	Error   string `json:"error,omitzero"`
}

// subscribe is called once the realm's name is known to be its own.
func (k *Link) subscribe() error {
	var made []*nats.Subscription
	for subject, handle := range map[string]nats.MsgHandler{
		realmSubjects + k.name: k.answer, chatSubject: k.hear, keyringSubject: k.hearKeyring,
	} {
		subscription, err := k.conn.Subscribe(subject, handle)
		if err != nil {
			for _, other := range made {
				err = errors.Join(err, other.Unsubscribe())
			}
			return err
		}
		made = append(made, subscription)
	}
	return nil
}

// ask has a realm settle a character. The ticket is for the bearer's device.
func (k *Link) ask(ctx context.Context, realm string, about entry, bearer action.Caller) (ticket string, err error) {
	ctx, cancel := context.WithTimeout(ctx, k.timeout)
	defer cancel()
	asked := request{
		Version: RegistryProtocolVersion, Character: about.id, Sequence: about.sequence, Device: bearer.Device,
	}
	if a := k.world.Accounts.ByID(bearer.Player); a != nil {
		asked.Keyring = a.Base().Revision
	}
	message, err := k.conn.RequestWithContext(ctx, realmSubjects+realm, codec.Append(nil, asked))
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
	ctx, cancel := context.WithTimeout(k.ctx, k.journeyTimeout())
	defer cancel()
	if k.gone.Load() {
		return "", errGone
	}
	_, err = k.settleAlone(ctx, asked.Character, asked.Sequence)
	if s := k.world.Stays.OfCharacter(asked.Character); err == nil && s != nil && s.State == world.Here {
		if k.world.Accounts.ByID(s.Player).Base().Revision < asked.Keyring {
			k.refresh(s.Player, asked.Keyring) // if it fails, redeeming the ticket tries again
		}
		ticket = k.tickets.issue(bearer{s.Player, asked.Device}, time.Now())
	}
	return ticket, err
}
