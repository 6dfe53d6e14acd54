package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"strconv"

	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/web"
)

type serveCommand struct {
	Listen      string `default:"127.0.0.1:7777" placeholder:"HOST:PORT" help:"Where players connect (default: ${default})."`
	AdminListen string `default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"Where metrics, profiles and the admin commands are served (default: ${default})."`
	settings
}

// Validate is called as the flags are read.
func (c *serveCommand) Validate() error {
	for _, address := range []string{c.Listen, c.AdminListen} {
		_, port, err := net.SplitHostPort(address)
		if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
			return fmt.Errorf("%q is not HOST:PORT, such as 127.0.0.1:7777 or :7777", address)
		}
	}
	return nil
}

func (c *serveCommand) Run(ctx context.Context, data dataDir, plugins []engine.Plugin) error {
	loaded, err := c.load(data)
	if err != nil {
		return err
	}
	s, err := server.Open(server.Options{
		Config: loaded, DataDir: string(data), Listen: c.Listen, AdminListen: c.AdminListen, Plugins: plugins,
	})
	if err != nil {
		return err
	}
	slog.Info("serving", "world", s.Loop.World.Config.World.Name, "data", string(data), "metrics", s.Admin.URL+"/metrics")
	if !web.Built(web.Files) {
		slog.Warn("this binary has no browser client, as after go install; for one that has, take a release archive, " +
			"or run make install in a clone with Node.js 20 or later")
	}
	fmt.Println("listening on", s.URL)
	s.Run(ctx)
	slog.Info("stopping")
	return s.Close()
}
