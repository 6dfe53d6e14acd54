package cli

import (
	"fmt"
	"sync"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/wire"
)

// builder remembers what a server has acknowledged to one player.
type builder struct {
	name, token string
	built       []components.EntityID
}

func nextResult(conn *client.Conn) (*wire.Result, error) {
	for {
		message, err := conn.Receive()
		if result, ok := message.(*wire.Result); ok || err != nil {
			return result, err
		}
	}
}

// play checks all that was acknowledged before. If it is to say when more has been, it then keeps many builds in
// flight until the server dies.
func (b *builder) play(t *testing.T, url string, row int, acknowledged func()) error {
	conn, err := client.Dial(t.Context(), url, nil)
	if err != nil {
		return err
	}
	defer conn.Close()
	bootstrap, err := conn.Hello(b.name, b.token)
	if err != nil {
		return err
	}
	if b.token == "" {
		b.token = bootstrap.Player.Token
	}
	const window = 16
	owed, sent := len(b.built), 0
	send := func() {
		var asked wire.Action = &wire.SpawnBlueprint{
			BlueprintID: shipped.Crate, At: &wire.Place{X: float64(sent*7 - 600), Z: float64(row * 300)},
		}
		if sent < owed {
			asked = &wire.InspectEntity{Entity: b.built[sent]}
		}
		sent++
		_ = conn.Send(&wire.ActionRequest{Action: asked}) // a dead server shows in the reading
	}
	for range window {
		send()
	}
	for answered := 0; ; answered++ {
		result, err := nextResult(conn)
		switch {
		case err != nil && answered <= owed:
			return fmt.Errorf("the server went before all had been checked: %w", err)
		case err != nil:
			return nil
		case !result.Success:
			return fmt.Errorf("%s's request %d, with %d to check: %s", b.name, answered, owed, result.Error)
		case acknowledged == nil && answered == owed-1:
			return nil
		case answered >= owed:
			doc, err := codec.DecodeEntity(result.Entity)
			if err != nil {
				return err
			}
			if b.built = append(b.built, doc.ID); answered == owed+3*window {
				acknowledged()
			}
		}
		send()
	}
}

func TestEveryAcknowledgedActionOutlivesKillUnderLoad(t *testing.T) {
	dir, builders := t.TempDir(), make([]builder, 6)
	const kills = 4
	for round := range kills + 1 { // the last only checks
		server, err := startServer(dir, "--set", "World.Terrain=Flat", "--set", "World.ViewRadiusChunks=1", "--set",
			"Transport.ActionBurst=100000", "--set", "Transport.BusySharePercent=100")
		if err != nil {
			t.Fatal(err)
		}
		var busy, playing sync.WaitGroup
		for i := range builders {
			builders[i].name = fmt.Sprint("builder", i)
			busy.Add(1)
			playing.Go(func() {
				underWay := sync.OnceFunc(busy.Done)
				defer underWay()
				acknowledged := underWay
				if round == kills {
					acknowledged = nil
				}
				if err := builders[i].play(t, server.url, i+1, acknowledged); err != nil {
					t.Error(err)
				}
			})
		}
		busy.Wait()
		server.kill()
		playing.Wait()
	}
}
