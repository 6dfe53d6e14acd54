package server_test

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/acme"

	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/wire"
)

// certify writes a certificate for a name, and its key, and returns a pool that trusts it.
func certify(t *testing.T, certFile, keyFile, name string) *x509.CertPool {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	wanted := &x509.Certificate{
		DNSNames: []string{name}, NotAfter: time.Now().Add(90 * 24 * time.Hour), NotBefore: time.Now().Add(-time.Hour),
	}
	signed, err := x509.CreateCertificate(rand.Reader, wanted, wanted, key.Public(), key)
	check(t, err)
	secret, err := x509.MarshalECPrivateKey(key)
	check(t, err)
	certificate, private := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: secret})
	if certFile == keyFile {
		private = append(private, certificate...)
	}
	check(t, errors.Join(os.WriteFile(certFile, certificate, 0o600), os.WriteFile(keyFile, private, 0o600)))
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(certificate)
	return pool
}

// exchange sends raw bytes, over TLS if there is a configuration, and returns the start of the answer.
func (s *running) exchange(secure *tls.Config, preamble, request string) (string, error) {
	s.t.Helper()
	_, address, _ := strings.Cut(s.URL, "://")
	conn, err := net.Dial("tcp", address)
	check(s.t, err)
	s.t.Cleanup(func() { conn.Close() })
	if _, _ = io.WriteString(conn, preamble); secure != nil {
		conn = tls.Client(conn, secure)
	}
	if _, err := io.WriteString(conn, request); err != nil {
		return "", err
	}
	return bufio.NewReader(conn).ReadString('\n')
}

const (
	getWorld = "GET /world HTTP/1.1\r\nHost: a\r\n\r\n"
	upgrade  = "GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: " +
		"13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)

func (s *running) answers(status string, secure *tls.Config, preamble, request string) {
	s.t.Helper()
	if got, err := s.exchange(secure, preamble, request); !strings.Contains(got, status) {
		s.t.Errorf("%q gave %q, %v, and not %s", preamble+request, got, err, status)
	}
}

func TestACertificateIsServedAndRenewed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cert, key := filepath.Join(dir, "my  cert.pem"), filepath.Join(dir, "key.pem")
	old := certify(t, cert, key, "play.test")
	s := serveIn(t, dir, "Transport.TlsCert=my  cert.pem", "Transport.TlsKey="+key, "Transport.TrustedProxies=127.0.0.1")
	s.answers("101", &tls.Config{RootCAs: old, ServerName: "play.test"}, "", upgrade)
	check(t, os.WriteFile(cert, []byte("half written"), 0o600))
	s.answers("200", &tls.Config{RootCAs: old, ServerName: "play.test"}, "", getWorld)
	renewed := certify(t, cert, key, "play.test")
	check(t, os.Chtimes(cert, time.Time{}, time.Now().Add(time.Minute)))
	s.answers("200", &tls.Config{RootCAs: renewed, ServerName: "play.test"}, proxied("203.0.113.1"), getWorld)
}

func TestAcmeAsksOnlyForPublicHostsAndKeepsWhatItGets(t *testing.T) {
	t.Parallel()
	var asked atomic.Int64
	authority := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer authority.Close()
	dir := t.TempDir()
	s := serveWith(t, server.Options{
		DataDir: dir, Acme: &acme.Client{DirectoryURL: authority.URL, HTTPClient: authority.Client()},
	},
		"Transport.AcmeEmail=op@example.org", "Transport.PublicHosts=kept.test,new.test:8443")
	check(t, os.Mkdir(filepath.Join(dir, "acme"), 0o700))
	cached := filepath.Join(dir, "acme", "kept.test")
	s.answers("200", &tls.Config{RootCAs: certify(t, cached, cached, "kept.test"), ServerName: "kept.test"}, "", getWorld)
	if _, err := s.exchange(&tls.Config{ServerName: "stranger.test"}, "", getWorld); err == nil || asked.Load() > 0 {
		t.Errorf("another name gave %v, and %d requests", err, asked.Load())
	}
	if _, err := s.exchange(&tls.Config{ServerName: "new.test"}, "", getWorld); err == nil || asked.Load() == 0 {
		t.Errorf("a public name gave %v, and %d requests", err, asked.Load())
	}
}

func proxied(visitor string) string { return "PROXY TCP4 " + visitor + " 192.0.2.1 5000 443\r\n" }

func register(name, header string) string {
	body := `{"loginName":"` + name + `"}`
	return fmt.Sprintf("POST /api/accounts HTTP/1.1\r\nHost: a\r\n%sContent-Length: %d\r\n\r\n%s", header, len(body), body)
}

func TestBehindAProxyBucketsAndBansArePerVisitorAndNobodyIsLocal(t *testing.T) {
	s := serve(t, "Transport.TrustedProxies=127.0.0.0/8", "AccountApi.RegistrationBurst=1",
		"Transport.MaxConnectionsPerAddress=1")
	s.answers("201", nil, proxied("203.0.113.1"), register("ada", ""))
	s.answers("429", nil, proxied("203.0.113.1"), register("bob", "X-Forwarded-For: 203.0.113.9\r\n"))
	s.answers("201", nil, proxied("203.0.113.2"), register("bob", ""))
	s.answers("101", nil, proxied("203.0.113.1"), upgrade)
	s.answers("429", nil, proxied("203.0.113.1"), upgrade)
	s.order(admin.Order{Command: "ban", Player: "0.0.0.0/0"})
	s.answers("403", nil, proxied("203.0.113.2"), getWorld)
	if _, err := s.Admin.Send(t.Context(), admin.Order{Command: "ban", Player: "127.0.0.1"}); err == nil {
		t.Errorf("the proxy was banned")
	}
	s.join("")
	second := s.join("") // the proxy itself is neither capped nor banned
	check(t, second.Send(&wire.SimulationControl{Speed: 0}))
	second.expectError("Only a connection from the machine")
}

func TestOnlyAListedAddressMaySpeakTheProxyProtocol(t *testing.T) {
	s := serve(t, "Transport.TrustedProxies=192.0.2.1", "Transport.MaxConnectionsPerAddress=1")
	s.answers("400", nil, proxied("203.0.113.1"), getWorld)
	refused := false
	for i := 0; i < 80 && !refused; i++ { // each is left open
		_, err := s.exchange(nil, "", getWorld)
		refused = err != nil && i >= 60
	}
	if !refused {
		t.Errorf("one address may hold any number of idle connections")
	}
}
