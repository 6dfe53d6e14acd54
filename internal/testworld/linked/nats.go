package linked

import (
	"fmt"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Token is what the servers ask for.
const Token = "a-secret-for-tests"

// Node is a NATS server with JetStream.
type Node struct {
	t       testing.TB
	options server.Options
	routes  []*cable // to it and from it
	mu      sync.Mutex
	running atomic.Pointer[server.Server]
}

// Nodes starts one server, or a cluster of several.
func Nodes(t testing.TB, count int) []*Node {
	nodes := make([]*Node, count)
	for i := range nodes {
		nodes[i] = newNode(t, fmt.Sprint("n", i))
	}
	for _, from := range nodes[:count*min(1, count-1)] {
		// A server would dial what another advertises, and so get round the cables.
		nowhere := newCable(t, func() string { return "" }).Addr().String()
		from.options.Cluster = server.ClusterOpts{
			Name: "test", Host: "127.0.0.1", Port: server.RANDOM_PORT, Advertise: nowhere, NoAdvertise: true, PoolSize: -1,
		}
		for _, to := range nodes {
			route := newCable(t, to.routeAddress)
			from.routes, to.routes = append(from.routes, route), append(to.routes, route)
			from.options.Routes = append(from.options.Routes, &url.URL{Scheme: "nats-route", Host: route.Addr().String()})
		}
	}
	for _, n := range nodes {
		n.Start()
		t.Cleanup(n.Kill)
	}
	Until(t, "the servers have a leader", func() bool {
		return count == 1 || slices.ContainsFunc(nodes, func(n *Node) bool {
			return len(n.Server().JetStreamClusterPeers()) == count
		})
	})
	return nodes
}

// Configured starts one server, with options that a function has changed.
func Configured(t testing.TB, change func(*server.Options)) *Node {
	n := newNode(t, "n0")
	change(&n.options)
	n.Start()
	t.Cleanup(n.Kill)
	return n
}

func newNode(t testing.TB, name string) *Node {
	return &Node{t: t, options: server.Options{
		ServerName: name, Host: "127.0.0.1", Port: server.RANDOM_PORT, Authorization: Token,
		JetStream: true, StoreDir: t.TempDir(), SyncAlways: true, NoSigs: true, NoLog: true,
	}}
}

// Folder returns where the node keeps its files.
func (n *Node) Folder() string { return n.options.StoreDir }

// Server returns the server, or nil while it is down.
func (n *Node) Server() *server.Server { return n.running.Load() }

func (n *Node) address() string {
	if s := n.Server(); s != nil && s.Addr() != nil {
		return s.Addr().String()
	}
	return ""
}

func (n *Node) routeAddress() string {
	if s := n.Server(); s != nil && s.ClusterAddr() != nil {
		return s.ClusterAddr().String()
	}
	return ""
}

// Start starts a node that is down, on its old files, and mends its routes.
func (n *Node) Start() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.Part(false); n.Server() != nil {
		return
	}
	s, err := server.NewServer(n.options.Clone())
	if err != nil {
		n.t.Error(err)
		return
	}
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		n.t.Errorf("%s did not start", n.options.ServerName)
	}
	n.running.Store(s)
}

// Kill stops a node. Its routes are cut first, so that it can hand nothing over to the others.
func (n *Node) Kill() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if s := n.running.Swap(nil); s != nil {
		n.Part(true)
		s.Shutdown()
		s.WaitForShutdown()
	}
}

// Part cuts a node off from the others, or joins it again. Its clients stay with it.
func (n *Node) Part(parted bool) {
	for _, route := range n.routes {
		route.set(map[bool]Condition{true: Cut, false: Sound}[parted])
	}
}
