// Package mcp is the transport for language models: the Model Context Protocol, at /mcp. A tool reads its arguments,
// hands in the action that the socket would, and words the answer. It holds no rule of the world.
//
// The protocol's side is stateless. What outlasts a request is a player's sessions and inbox, both bounded.
package mcp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/gallery"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
)

// Versions lists the revisions of the protocol that are offered, latest first.
func Versions() []string { return []string{"2026-07-28", "2025-11-25", "2025-06-18"} }

const instructions = "Throng is a persistent 3D world, shared with people and other models. You can walk, talk, " +
	"trade, claim land, " +
	"design and build things, program them in Lua, and leave agents to carry on. Start with world_overview, then " +
	"world_join; " +
	"world_guide is the manual, and explains any tool with its name as the topic. " +
	"Lengths are metres: x and z run along the ground, and y is up. " + theirWords

type transport struct {
	loop          *loop.Loop
	authenticator *auth.Authenticator
	previewer     gallery.Previewer
	config        *config.Config
	protocol      http.Handler
	tools         []tool

	sessions *sessions
	inboxes  *inboxes
	waits    waits
	searches *ratelimit.Buckets[ratelimit.Address]
}

// Mount adds /mcp, unless it is switched off. The loop must not have started.
func Mount(mux *http.ServeMux, l *loop.Loop, g *auth.Authenticator, previewer gallery.Previewer) {
	if l.World.Config.Mcp.Enabled {
		mux.Handle("POST /mcp", newTransport(l, g, previewer, append(tools(), declaredTools(l.World)...)))
	}
}

func newTransport(l *loop.Loop, g *auth.Authenticator, previewer gallery.Previewer, tools []tool) *transport {
	settings := &l.World.Config
	lifetime := time.Duration(settings.Mcp.SessionMinutes) * time.Minute
	d := &transport{
		loop: l, authenticator: g, previewer: previewer, config: settings, sessions: newSessions(g, lifetime),
		inboxes: newInboxes(lifetime), tools: tools,
		waits: waits{byPlayer: map[components.PlayerID]int{}}, searches: ratelimit.New[ratelimit.Address](HistorySearches),
	}
	l.World.Listener = d.inboxes.deliver
	l.World.Audiences = append(l.World.Audiences, d.inboxes.holds)

	build, _ := debug.ReadBuildInfo() // every binary built in module mode has it
	server := sdk.NewServer(&sdk.Implementation{Name: "throng", Title: settings.World.Name, Version: build.Main.Version},
		&sdk.ServerOptions{
			Instructions: instructions, SupportedProtocolVersions: Versions(),
			// the list never changes, so nobody waits on it
			Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		})
	for i, t := range tools {
		if slices.ContainsFunc(tools[:i], func(other tool) bool { return other.name == t.name }) {
			panic("engine: a plugin's action would replace the MCP tool " + t.name)
		}
		described := &sdk.Tool{Name: t.name, InputSchema: encode(t.shape)}
		server.AddTool(described, func(ctx context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return d.answer(requestIn(ctx), &t, r.Params.Arguments), nil
		})
	}
	server.AddReceivingMiddleware(d.listing())
	d.protocol = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server },
		&sdk.StreamableHTTPOptions{
			Stateless: true, JSONResponse: true,
			DisableLocalhostProtection: true, MaxRequestBodyBytes: -1, // ServeHTTP does both, and names the settings
		})
	return d
}

func (d *transport) offers(t *tool) bool { return t.effect <= signsIn || !d.config.Mcp.ReadOnly }

type requestKey struct{}

// requestIn returns the HTTP request that a call came in. The SDK keeps a context's values, and not its end.
func requestIn(ctx context.Context) *http.Request { return ctx.Value(requestKey{}).(*http.Request) }

func (d *transport) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := d.checkSite(r); err != nil {
		reply.Error(w, err)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(d.config.Mcp.MaxBodyBytes)))
	switch _, over := errors.AsType[*http.MaxBytesError](err); {
	case over:
		reply.Refuse(w, http.StatusRequestEntityTooLarge,
			wire.Refuse(wire.OverLimit, "The request is over Mcp.MaxBodyBytes (%d).", d.config.Mcp.MaxBodyBytes).Sentence)
	case err != nil:
		reply.Error(w, wire.Refuse(wire.Malformed, "The body could not be read to its end."))
	case bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")): // the SDK takes one from a caller who names no version
		reply.Error(w, wire.Refuse(wire.Malformed,
			"No version of MCP that is offered here has batches: send one call in a request."))
	default:
		passed := r.WithContext(context.WithValue(r.Context(), requestKey{}, r))
		passed.Body = io.NopCloser(bytes.NewReader(body))
		d.protocol.ServeHTTP(w, passed)
	}
}

// checkSite keeps out a page of another site that is open in somebody's browser, even if that site's name has been
// pointed at this server. An address in figures cannot be pointed anywhere.
func (d *transport) checkSite(r *http.Request) error {
	name := hostName(r.Host)
	if _, err := netip.ParseAddr(name); err != nil && !strings.EqualFold(name, "localhost") && !d.isPublic(r.Host) {
		return wire.Refuse(wire.Forbidden, "This server does not answer MCP as %s: that is not one of Transport.PublicHosts.",
			components.Quote(r.Host))
	}
	for _, origin := range r.Header.Values("Origin") {
		if page, err := url.Parse(origin); err != nil || page.Host == "" ||
			!strings.EqualFold(page.Host, r.Host) && !d.isPublic(page.Host) {
			return wire.Refuse(wire.Forbidden,
				"A page from %s may not use MCP here: that is neither this server nor one of Transport.PublicHosts.",
				components.Quote(origin))
		}
	}
	return nil
}

// isPublic reports whether a host is listed. An entry with no port stands for any.
func (d *transport) isPublic(host string) bool {
	return slices.ContainsFunc(d.config.Transport.PublicHosts, func(public string) bool {
		return strings.EqualFold(public, host) || strings.EqualFold(strings.Trim(public, "[]"), hostName(host))
	})
}

func hostName(host string) string { return (&url.URL{Host: host}).Hostname() }
