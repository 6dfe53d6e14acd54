package server

import (
	"crypto/tls"
	"log/slog"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// Any stranger can make a handshake fail, so each kind of trouble is logged at most so often.
const certificateLogEvery = 10 * time.Minute

type certificateSource = func(*tls.ClientHelloInfo) (*tls.Certificate, error)

// logged says when the certificate for one of some hosts cannot be had or is for another name, and when any is near its
// end. A renewal that fails in the background shows in no other way.
func logged(log *slog.Logger, hosts []string, get certificateSource) certificateSource {
	missing, misnamed := rate.Sometimes{Interval: certificateLogEvery}, rate.Sometimes{Interval: certificateLogEvery}
	ending := rate.Sometimes{Interval: certificateLogEvery}
	return func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		pair, err := get(hello)
		host := hello.ServerName
		ours := slices.ContainsFunc(hosts, func(public string) bool { return strings.EqualFold(public, host) })
		if err != nil && ours {
			missing.Do(func() { log.Error("there is no certificate to serve", "host", host, "error", err) })
		}
		if err != nil || pair.Leaf == nil { // that of a challenge has none
			return pair, err
		}
		leaf := pair.Leaf
		if ours && leaf.VerifyHostname(host) != nil {
			misnamed.Do(func() { log.Error("the certificate is for other names", "host", host, "names", leaf.DNSNames) })
		}
		if time.Until(leaf.NotAfter) < leaf.NotAfter.Sub(leaf.NotBefore)/10 {
			ending.Do(func() {
				log.Error("the certificate has not been renewed", "names", leaf.DNSNames, "ends", leaf.NotAfter)
			})
		}
		return pair, nil
	}
}

// complaints takes the HTTP server's log. Any stranger can make it complain, so little is logged unless asked for.
type complaints struct {
	log     *slog.Logger
	refused rate.Sometimes
}

func newComplaints(log *slog.Logger) *complaints {
	return &complaints{log: log, refused: rate.Sometimes{Interval: certificateLogEvery}}
}

func (c *complaints) Write(line []byte) (int, error) {
	text := strings.TrimSpace(string(line))
	c.log.Debug(text)
	if _, alert, sent := strings.Cut(text, "remote error: tls: "); sent && strings.Contains(alert, "certificate") {
		c.refused.Do(func() { c.log.Warn("a visitor did not accept the certificate", "error", alert) })
	}
	return len(line), nil
}
