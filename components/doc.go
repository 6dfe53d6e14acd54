// Package components is the world's vocabulary as plain data: the 19 components, the ids, the closed sets and the
// rules for names. It changes nothing and does no I/O.
//
//   - An entity and its components: [Entity], [Set], [Kind].
//   - Space and time: [Vec3], [Chunk], [Ticks].
//   - Identity: [EntityID] and the other GUIDs, [OwnerID].
//   - Closed sets: [ClosedSets], [ParseFold].
//   - Text that users write: [CleanLine], [CleanName], [Word].
//
// JSON names are a contract with clients and with stored worlds: fields may be added, and never renamed.
package components

//go:generate go run ./internal/gensets
