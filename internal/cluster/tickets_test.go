package cluster

import (
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/components"
)

func TestATicketEndsWithUseTimeOrNewerOnes(t *testing.T) {
	var book tickets
	ada, now := bearer{components.PlayerID{1}, "phone"}, time.Now()
	var issued []string
	for range MaxTicketsPerPlayer + 1 {
		issued = append(issued, book.issue(ada, now))
	}
	for _, c := range []struct {
		ticket  string
		seconds time.Duration
		good    bool
	}{
		{"", 0, false}, {issued[0], 0, false}, {issued[1], TicketSeconds - 1, true}, {issued[1], 0, false},
		{issued[2], TicketSeconds, false},
	} {
		if player, good := book.spend(c.ticket, now.Add(c.seconds*time.Second)); good != c.good || good && player != ada {
			t.Errorf("%+v gave %v, %v", c, player, good)
		}
	}
	if book.issue(bearer{player: components.PlayerID{2}}, now.Add(time.Hour)); len(book.live) != 1 ||
		len(book.byPlayer) != 1 {
		t.Errorf("%d tickets of %d players are kept", len(book.live), len(book.byPlayer))
	}
}

func TestANewerProtocolIsRefusedBeforeItsShape(t *testing.T) {
	err := decode([]byte(`{"realm": [], "version": 2}`), RegistryProtocolVersion, new(entry))
	if err == nil || !strings.HasPrefix(err.Error(), "NewerVersion") {
		t.Errorf("got %v", err)
	}
}
