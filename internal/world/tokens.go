package world

import (
	"errors"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
)

// The shares of Models.TokensPerPlayerPerDay past which no further thought of a kind begins, in percent. They keep the
// rest for the player's own word.
const (
	VisitorPercent    = 20 // for what one visitor has caused
	UnpromptedPercent = 33 // for what no person caused
	OthersPercent     = 80 // for anything but the player's word, of all that has been spent
)

const secondsPerDay = 24 * 60 * 60

// Why there are no tokens for a thought. A blocked agent asks every second, so these are made once.
var (
	errWorldTokens = errors.New("The world is at Models.TokensPerDay. It thinks again after midnight, UTC.")
	errOwnTokens   = errors.New("Your agents are at Models.TokensPerPlayerPerDay. " +
		"It thinks again after midnight, UTC.")
	errKeptTokens = errors.New("Today's last tokens are kept for you, so until midnight, UTC, " +
		"it thinks only when you speak to it.")
	errVisitorTokens = errors.New("A visitor has had their share of today's tokens, " +
		"and is answered after midnight, UTC.")
	errUnpromptedTokens = errors.New("Today's tokens for thinking unprompted are spent, so until midnight, UTC, " +
		"it thinks only when a person speaks to it.")
)

// tokens is the ledger of what the model has been asked for today.
type tokens struct {
	day      int64
	all      int64
	byPlayer map[components.PlayerID]*playerTokens
	asGuest  map[components.PlayerID]int64 // what each has caused other players' agents
}

type playerTokens struct {
	all     int64
	margin  int64 // the most by which the API has billed over an estimate
	byCause map[components.PlayerID]int64
}

// tokenRow is what one person's word, or with no Cause nobody's, has cost one player's agents.
type tokenRow struct {
	Player components.PlayerID
	Cause  components.PlayerID `json:",omitzero"`
	Day    int64
	Tokens int64
	Margin int64 `json:",omitzero"`
}

func (r *tokenRow) key() []byte { return tokenRows.key(r.Player[:], r.Cause[:]) }

// Usage is what an agent has spent in a day.
type Usage struct {
	Day    int64
	Tokens int64 `json:",omitzero"`
	Items  int   `json:",omitzero"` // paid in trades
}

// Reservation is tokens that have been set aside for a thought. They count as spent until it is settled.
type Reservation struct {
	row      tokenRow
	estimate int64
}

func (t *tokens) restore(row *tokenRow) {
	t.day = row.Day
	t.add(row)
}

// add counts a row's tokens as more, and returns its player's.
func (t *tokens) add(row *tokenRow) *playerTokens {
	if t.byPlayer == nil {
		t.byPlayer, t.asGuest = map[components.PlayerID]*playerTokens{}, map[components.PlayerID]int64{}
	}
	p := t.byPlayer[row.Player]
	if p == nil {
		p = &playerTokens{byCause: map[components.PlayerID]int64{}}
		t.byPlayer[row.Player] = p
	}
	t.all += row.Tokens
	p.all += row.Tokens
	p.byCause[row.Cause] += row.Tokens
	p.margin = max(p.margin, row.Margin)
	if row.Cause != row.Player && !row.Cause.IsZero() {
		t.asGuest[row.Cause] += row.Tokens
	}
	return p
}

// today returns the day, which a clock that is set back does not undo.
func (w *World) today() int64 { return max(w.Clock().Unix()/secondsPerDay, w.tokens.day) }

// spentBy returns what a player's agents have had today, and changes nothing.
func (w *World) spentBy(player components.PlayerID) (own playerTokens, ledger tokens) {
	if w.today() == w.tokens.day {
		ledger = w.tokens
	}
	if p := ledger.byPlayer[player]; p != nil {
		own = *p
	}
	return own, ledger
}

// TokensToday returns what a player's agents have had since midnight.
func (w *World) TokensToday(player components.PlayerID) int64 {
	own, _ := w.spentBy(player)
	return own.all
}

// AllTokensToday is TokensToday for the world.
func (w *World) AllTokensToday() int64 {
	_, ledger := w.spentBy(components.PlayerID{})
	return ledger.all
}

// UsageOf returns what an agent has spent today.
func (w *World) UsageOf(a *Agent) Usage {
	if day := w.today(); a.Today.Day != day {
		return Usage{Day: day}
	}
	return a.Today
}

// TokenRoom says why a player's agent may not have a thought of about some tokens, if it may not. The cause is the
// person at whose word it would think, or zero.
func (w *World) TokenRoom(player, cause components.PlayerID, estimate int64) error {
	own, ledger := w.spentBy(player)
	limits, need := &w.Config.Models, max(estimate, 1)+own.margin
	over := func(spent, percent int64) bool { return spent*100 >= limits.TokensPerPlayerPerDay*percent }
	switch {
	case own.all+need > limits.TokensPerPlayerPerDay:
		return errOwnTokens
	case ledger.all+need > limits.TokensPerDay:
		return errWorldTokens
	case cause == player:
		return nil
	case over(own.all, OthersPercent):
		return errKeptTokens
	case cause.IsZero() && (over(own.byCause[cause], UnpromptedPercent) || 2*ledger.all >= limits.TokensPerDay):
		return errUnpromptedTokens
	case !cause.IsZero() && (over(own.byCause[cause], VisitorPercent) || over(ledger.asGuest[cause], 100)):
		return errVisitorTokens
	}
	return nil
}

// ReserveTokens sets tokens aside, if there is room. The model may be asked once that is durable.
func (w *World) ReserveTokens(player, cause components.PlayerID, estimate int64) (Reservation, error) {
	if err := w.TokenRoom(player, cause, estimate); err != nil {
		return Reservation{}, err
	}
	if day := w.today(); day != w.tokens.day {
		w.closeDay()
		w.tokens = tokens{day: day}
	}
	own, _ := w.spentBy(player)
	held := Reservation{tokenRow{Player: player, Cause: cause, Day: w.tokens.day, Tokens: estimate + own.margin}, estimate}
	w.spendTokens(held.row)
	return held, nil
}

func (w *World) closeDay() {
	for player, p := range w.tokens.byPlayer {
		for cause := range p.byCause {
			w.writes.batch.Delete((&tokenRow{Player: player, Cause: cause}).key())
		}
	}
}

// Tokens returns how many were set aside.
func (r Reservation) Tokens() int64 { return r.row.Tokens }

// SettleTokens puts what a thought of an agent's cost in the place of its reservation. The caller saves the agent.
func (w *World) SettleTokens(a *Agent, held Reservation, cost int64) {
	a.Tokens += cost
	if held.Tokens() == 0 || held.row.Day != w.tokens.day {
		return
	}
	if a.Today = w.UsageOf(a); a.Today.Day == held.row.Day {
		a.Today.Tokens += cost
	}
	row := held.row
	if row.Tokens = cost - held.row.Tokens; row.Tokens > 0 {
		row.Margin = cost - held.estimate
	}
	w.spendTokens(row)
}

func (w *World) spendTokens(row tokenRow) {
	p := w.tokens.add(&row)
	row.Tokens, row.Margin = p.byCause[row.Cause], p.margin
	w.writes.batch.Set(row.key(), codec.Append(nil, &row))
}
