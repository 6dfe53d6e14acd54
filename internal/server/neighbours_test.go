package server_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/acme"

	"github.com/throng/throng/docs"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/transport/admin"
)

const publicHost = "play.example.org"

// fromManual returns the operator's manual's block in a language that holds some word.
func fromManual(t *testing.T, language, word string) string {
	t.Helper()
	page, err := docs.Pages.ReadFile("operating.md")
	check(t, err)
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if strings.Contains(block[1], word) {
			return block[1]
		}
	}
	t.Fatalf("the manual has no %s with %s", language, word)
	return ""
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	return filepath.Join(dir, name)
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

// neighbour runs a program until the test ends, and waits until it listens on a port of loopback.
func neighbour(t *testing.T, dir, port, program string, arguments ...string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s was not found", program)
	}
	var output testworld.Log
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Env = []string{"HOME=" + dir, "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = dir, &output, &output, 5*time.Second
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	check(t, command.Start())
	t.Cleanup(func() {
		if _ = command.Wait(); t.Failed() {
			t.Logf("%s said:\n%s", program, output.Take())
		}
	})
	eventually(t, program+" to listen", func() error {
		conn, err := net.Dial("tcp", "127.0.0.1:"+port)
		if err == nil {
			conn.Close()
		}
		return err
	})
}

func eventually(t *testing.T, what string, try func() error) {
	t.Helper()
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		if err := try(); err == nil {
			return
		} else if time.Since(began) > time.Minute {
			t.Fatalf("waited for %s: %v", what, err)
		}
	}
}

// authority is a local ACME server, to which every name is loopback, and which sends its challenges to one port.
type authority struct {
	directory, certFile string
	client              *http.Client
	management          string
}

func newAuthority(t *testing.T, challengePort string) *authority {
	t.Helper()
	dir, names, port, management := t.TempDir(), freePort(t), freePort(t), freePort(t)
	a := &authority{directory: "https://localhost:" + port + "/dir", certFile: filepath.Join(dir, "cert.pem")}
	trusted := certify(t, a.certFile, filepath.Join(dir, "key.pem"), "localhost")
	a.client = &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true,
	}}
	a.management = "https://localhost:" + management
	neighbour(t, dir, names, "pebble-challtestsrv", "-dns01", "127.0.0.1:"+names, "-defaultIPv6", "", "-http01", "",
		"-https01", "", "-tlsalpn01", "", "-management", "127.0.0.1:"+freePort(t))
	settings := write(t, dir, "pebble.json", fmt.Sprintf(`{"pebble": {"listenAddress": "127.0.0.1:%s",
		"managementListenAddress": "127.0.0.1:%s", "certificate": "cert.pem", "privateKey": "key.pem",
		"httpPort": %s, "tlsPort": %s}}`, port, management, freePort(t), challengePort))
	neighbour(t, dir, port, "pebble", "-config", settings, "-dnsserver", "127.0.0.1:"+names)
	return a
}

// roots returns what trusts the certificates that it issues.
func (a *authority) roots(t *testing.T) *x509.CertPool {
	t.Helper()
	pool := x509.NewCertPool()
	eventually(t, "the root certificate", func() error {
		response, err := a.client.Get(a.management + "/roots/0")
		if err != nil {
			return err
		}
		defer response.Body.Close()
		root, err := io.ReadAll(response.Body)
		pool.AppendCertsFromPEM(root)
		return err
	})
	return pool
}

// front is where visitors reach a world over HTTPS. Each has an address of loopback to itself.
type front struct {
	t     *testing.T
	port  string
	roots *x509.CertPool
}

func (f front) dial(visitor int) (net.Conn, error) {
	from := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(visitor))}, Timeout: 30 * time.Second}
	secure := &tls.Dialer{NetDialer: from, Config: &tls.Config{RootCAs: f.roots, ServerName: publicHost}}
	return secure.DialContext(context.Background(), "tcp", "127.0.0.1:"+f.port)
}

func (f front) awaitCertificate() {
	f.t.Helper()
	eventually(f.t, "a certificate", func() error {
		conn, err := f.dial(1)
		if err == nil {
			conn.Close()
		}
		return err
	})
}

// call is [running.call] for a visitor. A socket stays open until the test ends.
func (f front) call(visitor int, method, path, body string, headers ...string) answer {
	f.t.Helper()
	conn, err := f.dial(visitor)
	check(f.t, err)
	f.t.Cleanup(func() { conn.Close() })
	request, err := http.NewRequestWithContext(f.t.Context(), method, "https://"+publicHost+":"+f.port+path,
		strings.NewReader(body))
	check(f.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	check(f.t, request.Write(conn))
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	check(f.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(f.t, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (f front) socket(visitor int, headers ...string) answer {
	f.t.Helper()
	return f.call(visitor, http.MethodGet, "/ws", "", append(headers, "Upgrade", "websocket", "Connection", "Upgrade",
		"Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")...)
}

func behindAProxy(t *testing.T) (s *running, address string) {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "throng.toml", fromManual(t, "toml", "TrustedProxies"))
	s = serveIn(t, dir, "Transport.MaxConnectionsPerAddress=2", "Transport.HelloSeconds=120",
		"AccountApi.FailedSignInsPerMinute=1")
	return s, strings.TrimPrefix(s.URL, "http://")
}

func (f front) tellsVisitorsApart(s *running) {
	t := f.t
	f.awaitCertificate()
	f.call(1, http.MethodGet, "/status", "").expect(t, http.StatusOK, "wss://"+publicHost+":"+f.port+"/ws")
	f.call(1, http.MethodPost, "/mcp", `{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`,
		"Content-Type", "application/json", "Accept", "application/json, text/event-stream").
		expect(t, http.StatusOK, "world_join")
	for visitor := 1; visitor <= 70; visitor++ {
		f.socket(visitor).expect(t, http.StatusSwitchingProtocols)
	}
	f.socket(1).expect(t, http.StatusSwitchingProtocols)
	f.socket(1, "X-Forwarded-For", "203.0.113.9").expect(t, http.StatusTooManyRequests, "MaxConnectionsPerAddress")

	ada := s.join("ada")
	signIn := func(visitor int, token string) answer {
		return f.call(visitor, http.MethodGet, "/api/accounts/me", "", "X-World-Player", "ada", "X-World-Token", token)
	}
	for range 12 {
		signIn(2, "stale")
	}
	signIn(2, "stale").expect(t, http.StatusTooManyRequests)
	signIn(3, "stale").expect(t, http.StatusUnauthorized)
	signIn(2, ada.Token).expect(t, http.StatusOK)

	s.order(admin.Order{Command: "ban", Player: "127.0.1.4"})
	f.call(4, http.MethodGet, "/world", "", "X-Forwarded-For", "127.0.1.5").expect(t, http.StatusForbidden)
	f.call(5, http.MethodGet, "/world", "", "X-Forwarded-For", "127.0.1.4").expect(t, http.StatusOK)
}

func TestBehindNginx(t *testing.T) {
	s, address := behindAProxy(t)
	dir, port := t.TempDir(), freePort(t)
	roots := certify(t, filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem"), publicHost)
	site := strings.NewReplacer("443", "127.0.0.1:"+port, "/etc/ssl/throng", dir, "127.0.0.1:7777", address).
		Replace(fromManual(t, "nginx", "proxy_pass"))
	var scratch string
	for _, use := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		scratch += fmt.Sprintf("%s_temp_path %s;\n", use, dir)
	}
	settings := write(t, dir, "nginx.conf", "daemon off; master_process off; pid nginx.pid; error_log stderr;\n"+
		"events {}\nhttp {\naccess_log off;\n"+scratch+site+"}\n")
	neighbour(t, dir, port, "nginx", "-p", dir, "-e", "stderr", "-c", settings)
	front{t, port, roots}.tellsVisitorsApart(s)
}

func TestBehindCaddyWithACertificateFromAcme(t *testing.T) {
	s, address := behindAProxy(t)
	dir, port := t.TempDir(), freePort(t)
	issuer := newAuthority(t, port)
	settings := write(t, dir, "Caddyfile", fmt.Sprintf(`{
		admin off
		auto_https disable_redirects
		default_bind 127.0.0.1
		https_port %s
		http_port %s
		cert_issuer acme {
			dir %s
			test_dir %[3]s
			trusted_roots %s
			disable_http_challenge
		}
	}
	`, port, freePort(t), issuer.directory, issuer.certFile)+
		strings.ReplaceAll(fromManual(t, "caddyfile", "reverse_proxy"), "127.0.0.1:7777", address))
	neighbour(t, dir, port, "caddy", "run", "--config", settings, "--adapter", "caddyfile")
	front{t, port, issuer.roots(t)}.tellsVisitorsApart(s)
}

func TestTheServerGetsItsOwnCertificateFromAcme(t *testing.T) {
	t.Parallel()
	dir, client := t.TempDir(), new(acme.Client)
	write(t, dir, "throng.toml", fromManual(t, "toml", "AcmeEmail"))
	s := serveWith(t, server.Options{DataDir: dir, Acme: client}, "Backup.Folder=")
	port := s.URL[strings.LastIndex(s.URL, ":")+1:]
	issuer := newAuthority(t, port)
	client.DirectoryURL, client.HTTPClient = issuer.directory, issuer.client
	front{t, port, issuer.roots(t)}.call(1, http.MethodGet, "/status", "").expect(t, http.StatusOK, "wss://")
}

func TestTroubleWithCertificatesAndProxiesIsLoggedOnce(t *testing.T) {
	t.Parallel()
	var log testworld.Log
	dir := t.TempDir()
	roots := certify(t, filepath.Join(dir, "c.pem"), filepath.Join(dir, "c.pem"), "other.test")
	s := serveWith(t, server.Options{DataDir: dir, Log: slog.New(slog.NewTextHandler(&log, nil))},
		"Transport.TlsCert=c.pem", "Transport.TlsKey=c.pem", "Transport.PublicHosts=play.test",
		"AccountApi.RegistrationBurst=1")
	for i, status := range []string{"201", "429"} {
		if _, err := s.exchange(&tls.Config{RootCAs: roots, ServerName: "play.test"}, "", getWorld); err == nil {
			t.Error("a certificate for another name was taken")
		}
		s.answers(status, &tls.Config{RootCAs: roots, ServerName: "other.test"}, "",
			register(fmt.Sprint("ada", i), fmt.Sprintf("X-Forwarded-For: 203.0.113.%d\r\n", i)))
	}
	var text string
	for _, part := range []string{"is for other names", "did not accept the certificate", "Transport.TrustedProxies"} {
		eventually(t, part, func() error {
			if text += log.Take(); strings.Count(text, part) != 1 {
				return fmt.Errorf("the log is:\n%s", text)
			}
			return nil
		})
	}
}

func TestOnlyWhatTrustedProxiesAddedIsBelieved(t *testing.T) {
	s := serve(t, "Transport.TrustedProxies=127.0.0.1,10.0.0.0/8")
	s.order(admin.Order{Command: "ban", Player: "203.0.113.1"})
	s.order(admin.Order{Command: "ban", Player: "2001:db8::1"})
	for hops, status := range map[string]string{
		"203.0.113.1": "403", "203.0.113.1:5000": "403", "[2001:DB8::1]": "403", "::ffff:203.0.113.1": "403",
		"198.51.100.1, 203.0.113.1, 10.1.1.1": "403", "198.51.100.1\r\nX-Forwarded-For: 203.0.113.1": "403",
		"203.0.113.1, 198.51.100.1": "200", "203.0.113.1, unknown, 10.1.1.1": "200", "": "200",
	} {
		s.answers(status, nil, "", "GET /world HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: "+hops+"\r\n\r\n")
	}
}

func TestTheServiceIsRestartedAfterACrash(t *testing.T) {
	unit, err := os.ReadFile("../../deploy/throng.service")
	check(t, err)
	// Go ends a panic with status 2.
	if text := string(unit); !strings.Contains(text, "\nRestart=on-failure\n") ||
		regexp.MustCompile(`(?m)^(RestartPrevent|Success)ExitStatus`).MatchString(text) {
		t.Errorf("the unit is:\n%s", text)
	}
}
