// Package engine is what a mechanic is written against. It knows no mechanic, and does no I/O.
//
// A [Plugin] is a function that fills a [Registry]:
//
//   - State: [RegisterComponent]. It is stored, backed up, sent to watchers and described in the schema.
//   - What happens by itself: [RegisterSystem].
//   - What somebody can do: [RegisterAction]. It is offered by socket, MCP and the inspector, and to agents and
//     scripts.
//
// Every function of a plugin's is called on the one goroutine that owns the world. It reads through a [View], changes
// things through a [Tx], and must not block or keep either.
package engine
