package linked

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/wire"
)

// Session is a player on a socket.
type Session struct {
	*client.Conn
	*wire.Player
}

// Enter says hello, by a name and a token or else by a ticket.
func Enter(url, loginName, token, ticket string) (*Session, error) {
	conn, err := client.Dial(context.Background(), url, nil)
	if err != nil {
		return nil, err
	}
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	var bootstrap *wire.Bootstrap
	if ticket != "" {
		bootstrap, err = conn.Redeem(ticket)
	} else {
		bootstrap, err = conn.Hello(loginName, token)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &Session{conn, bootstrap.Player}, nil
}

// Next returns a session's next message of a type.
func Next[M wire.Message](s *Session) (m M, err error) {
	_ = s.SetDeadline(time.Now().Add(time.Minute))
	for is := false; !is && err == nil; {
		var message wire.Message
		message, err = s.Receive()
		m, is = message.(M)
	}
	return m, err
}

// Try asks for an action. A refusal is its error.
func (s *Session) Try(asked wire.Action) (*wire.Result, error) {
	_ = s.SetDeadline(time.Now().Add(time.Minute))
	if err := s.Send(&wire.ActionRequest{RequestID: "r", Action: asked}); err != nil {
		return nil, err
	}
	result, err := Next[*wire.Result](s)
	if err == nil && !result.Success {
		err = result.Refusal()
	}
	return result, err
}

// Must fails the test on a refusal.
func (s *Session) Must(t testing.TB, asked wire.Action) *wire.Result {
	t.Helper()
	result, err := s.Try(asked)
	must(t, err)
	return result
}

// Travel makes a whole journey, and closes the session if that leaves the realm.
func (s *Session) Travel(realm string) (*Session, error) {
	result, err := s.Try(&wire.Travel{Realm: realm})
	if err != nil {
		return nil, err
	}
	s.Close()
	return Enter(result.URL, "", "", result.Ticket)
}

// Traveller is a player with a design, an agent, and Goods of an item that is named after them.
type Traveller struct {
	Name, Token string
	Home        *Realm
	ID          components.PlayerID // at home
}

// Goods is how many items a Traveller has, of which their agent holds PetGoods.
const (
	Goods    = 9
	PetGoods = 2
)

// Born registers a Traveller, whose name must be in lower case.
func Born(t testing.TB, home *Realm, name string) (*Traveller, *Session) {
	t.Helper()
	s, err := Enter(home.Server().URL, name, "", "")
	must(t, err)
	t.Cleanup(func() { s.Close() })
	chest := s.Must(t, &wire.CreateBlueprint{Design: fmt.Appendf(nil,
		`{"Name":"Chest","Parts":[{}],"Components":{"inventory":{"Slots":2,"Stacks":[{"Slot":0,"Item":%q,"Count":%d}]}}}`, name, Goods)}).Design.ID
	built := s.Must(t, &wire.SpawnBlueprint{BlueprintID: chest, At: &wire.Place{X: 80 + float64(s.ID[3])}})
	s.Must(t, &wire.DemolishEntity{Entity: Entity(t, built).ID})
	pet := s.Must(t, &wire.CreateAgent{Name: "Rex", Script: "function think() end"}).Agent
	s.Must(t, &wire.TransferItems{To: pet.Body, Items: wire.Items{name: PetGoods}})
	return &Traveller{name, s.Token, home, s.ID}, s
}

// Entity reads the entity in a result.
func Entity(t testing.TB, result *wire.Result) components.Entity {
	t.Helper()
	doc, err := codec.DecodeEntity(result.Entity)
	must(t, err)
	return doc
}

// Find signs in at home, and follows the character to wherever it is.
func (p *Traveller) Find() (*Session, error) {
	home := p.Home.Server()
	if home == nil {
		return nil, errors.New("home is down")
	}
	s, err := Enter(home.URL, p.Name, p.Token, "")
	if refusal, ok := errors.AsType[*wire.Refusal](err); ok && refusal.Ticket != "" {
		return Enter(refusal.URL, "", "", refusal.Ticket)
	}
	return s, err
}
