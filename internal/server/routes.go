package server

import (
	"net/http"

	"github.com/throng/throng/internal/transport/accounts"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/backlog"
	"github.com/throng/throng/internal/transport/gallery"
	"github.com/throng/throng/internal/transport/manual"
	"github.com/throng/throng/internal/transport/mcp"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/transport/schema"
	"github.com/throng/throng/internal/transport/web"
	client "github.com/throng/throng/web"
)

func (s *Server) routes(authenticator *auth.Authenticator, ledger *backlog.Ledger, meter *pace.Meter) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /ws", s.socket)
	web.Mount(mux, s.Loop, s.Store)
	manual.Mount(mux)
	accounts.Mount(mux, authenticator)
	w := s.Loop.World
	schema.Mount(mux, &w.Config, w)
	previewer := gallery.Mount(mux, gallery.Options{
		Designs: w.Designs, Config: &w.Config, AuthorName: w.NameOf, Patterned: client.Built(client.Files),
		SignedIn: func(answer http.ResponseWriter, r *http.Request) bool {
			_, err := authenticator.Authenticate(r)
			if err != nil {
				reply.Error(answer, err)
			}
			return err == nil
		},
	})
	mcp.Mount(mux, s.Loop, authenticator, previewer)
	routed := reply.Routed(mux)
	metered := meter.Charge(ledger.Count(routed))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A socket keeps its own accounts, and a monitor may share its address with anybody.
		if r.URL.Path == "/ws" || r.URL.Path == "/healthz" {
			routed.ServeHTTP(w, r)
		} else {
			metered.ServeHTTP(w, r)
		}
	})
}
