// Package design is what things are made from, and the one place where a design enters a world. It knows nothing of
// entities, the tick, storage or any door.
//
//   - The shape that is sent and stored: [Design], [Part].
//   - Entering, off the tick: [Admit] reads and validates, and gives a [Draft] or every [Problems]. See [Bounds].
//   - The shorthand, which Admit turns into plain parts: [Shorthands], [Part.Names]. Changing one: [AdmitPatch].
//   - Saving, on the tick: [Catalogue.PlanSave], [Catalogue.Put], [Catalogue.CheckDelete].
//   - Building: [Catalogue.Pieces], [Design.Model], [CheckBody].
//
// Beneath it lie form (the primitives), svg (surfaces) and lettering. Above it are review, render, figure, shipped and
// offline.
package design
