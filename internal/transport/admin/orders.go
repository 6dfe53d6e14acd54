package admin

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/transport/socket"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Order is a command for a running world. Which fields count depends on the command.
type Order struct {
	Command string  `json:"-"`
	Player  string  `json:"player,omitzero"` // a login name; for ban and unban, or an address or a network
	ID      string  `json:"id,omitzero"`
	Text    string  `json:"text,omitzero"`
	X       float64 `json:"x,omitzero"`
	Z       float64 `json:"z,omitzero"`
	Seconds float64 `json:"seconds,omitzero"`
	Undo    bool    `json:"undo,omitzero"`
	DryRun  bool    `json:"dryRun,omitzero"`
}

// Report is the answer to an order.
type Report struct {
	Message  string             `json:"message,omitzero"`
	Token    string             `json:"token,omitzero"`
	Players  Players            `json:"players,omitzero"`
	Banned   ratelimit.Networks `json:"bannedAddresses,omitempty"`
	Top      *Top               `json:"top,omitzero"`
	Rollback *action.Rollback   `json:"rollback,omitzero"`
}

func (r Report) String() string {
	switch {
	case r.Top != nil:
		return r.Top.String()
	case r.Rollback != nil:
		return r.Rollback.String()
	case r.Players != nil && r.Banned != nil:
		return fmt.Sprintf("%v\nbanned addresses: %v", r.Players, r.Banned)
	case r.Players != nil:
		return r.Players.String()
	case r.Token != "":
		return r.Message + " The token, which is shown only now:\n" + r.Token
	}
	return r.Message
}

func said(err error, format string, figures ...any) (Report, error) {
	return Report{Message: fmt.Sprintf(format, figures...)}, err
}

// desk carries out orders.
type desk struct {
	Sources
	undoing sync.Mutex // two rollbacks at once could each undo one deed
}

var commands = map[string]func(*desk, context.Context, Order) (Report, error){
	"top": (*desk).top, "players": (*desk).players, "rollback": (*desk).rollback,
	"kick": ofPlayer((*desk).kick), "reset-token": ofPlayer((*desk).resetToken), "create-account": (*desk).createAccount,
	"ban": (*desk).ban, "unban": (*desk).ban, "mute": ofPlayer((*desk).mute), "unmute": ofPlayer((*desk).mute),
	"demolish": (*desk).demolish, "release": (*desk).release, "hide-design": (*desk).hideDesign,
	"registration": (*desk).registration, "speed": (*desk).speed, "announce": (*desk).announce, "reclaim": (*desk).reclaim,
}

const maxOrderBytes = 64 << 10

func (d *desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	order := Order{Command: r.PathValue("command")}
	command := commands[order.Command]
	if command == nil {
		reply.Refuse(w, http.StatusNotFound, "There is no command "+components.Quote(order.Command)+".")
		return
	}
	if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxOrderBytes), &order,
		json.RejectUnknownMembers(true)); err != nil {
		reply.Error(w, wire.AsRefusal(codec.Explain(err), wire.Malformed))
		return
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Time{}) // a rollback takes as long as it takes
	report, err := command(d, r.Context(), order)
	if err != nil {
		reply.Error(w, err)
		return
	}
	if report.Top == nil && report.Players == nil {
		d.Loop.World.Log().Info("admin", "command", order.Command, "player", order.Player, "id", order.ID, "text", order.Text,
			"dryRun", order.DryRun)
	}
	reply.JSON(w, http.StatusOK, report)
}

// do returns once an action is on disk.
func (d *desk) do(ctx context.Context, prepared action.Action) error {
	return d.Loop.Await(ctx, action.Operator, prepared)
}

// look runs a function on the world's goroutine.
func (d *desk) look(ctx context.Context, read func(*world.World)) error {
	return d.do(ctx, func(c *action.Call) (action.Change, error) {
		read(c.World)
		return func(*wire.Result) {}, nil
	})
}

func ofPlayer(command func(*desk, context.Context, Order, *account.Account) (Report, error)) func(*desk,
	context.Context, Order) (Report, error) {
	return func(d *desk, ctx context.Context, order Order) (Report, error) {
		if a := d.Loop.World.Accounts.ByName(strings.TrimSpace(order.Player)); a != nil {
			return command(d, ctx, order, a)
		}
		return Report{}, wire.Refuse(wire.NotFound, "There is no player %s.", components.Quote(order.Player))
	}
}

func (d *desk) sanction(order Order) (*account.Sanction, error) {
	reason := components.CleanLine(order.Text)
	if limit := d.Loop.World.Config.Chat.MaxLength; utf8.RuneCountInString(reason) > limit {
		return nil, wire.Refuse(wire.OverLimit, "The reason is over Chat.MaxLength (%d).", limit)
	}
	if strings.HasPrefix(order.Command, "un") {
		return nil, nil
	}
	return &account.Sanction{Since: d.Loop.WallTime().UTC().Truncate(time.Second), Reason: reason}, nil
}

// expel closes all that a player has open.
func (d *desk) expel(player components.PlayerID, why *wire.Refusal) int {
	defer d.Authenticator.Dismiss(player)
	return d.Socket.End(func(v socket.Visit) bool { return v.Player == player }, why)
}

func (d *desk) kick(_ context.Context, order Order, a *account.Account) (Report, error) {
	why, err := d.sanction(order)
	if err != nil {
		return Report{}, err
	}
	closed := d.expel(a.ID, wire.Kicked.Refuse(why.Explain(auth.KickSentence)))
	return said(nil, "%d connections of %s were closed.", closed, a.LoginName)
}

func (d *desk) ban(ctx context.Context, order Order) (Report, error) {
	if network, err := ratelimit.ParseNetwork(strings.TrimSpace(order.Player)); err == nil {
		return d.banNetwork(ctx, network, order.Command == "ban")
	}
	return ofPlayer(func(d *desk, ctx context.Context, order Order, a *account.Account) (Report, error) {
		ban, err := d.sanction(order)
		if err == nil {
			err = d.do(ctx, action.Sanction(a.ID, order.Command+"ned", func(a *account.Account) { a.Ban = ban }))
		}
		if refusal := action.Admitted(d.Loop.World.Accounts.ByID(a.ID)); refusal != nil {
			d.expel(a.ID, wire.AsRefusal(refusal, wire.Denied))
		}
		return said(err, "%s is %sned.", a.LoginName, order.Command)
	})(d, ctx, order)
}

func (d *desk) banNetwork(ctx context.Context, network netip.Prefix, banned bool) (Report, error) {
	const householdBits = 64 // one IPv6 subscriber has at least that many addresses' worth
	if network.Addr().Is6() && network.IsSingleIP() {
		network = netip.PrefixFrom(network.Addr(), householdBits).Masked()
	}
	if banned && network.IsSingleIP() && d.Authenticator.IsProxy(netip.AddrPortFrom(network.Addr(), 1).String()) {
		return Report{}, wire.Refuse(wire.Conflict,
			"%v is among Transport.TrustedProxies, so banning it would ban every visitor.", network.Addr())
	}
	err := d.do(ctx, action.Decide(func(policy *world.Policy) error {
		i := slices.Index(policy.Banned, network)
		switch {
		case banned && i < 0:
			policy.Banned = append(policy.Banned, network)
		case !banned && i >= 0:
			policy.Banned = slices.Delete(policy.Banned, i, i+1)
		case !banned:
			return wire.Refuse(wire.NotFound, "%v is not among the banned addresses, which are %v.", network, policy.Banned)
		}
		return nil
	}))
	d.Socket.End(func(v socket.Visit) bool { return d.Authenticator.Barred(v.Remote) }, auth.ErrBannedAddress)
	return said(err, "%v is %s.", network, map[bool]string{true: "banned", false: "unbanned"}[banned])
}

func (d *desk) mute(ctx context.Context, order Order, a *account.Account) (Report, error) {
	mute, err := d.sanction(order)
	if err == nil {
		err = d.do(ctx, action.Sanction(a.ID, order.Command+"d", func(a *account.Account) { a.Mute = mute }))
	}
	return said(err, "%s is %sd.", a.LoginName, order.Command)
}

func (d *desk) resetToken(ctx context.Context, _ Order, a *account.Account) (Report, error) {
	secret, shared, err := d.Authenticator.Reset(ctx, a.ID)
	message := "Every device of " + a.LoginName + " is signed out, and any passphrase is gone."
	if !shared {
		message += " The other realms cannot be reached just now, and will follow when they can."
	}
	return Report{Message: message, Token: secret}, err
}

func (d *desk) createAccount(ctx context.Context, order Order) (Report, error) {
	secret, token := account.NewToken(d.Loop.WallTime())
	return Report{Message: order.Player + " has an account.", Token: secret},
		d.do(ctx, action.Register(order.Player, token))
}

func (d *desk) demolish(ctx context.Context, order Order) (Report, error) {
	var id components.EntityID
	if err := id.UnmarshalText([]byte(order.ID)); err != nil {
		return Report{}, wire.AsRefusal(err, wire.Invalid)
	}
	return said(d.do(ctx, action.Raze(id)), "It is demolished, and its owner has what it held.")
}

func (d *desk) release(ctx context.Context, order Order) (Report, error) {
	return said(d.do(ctx, action.Evict(&wire.Place{X: order.X, Z: order.Z})), "The claim is released.")
}

func (d *desk) hideDesign(ctx context.Context, order Order) (Report, error) {
	var id components.BlueprintID
	if err := id.UnmarshalText([]byte(order.ID)); err != nil {
		return Report{}, wire.AsRefusal(err, wire.Invalid)
	}
	if !order.Undo {
		return said(d.do(ctx, action.HideDesign(id, nil)),
			"The design is hidden, and what was built from it is a grey block.")
	}
	original, err := d.Loop.World.HiddenDesign(id)
	if original == nil {
		return Report{}, cmp.Or[error](err, wire.Refuse(wire.NotFound, "No design %v is hidden.", id))
	}
	return said(d.do(ctx, action.HideDesign(id, original)), "The design is shown again.")
}

func (d *desk) registration(ctx context.Context, order Order) (Report, error) {
	state := strings.ToLower(order.Text)
	decided, known := map[string]components.Optional[bool]{
		"open": components.Some(true), "closed": components.Some(false), "default": {},
	}[state]
	if !known {
		return Report{}, wire.Refuse(wire.Invalid, "Registration is open, closed or default, and not %s.",
			components.Quote(order.Text))
	}
	if !decided.Set {
		state = fmt.Sprintf("as AccountApi.OpenRegistration (%v) says", d.Loop.World.Config.AccountApi.OpenRegistration)
	}
	return said(d.do(ctx, action.Decide(func(policy *world.Policy) error {
		policy.Registration = decided
		return nil
	})), "Registration is %s.", state)
}

func (d *desk) speed(ctx context.Context, order Order) (Report, error) {
	multiplier, err := strconv.Atoi(order.Text)
	if err != nil {
		named, err := components.ParseFold[components.SimulationSpeed](order.Text)
		if multiplier = int(named); err != nil {
			return Report{}, wire.AsRefusal(err, wire.Invalid)
		}
	}
	return said(d.do(ctx, action.SetSpeed(multiplier)), "The speed is %d until the server stops.", multiplier)
}

func (d *desk) reclaim(ctx context.Context, order Order) (Report, error) {
	if d.Loop.Link == nil {
		return Report{}, wire.ErrNotLinked
	}
	report, err := d.Loop.Link.Reclaim(ctx, order.Text)
	return Report{Message: report}, err
}

func (d *desk) announce(ctx context.Context, order Order) (Report, error) {
	return said(d.do(ctx, action.Proclaim(order.Text)), "Everybody has been told.")
}
