// Package throng opens, steps and serves a world from another program. A mechanic is added to one as an
// [engine.Plugin].
//
//   - The whole command line, with some plugins: [Main].
//   - A world inside a program: [Open], then [World.Step], [World.Run] or [World.Serve], and [World.Close].
//   - Acting in it, and reading it: [World.Join], [World.Do], [World.Read].
package throng

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/cli"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/server"
)

// Main is the throng command, for a world that also has some plugins. It exits the process if the command fails.
func Main(plugins ...engine.Plugin) { cli.Main(plugins) }

// Config says which world to open.
type Config struct {
	// Dir is the world's folder. A world is made there if it has none.
	Dir     string
	Plugins []engine.Plugin
	// Settings override the folder's throng.toml, each as "Section.Key=value".
	Settings []string
	// Log is slog's default if it is nil.
	Log *slog.Logger
}

// World is an open world. Its clock stands still, but for Step, Run and Serve. Its methods are for any goroutine, and
// none may be called from within a plugin.
type World struct {
	server  *server.Server
	ticking sync.Mutex // held by whoever owns the world for now
}

// Open opens a world, and listens on nothing.
func Open(c Config) (*World, error) {
	if c.Dir == "" {
		return nil, errors.New("throng: Config.Dir is empty")
	}
	settings, err := config.Load("", c.Dir, c.Settings)
	if err != nil {
		return nil, err
	}
	if settings.Cluster.Linked() {
		return nil, errors.New("throng: a linked realm must listen from the start, so serve it with Main")
	}
	s, err := server.Open(server.Options{Config: settings, DataDir: c.Dir, Log: c.Log, Plugins: c.Plugins})
	if err != nil {
		return nil, err
	}
	return &World{server: s}, nil
}

// Step makes some ticks as fast as it can, and returns once they are on disk. It waits while Run or Serve is running.
func (w *World) Step(ticks int) error {
	w.ticking.Lock()
	defer w.ticking.Unlock()
	return w.step(ticks)
}

func (w *World) step(ticks int) error {
	for range ticks {
		w.server.Loop.Pass()
		if err := w.server.Store.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// Run ticks twenty times a second, until the context ends or the disk fails.
func (w *World) Run(ctx context.Context) error {
	w.ticking.Lock()
	defer w.ticking.Unlock()
	w.server.Run(ctx)
	return w.server.Store.Err()
}

// Serve is Run, with the browser client, the socket and MCP at an address such as "127.0.0.1:7777". It may be called
// once, and the address is listened on until Close.
func (w *World) Serve(ctx context.Context, address string) error {
	w.ticking.Lock()
	err := w.server.Listen(address, "127.0.0.1:0")
	if w.ticking.Unlock(); err != nil {
		return err
	}
	return w.Run(ctx)
}

// Close saves the world. It waits for Run or Serve to return, so end their context first.
func (w *World) Close() error {
	w.ticking.Lock()
	defer w.ticking.Unlock()
	return w.server.Close()
}
