// Package wire is the protocol as data: the messages, the actions and their results. Transports, the feed and the load
// generator share it. It holds no rule of the world.
package wire

// ProtocolVersion is the version that hello must name.
const ProtocolVersion = 1
