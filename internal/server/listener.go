package server

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pires/go-proxyproto"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/link"
)

// ports is the two listeners of a server, before it serves on them.
type ports struct {
	public, admin net.Listener
	secure        *tls.Config // of the public one, or nil
}

func (o *Options) listen(public, admin string) (open ports, err error) {
	if open.secure, err = o.secure(); err != nil {
		return ports{}, err
	}
	if open.public, err = net.Listen("tcp", public); err != nil {
		return ports{}, fmt.Errorf("cannot listen on %s: %w", public, err)
	}
	if open.admin, err = net.Listen("tcp", admin); err != nil {
		open.close()
		return ports{}, fmt.Errorf("cannot listen on %s: %w", admin, err)
	}
	return open, nil
}

func (p ports) close() {
	for _, listener := range []net.Listener{p.public, p.admin} {
		if listener != nil {
			_ = listener.Close() // nothing has been accepted
		}
	}
}

// spareConnections is how many connections there may be for pages and calls, beside the sockets: of one address, and
// sixteen times that in all.
const spareConnections = 64

// sendBufferBytes bounds what the system holds for one connection. Left to itself, it keeps megabytes for a reader that
// has stopped, where no limit of ours counts them.
const sendBufferBytes = 128 << 10

// publicListener is the public listener. It reads the PROXY protocol from those who may speak it, and bounds the
// connections that have not become sockets, which nothing else counts.
type publicListener struct {
	net.Listener
	limits    *config.Transport
	proxies   ratelimit.Networks
	outlet    *link.Outlet
	open      atomic.Int64
	byAddress ratelimit.Counts
}

func (d *publicListener) Accept() (net.Conn, error) {
	for {
		raw, err := d.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if d.open.Load() >= int64(d.limits.MaxConnections+16*spareConnections) {
			_ = raw.Close()
			continue
		}
		d.open.Add(1)
		_ = raw.(*net.TCPConn).SetWriteBuffer(sendBufferBytes) // it fails only if the connection has, which a read reports
		c := &visit{Conn: d.outlet.Meter(raw), raw: raw, publicListener: d}
		if d.proxies.Hold(raw.RemoteAddr().String()) {
			c.Conn = proxyproto.NewConn(c.Conn, proxyproto.WithPolicy(proxyproto.USE),
				proxyproto.SetReadHeaderTimeout(time.Duration(d.limits.HelloSeconds)*time.Second))
		}
		return c, nil
	}
}

// visit is counted against its address at its first read, since learning the address may take one.
type visit struct {
	net.Conn
	raw            net.Conn
	publicListener *publicListener

	entering, leaving sync.Once
	address           ratelimit.Address
	counted, refused  bool
}

func (v *visit) Read(p []byte) (int, error) {
	v.entering.Do(func() {
		if d, remote := v.publicListener, v.RemoteAddr().String(); !d.proxies.Hold(remote) {
			v.address = ratelimit.AddressOf(remote)
			v.counted = d.byAddress.Enter(v.address, d.limits.MaxConnectionsPerAddress+spareConnections)
			v.refused = !v.counted
		}
	})
	if v.refused {
		return 0, io.EOF
	}
	return v.Conn.Read(p)
}

func (v *visit) Close() error {
	err := v.Conn.Close()
	v.leaving.Do(func() {
		v.entering.Do(func() {}) // waits for one that is under way
		if v.publicListener.open.Add(-1); v.counted {
			v.publicListener.byAddress.Leave(v.address)
		}
	})
	return err
}

func (v *visit) CloseWrite() error { return v.raw.(*net.TCPConn).CloseWrite() }
