// Package design is what things are made from, and the one place where a design enters a world. It knows nothing of
// entities, the tick, storage or any door.
//
//   - The shape that is sent and stored: [Design], [Part].
//   - What a design is to the world: [Design.Model].
//   - Every design of a world: [Catalogue].
package design
