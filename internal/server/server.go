// Package server builds a running server from a configuration, and stops it in order.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"golang.org/x/crypto/acme"

	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/backlog"
	"github.com/throng/throng/internal/transport/link"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/transport/socket"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// Options says what to serve, and where.
type Options struct {
	Config              config.Config
	DataDir             string
	Listen, AdminListen string // with no Listen, nothing is listened on until [Server.Listen]
	Plugins             []engine.Plugin
	Log                 *slog.Logger
	FS                  vfs.FS             // under the store; nil is the real file system
	Acme                *acme.Client       // nil is Let's Encrypt
	Reached             func(cluster.Step) // see cluster.Options
}

// Server is a world with its transports open.
type Server struct {
	URL   string
	Admin admin.Contact
	Loop  *loop.Loop
	Store *storage.Store
	Link  *cluster.Link // nil in a lone world

	options   Options
	socket    *socket.Transport
	web       []*http.Server
	backups   *backup.Schedule
	freeBytes atomic.Int64
	linking   sync.RWMutex // so that NATS does not start while a backup reads its files

	// The store is not closed until the upkeep has ended, and each request has let go of inUse.
	tending sync.WaitGroup
	inUse   sync.RWMutex
	ctx     context.Context
	stop    context.CancelFunc
}

// Open opens the world, making it if need be, and starts to listen. The caller then calls Run, or steps the loop by
// hand, and lastly Close.
func Open(options Options) (s *Server, err error) {
	options.Log = cmp.Or(options.Log, slog.Default())
	s = &Server{options: options}
	// Listening comes first, so that a taken port leaves no new world behind.
	var open ports
	if options.Listen != "" {
		if open, err = options.listen(options.Listen, options.AdminListen); err != nil {
			return nil, err
		}
	}
	if err := s.openWorld(); err != nil {
		open.close()
		return nil, err
	}
	if options.Listen != "" {
		if err := s.attach(open); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

func (s *Server) openWorld() (err error) {
	options := &s.options
	if err := options.fitToMemory(); err != nil {
		return err
	}
	if s.Store, err = world.OpenStore(options.DataDir, storage.Options{FS: options.FS, Log: options.Log}); err != nil {
		return err
	}
	w, err := world.Open(s.Store, world.Options{
		Config: options.Config, Log: options.Log, Furnish: action.Furnish, Plugins: options.Plugins, NewTx: action.NewTx,
	})
	if err == nil {
		err = action.CheckPlugins(w)
	}
	if err != nil {
		return errors.Join(err, s.Store.Close())
	}
	s.Loop = loop.New(w, options.Log)
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.startUpkeep(s.ctx)
	return nil
}

// Listen starts to serve a world that was opened with no address. No pass may be under way.
func (s *Server) Listen(public, admin string) error {
	if s.socket != nil {
		return errors.New("the world is already served at " + s.URL)
	}
	open, err := s.options.listen(public, admin)
	if err != nil {
		return err
	}
	return s.attach(open)
}

// attach serves the world on some ports. If it fails, it closes them.
func (s *Server) attach(open ports) (err error) {
	options, w := &s.options, s.Loop.World
	if s.URL = urlOf(open.public); open.secure != nil {
		s.URL = "https://" + open.public.Addr().String()
	}
	s.Admin, err = admin.Publish(options.DataDir, urlOf(open.admin))
	if err == nil && w.Config.Cluster.Linked() {
		s.linking.Lock()
		s.Link, err = cluster.Open(s.Loop,
			cluster.Options{DataDir: options.DataDir, URL: s.URL, Log: options.Log, Reached: options.Reached})
		s.linking.Unlock()
	}
	if err != nil {
		open.close()
		return err
	}
	authenticator := auth.New(s.Loop)
	ledger, meter := backlog.New(&w.Config.Transport), pace.New(&w.Config.Transport)
	s.socket = socket.New(s.Loop, authenticator, ledger, meter, options.Log)
	outlet := link.NewOutlet(w.Config.Transport.MaxSentBytesPerSecond)
	proxies := ratelimit.ParseNetworks(w.Config.Transport.TrustedProxies)
	var public net.Listener = &publicListener{
		Listener: open.public, limits: &w.Config.Transport, outlet: outlet, proxies: proxies,
	}
	if open.secure != nil {
		public = tls.NewListener(public, open.secure)
	}
	guarded := authenticator.Guard(s.routes(authenticator, ledger, meter))
	s.serve(public, forwarded(proxies, options.Log, reply.Negotiated(guarded)))
	s.serve(open.admin, admin.Handler(s.Admin.Token, admin.Sources{
		Loop: s.Loop, Store: s.Store, Socket: s.socket, Authenticator: authenticator, DataDir: options.DataDir,
		Backups: s.backups, Registry: s.copyRegistry, FreeBytes: &s.freeBytes, Outlet: outlet,
	}))
	return nil
}

func urlOf(listener net.Listener) string { return "http://" + listener.Addr().String() }

const maxHeaderBytes = 16 << 10

func (s *Server) serve(listener net.Listener, handler http.Handler) {
	limits := &s.options.Config.Transport
	idle := time.Duration(limits.IdleSeconds) * time.Second
	web := &http.Server{
		Handler: s.tended(handler), ErrorLog: log.New(newComplaints(s.options.Log), "", 0),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: time.Duration(limits.HelloSeconds) * time.Second, ReadTimeout: idle, WriteTimeout: idle,
		IdleTimeout: idle,
	}
	s.web = append(s.web, web)
	go func() { _ = web.Serve(listener) }() // it ends at Close
}

// tended keeps the store open until a request has ended, and logs a panic in one.
func (s *Server) tended(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.inUse.RLock()
		defer s.inUse.RUnlock()
		defer func() {
			if cause := recover(); cause != nil {
				if cause != http.ErrAbortHandler { //nolint:errorlint // never wrapped
					s.options.Log.Error("a request panicked", "path", r.URL.Path, "cause", cause, "stack", string(debug.Stack()))
				}
				panic(http.ErrAbortHandler)
			}
		}()
		if s.ctx.Err() != nil {
			reply.Error(w, loop.ErrStopping)
			return
		}
		handler.ServeHTTP(w, r)
	})
}

// Run ticks the world until the context ends or the store fails.
func (s *Server) Run(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-s.Store.Failed():
			stop()
		case <-ctx.Done():
		}
	}()
	s.Loop.Run(ctx)
}

// requestGrace is how long an HTTP request that is under way may delay a stop.
const requestGrace = 2 * time.Second

// Close saves the world, gives every action that was taken its answer, and closes the transports. It returns the
// store's failure, if there was one.
func (s *Server) Close() error {
	if s.Link != nil {
		s.Link.Close()
	}
	s.Loop.Close()
	_ = s.Store.Wait() // closing the store reports a failure
	ctx, cancel := context.WithTimeout(context.Background(), requestGrace)
	defer cancel()
	for _, web := range s.web {
		if web.Shutdown(ctx) != nil {
			_ = web.Close()
		}
	}
	s.stop()
	if s.socket != nil {
		s.socket.Close()
	}
	s.tending.Wait()
	s.inUse.Lock()
	defer s.inUse.Unlock()
	return errors.Join(admin.Withdraw(s.options.DataDir), s.Store.Close())
}
