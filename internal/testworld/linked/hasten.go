package linked

import (
	"time"
	_ "unsafe" // for go:linkname
)

// NATS has no option for these. Its own tests set the same variables.
var (
	//go:linkname minElectionTimeout github.com/nats-io/nats-server/v2/server.minElectionTimeout
	minElectionTimeout time.Duration
	//go:linkname maxElectionTimeout github.com/nats-io/nats-server/v2/server.maxElectionTimeout
	maxElectionTimeout time.Duration
	//go:linkname heartbeatInterval github.com/nats-io/nats-server/v2/server.hbInterval
	heartbeatInterval time.Duration
	//go:linkname routeConnectDelay github.com/nats-io/nats-server/v2/server.routeConnectDelay
	routeConnectDelay time.Duration
)

// Hasten has NATS replace a leader in about a second, where it takes from four to nine. It is called before any
// server starts.
func Hasten() {
	minElectionTimeout, maxElectionTimeout, heartbeatInterval, routeConnectDelay = 600*time.Millisecond,
		1200*time.Millisecond, 100*time.Millisecond, 50*time.Millisecond
}
