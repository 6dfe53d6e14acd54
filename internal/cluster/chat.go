package cluster

import (
	"github.com/nats-io/nats.go"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/wire"
)

const (
	chatSubject = "throng.chat"
	// maxWaitingLines bounds the lines that wait for NATS. Beyond it they are heard only where they were said.
	maxWaitingLines = 1024
)

// relayed is a line for all realms.
type relayed struct {
	Version   int                  `json:"version"`
	Line      wire.Chat            `json:"line"`
	Character portable.CharacterID `json:"character,omitzero"`
}

// relay is called on the tick.
func (k *Link) relay(line wire.Chat, speaker portable.CharacterID) (taken bool) {
	line.Realm = k.settings.Realm
	select {
	case k.lines <- relayed{RelayProtocolVersion, line, speaker}:
		return true
	default:
		return false
	}
}

// sendLines sends all that wait at once, and tells their speakers if NATS did not confirm them.
func (k *Link) sendLines() {
	for {
		select {
		case <-k.ctx.Done():
			return
		case first := <-k.lines:
			lines := []relayed{first}
			for range len(k.lines) {
				lines = append(lines, <-k.lines)
			}
			if k.publish(lines) == nil {
				continue
			}
			for _, lost := range lines {
				k.loop.Do(crier, action.Unrelayed(lost.Line), func(wire.Result) {})
			}
		}
	}
}

func (k *Link) publish(lines []relayed) error {
	if _, away := k.reached(); away != nil {
		return away
	} else if k.gone.Load() {
		return errGone
	}
	for _, line := range lines {
		if err := k.conn.Publish(chatSubject, codec.Append(nil, line)); err != nil {
			return err
		}
	}
	return k.conn.FlushTimeout(k.timeout)
}

func (k *Link) hear(message *nats.Msg) {
	var got relayed
	if decode(message.Data, RelayProtocolVersion, &got) == nil && config.IsRealm(got.Line.Realm) {
		got.Line.Scope, got.Line.Text = components.ChatPublic, components.CleanLine(got.Line.Text)
		k.loop.Do(crier, action.Echo(got.Line, got.Character), func(wire.Result) {})
	}
}
