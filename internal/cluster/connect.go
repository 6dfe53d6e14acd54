package cluster

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
)

const redialEvery = 250 * time.Millisecond

func (k *Link) connect() (err error) {
	options := []nats.Option{
		nats.Name("throng " + k.name), nats.NoEcho(), nats.Timeout(k.timeout), nats.FlusherTimeout(k.timeout),
		nats.PingInterval(k.timeout),
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.ReconnectWait(redialEvery), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // what cannot be sent now fails now
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { k.reportConnection(err) }),
		nats.ReconnectHandler(func(*nats.Conn) { k.recheck() }),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) { k.reportConnection(err) }),
	}
	if k.settings.Token != "" {
		options = append(options, nats.Token(k.settings.Token))
	}
	if file := k.settings.CredentialsFile; file != "" {
		options = append(options, nats.UserCredentials(k.path(file)))
	}
	if file := k.settings.CaFile; file != "" {
		options = append(options, nats.RootCAs(k.path(file)))
	}
	if k.settings.Embedded {
		if err := k.startHost(); err != nil {
			return err
		}
		k.spawn(k.tendHost)
		options = append(options, nats.InProcessServer(k.host))
	}
	if k.conn, err = nats.Connect(k.settings.Url, options...); err != nil {
		return fmt.Errorf("cannot join NATS: %w", err)
	}
	return nil
}

// path starts a relative path at the world's folder.
func (k *Link) path(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(k.DataDir, file)
}

// reportConnection logs a failure of the connection, with the settings that may be at fault.
func (k *Link) reportConnection(err error) {
	is := func(kinds ...error) bool {
		return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
	}
	switch {
	case is(nats.ErrAuthorization, nats.ErrAuthExpired, nats.ErrAuthRevoked, nats.ErrAccountAuthExpired):
		k.faults.report(slog.LevelError, "NATS does not accept Cluster.Token or Cluster.CredentialsFile", err)
	case is(nats.ErrTLS, nats.ErrSecureConnWanted, nats.ErrSecureConnRequired):
		k.faults.report(slog.LevelError, "TLS with NATS failed: check its certificate, Cluster.Url and Cluster.CaFile", err)
	default:
		k.faults.report(slog.LevelWarn, "the connection to NATS reported an error", err)
	}
}
