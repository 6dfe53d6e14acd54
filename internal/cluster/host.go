package cluster

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/throng/throng/internal/wire"
)

const (
	// hostFolder is where an embedded NATS keeps the registry, in the world's folder.
	hostFolder = "nats"
	// hostPatience is how long it may take to start, or over one exchange of a backup or a restore. Both load the disk.
	hostPatience = 30 * time.Second
	// hostMaxBytes is no limit. Left to itself, NATS keeps for good to a share of what was free when it started.
	hostMaxBytes = 1 << 60
	// probeBytes must be written before a NATS that has failed is started again.
	probeBytes = 1 << 20
	// longestRepairWait bounds the wait between restarts that do not help.
	longestRepairWait = time.Minute
)

var errHostFailed = &wire.Refusal{Code: wire.Unavailable, RetryAfter: 10 * time.Second,
	Sentence: "This realm's embedded NATS cannot write the registry of linked realms to its disk, so nobody can " +
		"travel. It recovers by itself once the disk has room."}

// host is an embedded NATS. After one failed write NATS takes no other until it is started again, so the server within
// a host is replaced from time to time.
type host struct {
	options natsserver.Options
	faults  *faultLog
	running atomic.Pointer[natsserver.Server] // the last that was started
	broken  atomic.Pointer[error]             // why it takes no writes
}

// newHost returns one that keeps its files in a folder, and listens nowhere.
func newHost(folder string, faults *faultLog) *host {
	return &host{faults: faults, options: natsserver.Options{
		NoSigs: true, DontListen: true, JetStream: true, StoreDir: folder, JetStreamMaxStore: hostMaxBytes,
		SyncAlways: true, // a swap that was answered must outlast the power
	}}
}

// startHost hosts NATS for the other realms.
func (k *Link) startHost() error {
	if err := restoreRegistry(k.ctx, k.DataDir, k.faults); err != nil {
		return err
	}
	k.host = newHost(filepath.Join(k.DataDir, hostFolder), k.faults)
	options := &k.host.options
	options.ServerName, options.Authorization, options.DontListen = k.name, k.settings.Token, false
	address, port, _ := net.SplitHostPort(k.settings.Listen) // the setting has been checked
	options.Host = address
	if options.Port, _ = strconv.Atoi(port); options.Port == 0 {
		options.Port = natsserver.RANDOM_PORT
	}
	if err := k.host.start(); err != nil {
		return fmt.Errorf("cannot host NATS on Cluster.Listen (%s): %w", k.settings.Listen, err)
	}
	options.Port = k.host.running.Load().Addr().(*net.TCPAddr).Port // for the next start
	k.Log.Info("hosting NATS", "url", k.HostURL())
	return nil
}

// HostURL returns the Cluster.Url by which other realms join an embedded NATS.
func (k *Link) HostURL() string { return k.host.running.Load().ClientURL() }

// HostFault returns a refusal while this realm's embedded NATS cannot write.
func (k *Link) HostFault() error {
	if k.host != nil && k.host.broken.Load() != nil {
		return errHostFailed
	}
	return nil
}

// tendHost starts a failed NATS again once there is room. Until then it is left running, for reads and for chat.
func (k *Link) tendHost() {
	var repairAt time.Time
	for wait := redialEvery; rest(k.ctx, redialEvery); {
		cause := k.host.check()
		if cause == nil {
			continue
		}
		k.faults.report(slog.LevelError, "the embedded NATS cannot write, so travel is refused until it can", cause)
		if time.Now().Before(repairAt) || k.world.DiskLow() != nil || probe(k.DataDir) != nil {
			continue
		}
		if time.Since(repairAt) > longestRepairWait {
			wait = redialEvery
		}
		k.host.stop()
		if err := k.host.start(); err != nil {
			k.host.broken.Store(&err)
		} else if k.host.check() == nil {
			k.Log.Info("the embedded NATS was started again, since its disk has room")
		}
		repairAt, wait = time.Now().Add(wait), min(2*wait, longestRepairWait)
	}
}

// probe returns nil if a folder's disk takes a write.
func probe(folder string) error {
	file, err := os.Create(filepath.Join(folder, ".probe"))
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, probeBytes))
	return errors.Join(err, file.Sync(), file.Close(), os.Remove(file.Name()))
}

// check returns why the server takes no writes, or nil.
func (h *host) check() error {
	h.examine(&natsserver.HealthzOptions{JSEnabledOnly: true})
	if cause := h.broken.Load(); cause != nil {
		return *cause
	}
	return nil
}

func (h *host) examine(what *natsserver.HealthzOptions) {
	if health := h.running.Load().Healthz(what); health.Error != "" {
		h.broken.CompareAndSwap(nil, new(errors.New(health.Error)))
	}
}

func (h *host) start() error {
	// Only these are examined, since NATS reports a stream that is being made as one that it could not recover.
	stored, _ := os.ReadDir(filepath.Join(
		h.options.StoreDir, natsserver.JetStreamStoreDir, natsserver.DEFAULT_GLOBAL_ACCOUNT, "streams"))
	server, err := natsserver.NewServer(h.options.Clone())
	if err != nil {
		return err
	}
	former, log := h.broken.Load(), hostLog{h, make(chan error, 1)}
	server.SetLogger(log, false, false)
	h.running.Store(server)
	server.Start()
	for deadline := time.Now().Add(hostPatience); !server.ReadyForConnections(pause); {
		if len(log.fatal) > 0 {
			return <-log.fatal
		} else if time.Now().After(deadline) {
			return errors.New("it did not start")
		}
	}
	h.broken.CompareAndSwap(former, nil) // unless it has already failed anew
	for _, stream := range stored {
		if !strings.HasPrefix(stream.Name(), ".") { // NATS is deleting it
			h.examine(&natsserver.HealthzOptions{Account: natsserver.DEFAULT_GLOBAL_ACCOUNT, Stream: stream.Name()})
		}
	}
	return nil
}

func (h *host) stop() {
	if server := h.running.Load(); server != nil {
		server.Shutdown()
		server.WaitForShutdown()
	}
}

// InProcessConn connects to whichever server is running.
func (h *host) InProcessConn() (net.Conn, error) { return h.running.Load().InProcessConn() }

// hostLog takes an embedded server's log, but never the traces, which hold what clients send.
type hostLog struct {
	*host
	fatal chan error
}

func (h hostLog) Fatalf(format string, figures ...any) {
	err := fmt.Errorf(format, figures...)
	h.faults.report(slog.LevelError, "NATS failed", err)
	select {
	case h.fatal <- err:
	default:
	}
}

func (h hostLog) Errorf(format string, figures ...any) {
	h.complain(slog.LevelError, "the embedded NATS reported an error", fmt.Sprintf(format, figures...))
}

func (h hostLog) Warnf(format string, figures ...any) {
	h.complain(slog.LevelWarn, "the embedded NATS warned", fmt.Sprintf(format, figures...))
}

func (h hostLog) complain(level slog.Level, message, line string) {
	if strings.Contains(line, " - cid:") { // it is about one connection, which any stranger can make
		h.faults.log.Debug("NATS: " + line)
		return
	}
	cause := errors.New(line)
	if strings.Contains(strings.ToLower(line), "critical write error") { // of a stream, or of the files under it
		h.broken.Store(&cause)
	}
	h.faults.report(level, message, cause)
}

func (hostLog) Noticef(string, ...any) {}
func (hostLog) Debugf(string, ...any)  {}
func (hostLog) Tracef(string, ...any)  {}
