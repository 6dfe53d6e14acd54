//go:build linux || darwin

package cluster_test

import (
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/wire"
)

// refuseWrites fails every write of this process to a file, as a full disk does, until its function is called.
func refuseWrites(t *testing.T) (allow func()) {
	var was syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &was))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: was.Max}))
	allow = func() { check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &was)) }
	t.Cleanup(allow)
	return allow
}

// The realms' own rows are in memory, so only NATS is struck.
func TestAnEmbeddedNATSRecoversFromAFullDisk(t *testing.T) {
	t.Parallel()
	if mark := "THRONG_TEST_ALONE"; os.Getenv(mark) == "" { // the limit is a whole process's
		alone := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
		alone.Env = append(os.Environ(), mark+"=1")
		if out, err := alone.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	sets := []string{"Cluster.GoneSeconds=1", waitedOut}
	host := newHost(t, sets...)
	hostLog := listen(t, host)
	linked.Link(t, host)
	guest := newRealm(t, "guest", nil, append(sets, "Cluster.Url="+host.Server().Link.HostURL())...)
	guestLog := listen(t, guest)
	linked.Link(t, host, guest)
	ada, away := linked.Born(t, host, "ada")
	bob, home := linked.Born(t, host, "bob")
	away = travel(t, away, "guest")
	health := func() string { return fetch(t, host.Server().URL+"/healthz", "") }

	allow := refuseWrites(t)
	hostLog("the embedded NATS cannot write", "file too large")
	guestLog("NATS did not store a write", "this realm is not linked")
	has(t, health(), "embedded NATS cannot write")
	for s, c := range map[*linked.Session]struct{ to, words string }{
		home: {"guest", "embedded NATS cannot write"}, away: {"host", "takes no writes"},
	} {
		_, err := s.Try(&wire.Travel{Realm: c.to})
		refused(t, err, wire.Unavailable, c.words)
		s.Must(t, &wire.Say{Text: "not frozen"})
	}
	if count := strings.Count(hostLog(), "the embedded NATS cannot write, so"); count > 4 {
		t.Errorf("the failure was logged %d times", count)
	}

	allow()
	linked.Until(t, "the host is healthy", func() bool { return strings.Contains(health(), `"ok"`) })
	linked.Link(t, host, guest)
	travel(t, away, "host")
	travel(t, home, "guest")
	audit(t, []*linked.Realm{host, guest}, ada, bob)
}

func TestAStrangerAtAnEmbeddedNATSIsNotLogged(t *testing.T) {
	t.Parallel()
	host := newHost(t)
	logged := listen(t, host)
	linked.Link(t, host)
	for _, sent := range []string{"nonsense\r\n", "CONNECT {\"auth_token\":\"guess\"}\r\n", "CONNECT {]\r\n"} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(host.Server().Link.HostURL(), "nats://"))
		check(t, err)
		_, err = io.WriteString(conn, sent)
		check(t, err)
		_, _ = io.Copy(io.Discard, conn) // until the server hangs up, in whichever way
		check(t, conn.Close())
	}
	if host.Stop(); strings.Contains(logged(), "the embedded NATS") {
		t.Errorf("it logged %s", logged())
	}
}
