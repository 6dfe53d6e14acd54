package server

import (
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/auth"
)

// forwarded makes a request's RemoteAddr that of its visitor, so that every rate, cap and ban is theirs.
func forwarded(proxies ratelimit.Networks, log *slog.Logger, next http.Handler) http.Handler {
	unlisted := rate.Sometimes{Interval: time.Hour} // anybody can send such a header
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case proxies.Hold(r.RemoteAddr):
			r.RemoteAddr = visitorBehind(proxies, r.RemoteAddr, r.Header.Values("X-Forwarded-For"))
		case auth.Relayed(r):
			unlisted.Do(func() {
				log.Warn("a request was passed on by a proxy that is not among Transport.TrustedProxies; if that is yours, "+
					"list it, or all its visitors share one address's limits", "proxy", r.RemoteAddr)
			})
		}
		next.ServeHTTP(w, r)
	})
}

// visitorBehind follows X-Forwarded-For from its end. Each proxy adds its own peer there, so an entry is believed
// only if whoever added it is trusted. The rest is the visitor's own writing.
func visitorBehind(proxies ratelimit.Networks, peer string, lines []string) string {
	for _, hop := range slices.Backward(strings.Split(strings.Join(lines, ","), ",")) {
		hop = strings.TrimSpace(hop)
		from, err := netip.ParseAddrPort(hop)
		if address, plain := netip.ParseAddr(strings.Trim(hop, "[]")); plain == nil {
			from, err = netip.AddrPortFrom(address, 0), nil
		}
		if err != nil || !proxies.Hold(peer) {
			break
		}
		peer = netip.AddrPortFrom(from.Addr().WithZone(""), from.Port()).String()
	}
	return peer
}
