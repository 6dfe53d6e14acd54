// Package ecs stores entities in archetype tables: entities with the same
// components share a table, which holds a typed slice for each component. It
// knows nothing of the game.
//
//   - Declare a component with [Register].
//   - Make and end entities with [World.Create] and [World.Destroy].
//   - Reach one entity with [Component.Get], [Component.Add] and [Component.Remove].
//   - Loop over many with [World.Tables] and [Component.Column].
//   - Remember which ones changed with [Marks].
//   - Grow a large table without a stall with [Table.PlanGrowth].
//
// # What goes stale
//
// A structural change is a Create, a Destroy, or an Add or Remove that changes
// which components an entity has. It may reorder and reallocate the tables that
// the entity enters or leaves, so it ends the life of every pointer from Get and
// every slice from Column or Entities into those tables, whichever entity they
// were taken for. A stale one is still safe memory, but it may belong to another
// entity or to none. To change structure from a loop, collect the handles first
// and change them after it. An [Entity], a [Component] and a [Table] stay valid.
//
// Nothing here locks: one goroutine owns a world.
package ecs
