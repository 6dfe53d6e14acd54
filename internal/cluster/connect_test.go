package cluster_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/linked"
)

// listen keeps what a realm logs at warn and above. Its function waits for some words, and returns all so far.
func listen(t *testing.T, r *linked.Realm) func(parts ...string) string {
	log, logged := new(testworld.Log), ""
	r.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return func(parts ...string) string {
		t.Helper()
		logged += log.Take()
		for _, part := range parts {
			linked.Until(t, r.Name+" logs "+part, func() bool {
				logged += log.Take()
				return strings.Contains(logged, part)
			})
		}
		return logged
	}
}

// privateCA returns a new CA's certificate, and one for loopback that it has signed.
func privateCA(t *testing.T) (caFile []byte, signed tls.Certificate) {
	issue := func(c, parent *x509.Certificate, signer ed25519.PrivateKey) (*x509.Certificate, ed25519.PrivateKey) {
		public, private, err := ed25519.GenerateKey(nil)
		if check(t, err); signer == nil {
			signer = private
		}
		c.NotBefore, c.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
		der, err := x509.CreateCertificate(rand.Reader, c, parent, public, signer)
		check(t, err)
		c, err = x509.ParseCertificate(der)
		check(t, err)
		return c, private
	}
	root := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	root, rootKey := issue(root, root, nil)
	leaf, key := issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "nats"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}, root, rootKey)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Raw}),
		tls.Certificate{Certificate: [][]byte{leaf.Raw}, PrivateKey: key}
}

func newKey(t *testing.T, kind nkeys.PrefixByte) (nkeys.KeyPair, string) {
	pair, err := nkeys.CreatePair(kind)
	check(t, err)
	public, err := pair.PublicKey()
	check(t, err)
	return pair, public
}

// credentials returns the .creds file of a new user of an account.
func credentials(t *testing.T, account nkeys.KeyPair) []byte {
	user, public := newKey(t, nkeys.PrefixByteUser)
	token, err := jwt.NewUserClaims(public).Encode(account)
	check(t, err)
	seed, err := user.Seed()
	check(t, err)
	file, err := jwt.FormatUserConfig(token, seed)
	check(t, err)
	return file
}

// operated starts a NATS in operator mode that needs TLS, and returns the key of its account for realms.
func operated(t *testing.T, certificate tls.Certificate) (*linked.Node, nkeys.KeyPair) {
	operator, operatorID := newKey(t, nkeys.PrefixByteOperator)
	account, accountID := newKey(t, nkeys.PrefixByteAccount)
	_, systemID := newKey(t, nkeys.PrefixByteAccount)
	realms, accounts := jwt.NewAccountClaims(accountID), new(server.MemAccResolver)
	realms.Limits.DiskStorage = jwt.NoLimit
	for _, claims := range []*jwt.AccountClaims{realms, jwt.NewAccountClaims(systemID)} {
		token, err := claims.Encode(operator)
		check(t, err)
		check(t, accounts.Store(claims.Subject, token))
	}
	trusted := jwt.NewOperatorClaims(operatorID)
	_, err := trusted.Encode(operator) // which names its issuer
	check(t, err)
	return linked.Configured(t, func(o *server.Options) {
		o.Authorization, o.TrustedOperators = "", []*jwt.OperatorClaims{trusted}
		o.AccountResolver, o.SystemAccount = accounts, systemID
		o.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	}), account
}

func TestRealmsLinkWithCredentialsOverTLS(t *testing.T) {
	t.Parallel()
	ca, certificate := privateCA(t)
	otherCA, _ := privateCA(t)
	node, account := operated(t, certificate)
	otherAccount, _ := newKey(t, nkeys.PrefixByteAccount)
	realm := func(name string, node *linked.Node, account nkeys.KeyPair, ca []byte) *linked.Realm {
		r := newRealm(t, name, []*linked.Node{node}, "Cluster.Token=", "Cluster.CredentialsFile=realm.creds")
		check(t, os.WriteFile(filepath.Join(r.Dir, "realm.creds"), credentials(t, account), 0o600))
		if ca != nil {
			check(t, os.WriteFile(filepath.Join(r.Dir, "ca.pem"), ca, 0o600))
			r.Sets = append(r.Sets, "Cluster.CaFile=ca.pem")
		}
		return r
	}
	north, south := realm("north", node, account, ca), realm("south", node, account, ca)
	linked.Link(t, north, south)
	ada, s := linked.Born(t, north, "ada")
	whole(t, travel(t, s, "south"), ada)

	const unknownCA = "certificate signed by unknown authority"
	for r, words := range map[*linked.Realm][]string{
		realm("stranger", node, otherAccount, ca):          {"Cluster.CredentialsFile", "Authorization Violation"},
		realm("other-ca", node, account, otherCA):          {"Cluster.CaFile", unknownCA},
		realm("no-ca", node, account, nil):                 {"Cluster.CaFile", unknownCA},
		realm("plain", linked.Nodes(t, 1)[0], account, ca): {"Cluster.CaFile", "secure connection not available"},
	} {
		logged := listen(t, r)
		r.Start(linked.Sound)
		if has(t, logged(words...), "level=ERROR"); r.Server().Loop.Realms().Linked {
			t.Errorf("%s is linked", r.Name)
		}
		r.Stop()
	}
	audit(t, []*linked.Realm{north, south}, ada)
}
