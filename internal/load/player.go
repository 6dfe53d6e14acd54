package load

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/frames"
)

// A player sets off for a new place each turn, and says a line to all once in turnsPerLine.
const (
	turnEvery    = 2 * time.Second
	turnsPerLine = 30
)

type player struct {
	conn    *client.Conn
	results *tally
}

func newPlayer(plan Plan, loginName string, results *tally) (*player, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := client.Dial(ctx, plan.URL, nil)
	if err != nil {
		return nil, err
	}
	conn.Encoding = plan.Encoding
	_ = conn.SetDeadline(time.Now().Add(patience))
	if _, err := conn.Hello(loginName, ""); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return &player{conn, results}, conn.SetDeadline(time.Time{})
}

// play sends each request at its due moment, which travels as its id. Latency is counted from that moment, so that
// a server that holds a player up cannot hide it. A ping then marks the end, since its pong follows every answer.
func (p *player) play(ctx context.Context, due time.Time, sideMeters float64) {
	for turn := rand.IntN(turnsPerLine); ; turn, due = turn+1, due.Add(turnEvery) {
		select {
		case <-ctx.Done():
			_ = p.conn.SetDeadline(time.Now().Add(patience))
			_ = p.conn.Send(&wire.Ping{}) // the reader reports a connection that has ended
			return
		case <-time.After(time.Until(due)):
		}
		target := &wire.Place{X: (rand.Float64() - 0.5) * sideMeters, Z: (rand.Float64() - 0.5) * sideMeters}
		id := strconv.FormatInt(due.UnixMicro(), 10)
		if _ = p.conn.Send(&wire.ActionRequest{RequestID: id,
			Action: &wire.MoveEntity{Target: target}}); turn%turnsPerLine == 0 {
			_ = p.conn.Send(&wire.ActionRequest{
				RequestID: id, Action: &wire.Say{Text: "Is everybody else here for the market too?"},
			})
		}
	}
}

func (p *player) read(decodesAll bool) {
	defer p.conn.Close()
	var view client.View
	for {
		message, err := p.next(decodesAll)
		if err == nil && decodesAll {
			err = view.Apply(message)
		}
		if err != nil {
			p.results.drop(err)
			return
		}
		switch m := message.(type) {
		case *wire.Result:
			dueAt, _ := strconv.ParseInt(m.RequestID, 10, 64) // it is our own
			p.results.answered(time.Since(time.UnixMicro(dueAt)), m.Refusal())
		case *wire.Error:
			p.results.fail(errors.New(m.Message))
		case *wire.Pong:
			return
		}
	}
}

func (p *player) next(decodesAll bool) (wire.Message, error) {
	if decodesAll {
		return p.conn.Receive()
	}
	for {
		message, err := p.conn.Next()
		if err != nil {
			return nil, err
		}
		if isAnswer(message) {
			return wire.DecodeServer(message.Bytes)
		}
	}
}

// isAnswer relies on this server's habits: answers are never compressed, and start with their type.
func isAnswer(message frames.Message) bool {
	for _, start := range [...]string{`{"type":"action_result"`, `{"type":"error"`, `{"type":"pong"`} {
		if !message.Deflated && !message.Binary && bytes.HasPrefix(message.Bytes, []byte(start)) {
			return true
		}
	}
	return false
}
