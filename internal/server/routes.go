package server

import (
	"net/http"

	"github.com/throng/throng/internal/door/gate"
	"github.com/throng/throng/internal/door/reply"
	"github.com/throng/throng/internal/door/web"
)

func (s *Server) routes(entrance *gate.Gate) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /ws", s.socket)
	web.Mount(mux, s.Loop, s.Store)
	return reply.Routed(mux)
}
