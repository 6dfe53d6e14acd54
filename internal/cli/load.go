package cli

import (
	"context"
	"time"

	"github.com/throng/throng/internal/load"
)

type loadCommand struct {
	URL      string  `arg:"" help:"The server, such as http://127.0.0.1:7777."`
	Players  int     `default:"10" placeholder:"N" help:"How many players to register and play (default: ${default})."`
	Seconds  float64 `default:"30" placeholder:"S" help:"How long they play once all have joined (default: ${default})."`
	Side     float64 `default:"100" placeholder:"METRES" help:"The side of the square about the origin in which they walk (default: ${default})."`
	Encoding string  `default:"binary" placeholder:"NAME" help:"How their views are sent: binary or json (default: ${default})."`
	reporting
}

func (c *loadCommand) Run(ctx context.Context) error {
	plan := load.Plan{
		URL: c.URL, Players: c.Players, Time: time.Duration(c.Seconds * float64(time.Second)), SideMeters: c.Side,
		Encoding: c.Encoding,
	}
	if err := plan.Check(); err != nil {
		return errWrongCall{err}
	}
	bar := progress(int(c.Seconds)+1, "playing")
	plan.Progress = func(played time.Duration) { _ = bar.Set(int(played.Seconds())) }
	outcome := load.Run(ctx, plan)
	_ = bar.Finish()
	if err := report(c.reporting, outcome); err != nil {
		return err
	}
	return outcome.Err()
}
