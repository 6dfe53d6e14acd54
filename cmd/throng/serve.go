package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/throng/throng/internal/server"
)

type serveCommand struct {
	Listen      string `default:"127.0.0.1:7777" placeholder:"HOST:PORT" help:"Where players connect (default: ${default})."`
	AdminListen string `default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"Where metrics and profiles are served (default: ${default})."`
	settings
}

func (c *serveCommand) Run(ctx context.Context, data dataDir) error {
	loaded, err := c.load(data)
	if err != nil {
		return err
	}
	s, err := server.Open(server.Options{Config: loaded, DataDir: string(data), Listen: c.Listen, AdminListen: c.AdminListen})
	if err != nil {
		return err
	}
	slog.Info("serving", "world", s.Loop.World.Config.World.Name, "data", string(data), "metrics", s.Admin.URL+"/metrics")
	fmt.Println("listening on", s.URL)
	s.Run(ctx)
	slog.Info("stopping")
	return s.Close()
}
