package ratelimit

import (
	"net/netip"
	"slices"
	"sync"
)

// ParseNetwork reads a network, or an address as the network that holds only it.
func ParseNetwork(text string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(addr.Unmap(), addr.Unmap().BitLen()), nil
	}
	network, err := netip.ParsePrefix(text)
	return network.Masked(), err
}

// Networks is a list of networks.
type Networks []netip.Prefix

// ParseNetworks reads a list that has been checked.
func ParseNetworks(texts []string) (list Networks) {
	for _, text := range texts {
		network, _ := ParseNetwork(text)
		list = append(list, network)
	}
	return list
}

// Hold reports whether a peer, given as host:port, is in any of the networks.
func (n Networks) Hold(remote string) bool {
	peer, _ := netip.ParseAddrPort(remote)
	return slices.ContainsFunc(n, func(network netip.Prefix) bool {
		return network.Contains(peer.Addr().Unmap().WithZone(""))
	})
}

func (a Address) String() string { return netip.Addr(a).String() }

// Counts is how many connections each address has open. The zero value is empty, and is safe for concurrent use.
type Counts struct {
	mu   sync.Mutex
	open map[Address]int
}

// Enter counts one more, unless the address has the most that it may.
func (c *Counts) Enter(a Address, most int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[a] >= most {
		return false
	}
	if c.open == nil {
		c.open = map[Address]int{}
	}
	c.open[a]++
	return true
}

// Leave undoes Enter.
func (c *Counts) Leave(a Address) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[a]--; c.open[a] == 0 {
		delete(c.open, a)
	}
}
