package cluster

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"strconv"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"
)

const (
	// hostFolder is where an embedded NATS keeps the registry, in the world's folder.
	hostFolder   = "nats"
	hostPatience = 30 * time.Second
	redialEvery  = 250 * time.Millisecond
)

func (k *Link) connect() (err error) {
	denied := rate.Sometimes{Interval: time.Minute}
	report := func(err error) {
		if errors.Is(err, nats.ErrAuthorization) {
			denied.Do(func() { k.Log.Error("NATS does not accept Cluster.Token or Cluster.CredentialsFile", "error", err) })
		} else {
			k.Log.Debug("NATS reported an error", "error", err)
		}
	}
	options := []nats.Option{
		nats.Name("throng " + k.name), nats.NoEcho(), nats.Timeout(patience), nats.FlusherTimeout(patience),
		nats.PingInterval(patience),
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.ReconnectWait(redialEvery), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // what cannot be sent now fails now
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { report(err) }),
		nats.ReconnectHandler(func(*nats.Conn) { k.keyrings.missed.Store(true) }),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) { report(err) }),
	}
	if k.settings.Token != "" {
		options = append(options, nats.Token(k.settings.Token))
	}
	if file := k.settings.CredentialsFile; file != "" {
		if !filepath.IsAbs(file) {
			file = filepath.Join(k.DataDir, file)
		}
		options = append(options, nats.UserCredentials(file))
	}
	if k.settings.Embedded {
		if err := k.startHost(); err != nil {
			return fmt.Errorf("cannot host NATS on Cluster.Listen (%s): %w", k.settings.Listen, err)
		}
		options = append(options, nats.InProcessServer(k.host))
		k.Log.Info("hosting NATS", "url", k.HostURL())
	}
	if k.conn, err = nats.Connect(k.settings.Url, options...); err != nil {
		return fmt.Errorf("cannot join NATS: %w", err)
	}
	return nil
}

// HostURL returns the Cluster.Url by which other realms join an embedded NATS.
func (k *Link) HostURL() string { return k.host.ClientURL() }

func (k *Link) startHost() (err error) {
	host, port, _ := net.SplitHostPort(k.settings.Listen) // the setting has been checked
	options := &natsserver.Options{
		ServerName: k.name, Host: host, Authorization: k.settings.Token, NoSigs: true,
		// a swap that was answered must outlast the power
		JetStream: true, StoreDir: filepath.Join(k.DataDir, hostFolder), SyncAlways: true,
	}
	if options.Port, _ = strconv.Atoi(port); options.Port == 0 {
		options.Port = natsserver.RANDOM_PORT
	}
	if k.host, err = natsserver.NewServer(options); err != nil {
		return err
	}
	log := hostLog{k.Log, make(chan error, 1)}
	k.host.SetLogger(log, false, false)
	k.host.Start()
	for deadline := time.Now().Add(hostPatience); !k.host.ReadyForConnections(pause); {
		if len(log.fatal) > 0 {
			return <-log.fatal
		} else if time.Now().After(deadline) {
			return errors.New("it did not start")
		}
	}
	return nil
}

// hostLog takes an embedded server's log. Any stranger can make it complain, so little is logged unless asked for, and
// never the traces, which hold what clients send.
type hostLog struct {
	*slog.Logger
	fatal chan error
}

func (h hostLog) Fatalf(format string, figures ...any) {
	err := fmt.Errorf(format, figures...)
	h.Error("NATS failed", "error", err)
	select {
	case h.fatal <- err:
	default:
	}
}

func (h hostLog) Errorf(format string, figures ...any) {
	h.Debug("NATS: " + fmt.Sprintf(format, figures...))
}
func (h hostLog) Warnf(format string, figures ...any) { h.Errorf(format, figures...) }
func (hostLog) Noticef(string, ...any)                {}
func (hostLog) Debugf(string, ...any)                 {}
func (hostLog) Tracef(string, ...any)                 {}
