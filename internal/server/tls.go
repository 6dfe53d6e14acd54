package server

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// secure returns how to serve HTTPS, or nil for plain HTTP. HTTP/2 is left out, since a socket needs HTTP/1.1.
func (o *Options) secure() (*tls.Config, error) {
	settings := &o.Config.Transport
	var hosts []string
	for _, host := range settings.PublicHosts {
		hosts = append(hosts, (&url.URL{Host: host}).Hostname())
	}
	if settings.AcmeEmail != "" {
		manager := &autocert.Manager{
			Prompt: autocert.AcceptTOS, Email: settings.AcmeEmail, HostPolicy: autocert.HostWhitelist(hosts...),
			Cache: autocert.DirCache(o.path("acme")), Client: o.Acme,
		}
		return &tls.Config{
			GetCertificate: logged(o.Log, hosts, manager.GetCertificate), NextProtos: []string{"http/1.1", acme.ALPNProto},
		}, nil
	}
	if settings.TlsCert == "" {
		return nil, nil
	}
	pair := &keyPair{certFile: o.path(settings.TlsCert), keyFile: o.path(settings.TlsKey), log: o.Log}
	if err := pair.refresh(); err != nil {
		return nil, fmt.Errorf("Transport.TlsCert and Transport.TlsKey: %w", err)
	}
	return &tls.Config{GetCertificate: logged(o.Log, hosts, pair.get), NextProtos: []string{"http/1.1"}}, nil
}

// path places a setting's path, which if relative starts at the world's folder.
func (o *Options) path(given string) string {
	if filepath.IsAbs(given) {
		return given
	}
	return filepath.Join(o.DataDir, given)
}

// keyPair is a certificate that is read again when either of its files changes, as they do at each renewal.
type keyPair struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	changed [2]time.Time
	current *tls.Certificate
}

func (k *keyPair) refresh() error {
	var changed [2]time.Time
	for i, file := range [...]string{k.certFile, k.keyFile} {
		if info, err := os.Stat(file); err == nil {
			changed[i] = info.ModTime()
		}
	}
	if changed == k.changed && k.current != nil {
		return nil
	}
	k.changed = changed
	pair, err := tls.LoadX509KeyPair(k.certFile, k.keyFile)
	if err == nil {
		k.current = &pair
	}
	return err
}

func (k *keyPair) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.refresh(); err != nil {
		k.log.Warn("the new certificate cannot be used, so the old one stays", "error", err)
	}
	return k.current, nil
}
