package config

import (
	"errors"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Cluster links this world to other realms, over NATS. With neither Url nor Embedded, nothing of it starts.
type Cluster struct {
	Realm           string `default:"" shape:"realm" help:"This realm's name among the linked ones. Letter case is ignored."`
	Url             string `default:"" shape:"nats" secret:"" help:"The NATS servers to join, which must have JetStream."`
	Embedded        bool   `default:"false" help:"Hosts NATS in this process, in place of Url. It needs a Token."`
	Listen          string `default:"127.0.0.1:4222" shape:"listen" help:"Where an embedded NATS listens for the other realms."`
	Token           string `default:"" shape:"secret" secret:"" help:"The secret that NATS asks for. Whoever has it is trusted as a realm. If empty, it is THRONG_CLUSTER_TOKEN."`
	CredentialsFile string `default:"" shape:"path" help:"A NATS .creds file, in place of Token."`
	CaFile          string `default:"" shape:"path" help:"The PEM certificates of a private CA that signs those of the NATS servers. With it, TLS is required, and no other CA is trusted."`
	PublicUrl       string `default:"" shape:"site" help:"Where travellers reach this realm. Empty is the address that it listens on."`
	GoneSeconds     int    `default:"30" range:"1..604800" help:"How long a realm must be silent before it can be declared gone. Give every realm the same."`
	TimeoutSeconds  int    `default:"2" range:"1..10" help:"How long one exchange with NATS or another realm may take. A journey has five times that. Raise it for a slow disk or a distant NATS."`
}

// Linked reports whether the world is one of several realms.
func (c *Cluster) Linked() bool { return c.Embedded || c.Url != "" }

var realmPattern = regexp.MustCompile(`^[\w-]{1,32}$`)

// IsRealm reports whether a word can name a realm.
func IsRealm(text string) bool { return realmPattern.MatchString(text) }

// isOrigin reports whether an address is one of some schemes and a host, and no more.
func isOrigin(text string, schemes ...string) bool {
	u, err := url.Parse(text)
	return err == nil && slices.Contains(schemes, u.Scheme) && hostPattern.MatchString(u.Host) &&
		strings.EqualFold(strings.TrimSuffix(text, "/"), u.Scheme+"://"+u.Host)
}

func areServers(text string) bool {
	return !slices.ContainsFunc(splitList(text), func(one string) bool { return !isOrigin(one, "nats", "tls") })
}

func isListenAddress(text string) bool {
	_, port, err := net.SplitHostPort(text)
	_, badPort := strconv.ParseUint(port, 10, 16)
	return err == nil && badPort == nil
}

// notShown stands in a message for what may be a secret.
const notShown = "something that is not shown"

// mayBeSecret reports whether a mistyped key, or a line that cannot be read, could hold a token or a key.
func mayBeSecret(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"tok", "key", "url", "cluster.", "models."}, func(part string) bool {
		return strings.Contains(text, part)
	})
}

func (c *Cluster) conflict() error {
	switch {
	case c.Embedded && c.Url != "":
		return errors.New("Cluster.Embedded hosts NATS and Cluster.Url joins one: give one")
	case c.Token != "" && c.CredentialsFile != "":
		return errors.New("Cluster.Token and Cluster.CredentialsFile are two ways to sign in to NATS: give one")
	case c.Embedded && c.Token == "":
		return errors.New("Cluster.Embedded needs Cluster.Token, a secret that the other realms are given too")
	case c.Embedded && c.CaFile != "":
		return errors.New("Cluster.CaFile is for the servers at Cluster.Url: an embedded NATS has no TLS")
	case c.Linked() && c.Realm == "":
		return errors.New("a linked realm needs a name: give Cluster.Realm")
	case !c.Linked() && c.Realm != "":
		return errors.New("Cluster.Realm links nothing by itself: give Cluster.Url or Cluster.Embedded")
	}
	return nil
}
