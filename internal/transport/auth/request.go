package auth

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
)

// The headers by which an HTTP caller signs in.
const (
	playerHeader = "X-World-Player"
	tokenHeader  = "X-World-Token"
)

// Visitor returns the sender of a request, as yet anonymous.
func (g *Authenticator) Visitor(r *http.Request) action.Caller {
	limits := &g.loop.World.Config.Transport
	return action.Caller{
		Address: ratelimit.AddressOf(r.RemoteAddr),
		Local:   len(limits.PublicHosts)+len(limits.TrustedProxies) == 0 && fromThisMachine(r),
	}
}

// fromThisMachine is false for whatever a proxy on this machine relays, and for a page of another site that is open
// in a browser here, whether or not that site's name has been pointed at loopback.
func fromThisMachine(r *http.Request) bool {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	host := (&url.URL{Host: r.Host}).Hostname()
	hostAddress, _ := netip.ParseAddr(host)
	origin := r.Header.Get("Origin")
	return peer.Addr().IsLoopback() &&
		(hostAddress.IsLoopback() || strings.EqualFold(host, "localhost")) &&
		(origin == "" || strings.EqualFold(origin,
			map[bool]string{false: "http://", true: "https://"}[r.TLS != nil]+r.Host)) &&
		!Relayed(r)
}

// Relayed reports whether a request has one of the headers by which a proxy names its visitor.
func Relayed(r *http.Request) bool {
	return r.Header["Forwarded"] != nil || r.Header["X-Forwarded-For"] != nil || r.Header["X-Real-Ip"] != nil
}

// Authenticate signs in by a request's headers.
func (g *Authenticator) Authenticate(r *http.Request) (Session, error) {
	loginName, token := r.Header.Get(playerHeader), r.Header.Get(tokenHeader)
	if loginName == "" && token == "" {
		return Session{}, wire.Refuse(wire.Anonymous, "Sign in for that: send your login name as %s and your token as %s.",
			playerHeader, tokenHeader)
	}
	return g.SignIn(g.Visitor(r), loginName, token)
}

// ErrBannedAddress refuses whatever comes from an address that the operator has banned.
var ErrBannedAddress = wire.Refuse(wire.Forbidden, "Your address is banned from this world.")

// IsProxy reports whether a peer, given as host:port, stands for many visitors that cannot be told apart.
func (g *Authenticator) IsProxy(remote string) bool { return g.proxies.Hold(remote) }

// Barred reports whether a peer's address is banned.
func (g *Authenticator) Barred(remote string) bool {
	return g.loop.World.Policy().Banned.Hold(remote) && !g.IsProxy(remote)
}

// Guard keeps banned addresses from every route.
func (g *Authenticator) Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if g.Barred(r.RemoteAddr) {
			reply.Error(w, ErrBannedAddress)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}
