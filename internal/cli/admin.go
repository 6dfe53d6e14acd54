package cli

import (
	"context"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/throng/throng/internal/transport/admin"
)

// adminCommand is the orders for a running world. Each of its commands gives an admin.Order.
type adminCommand struct {
	reporting

	Top           topOrder      `cmd:"" help:"Show the tick's phases, and the costliest regions, scripts, agents and connections."`
	Players       struct{}      `cmd:"" help:"List the accounts, and the banned addresses."`
	Kick          reasonedOrder `cmd:"" help:"Close a player's connections."`
	Ban           reasonedOrder `cmd:"" help:"Ban a player, an address or a network. A player's scripts and agents wait."`
	Unban         playerOrder   `cmd:"" help:"Lift a ban."`
	Mute          reasonedOrder `cmd:"" help:"Stop a player, their scripts and their agents from speaking."`
	Unmute        playerOrder   `cmd:"" help:"Let them speak again."`
	ResetToken    playerOrder   `cmd:"" help:"Sign a player out everywhere, and print a new token."`
	CreateAccount playerOrder   `cmd:"" help:"Make an account, even while registration is closed, and print its token."`
	Rollback      rollbackOrder `cmd:"" help:"Undo what a player and their agents have done to the land and to others' things."`
	Demolish      thingOrder    `cmd:"" help:"Take down anybody's thing."`
	Release       releaseOrder  `cmd:"" help:"Release anybody's claim."`
	HideDesign    hideOrder     `cmd:"" help:"Take a design out of the catalogue, and show what is built from it as a grey block."`
	Registration  stateOrder    `cmd:"" help:"Open or close registration, in place of the setting."`
	Speed         speedOrder    `cmd:"" help:"Set the clock's speed, until the server stops."`
	Announce      announceOrder `cmd:"" help:"Say a line to everybody."`
	Reclaim       reclaimOrder  `cmd:"" help:"Declare a linked realm gone for good, and bring its characters here as they last travelled."`
}

// Run is called for whichever order was chosen.
func (c *adminCommand) Run(ctx context.Context, data dataDir, line *kong.Context) error {
	var order admin.Order
	if chosen, hasFields := line.Selected().Target.Interface().(interface{ order() admin.Order }); hasFields {
		order = chosen.order()
	}
	order.Command = line.Selected().Name
	contact, err := admin.Find(string(data))
	if err != nil {
		return err
	}
	answer, err := contact.Send(ctx, order)
	if err != nil {
		return err
	}
	return report(c.reporting, answer)
}

type topOrder struct {
	Seconds float64 `default:"1" placeholder:"S" help:"How long to watch (default: ${default})."`
}

type playerOrder struct {
	Name string `arg:"" help:"A login name. For ban and unban, or an address or a network such as 203.0.113.0/24."`
}

type reasonedOrder struct {
	playerOrder
	Reason string `placeholder:"TEXT" help:"What the player is told."`
}

type rollbackOrder struct {
	Player string        `required:"" placeholder:"NAME" help:"Their login name."`
	Since  time.Duration `required:"" placeholder:"2h" help:"How far back to go, such as 90m or 48h."`
	DryRun bool          `help:"Say what would be done, and do nothing."`
}

type thingOrder struct {
	ID string `arg:"" help:"Its id."`
}

type hideOrder struct {
	thingOrder
	Undo bool `help:"Show it again."`
}

type releaseOrder struct {
	X float64 `required:"" placeholder:"METRES" help:"With --z, a place on the claim. Write a negative one as --x=-40."`
	Z float64 `required:"" placeholder:"METRES"`
}

type stateOrder struct {
	State string `arg:"" help:"open, closed, or default for AccountApi.OpenRegistration."`
}

type speedOrder struct {
	Speed string `arg:"" help:"0, 1, 10, 100 or 1000, or its name."`
}

type reclaimOrder struct {
	Realm string `arg:"" help:"Its Cluster.Realm."`
}

type announceOrder struct {
	Words []string `arg:"" help:"The line."`
}

func (o topOrder) order() admin.Order      { return admin.Order{Seconds: o.Seconds} }
func (o playerOrder) order() admin.Order   { return admin.Order{Player: o.Name} }
func (o reasonedOrder) order() admin.Order { return admin.Order{Player: o.Name, Text: o.Reason} }
func (o thingOrder) order() admin.Order    { return admin.Order{ID: o.ID} }
func (o hideOrder) order() admin.Order     { return admin.Order{ID: o.ID, Undo: o.Undo} }
func (o releaseOrder) order() admin.Order  { return admin.Order{X: o.X, Z: o.Z} }
func (o stateOrder) order() admin.Order    { return admin.Order{Text: o.State} }
func (o speedOrder) order() admin.Order    { return admin.Order{Text: o.Speed} }
func (o reclaimOrder) order() admin.Order  { return admin.Order{Text: o.Realm} }
func (o announceOrder) order() admin.Order { return admin.Order{Text: strings.Join(o.Words, " ")} }

func (o rollbackOrder) order() admin.Order {
	return admin.Order{Player: o.Player, Seconds: o.Since.Seconds(), DryRun: o.DryRun}
}
