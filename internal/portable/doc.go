// Package portable is a character as it is kept outside any world. It reads no world, store or clock.
//
//   - The model: [Character], with its ids ([ID]) and its references to designs ([Ref]).
//   - The canonical form and its hash: [Character.Canonical], [Parse].
//   - The compressed envelope that is stored and sent: [Seal], [Open].
//   - One file, to carry between machines: [File], [ReadFile].
//
// Whatever is read is hostile. A reader refuses it with a [Fault], in time and memory that the limits bound.
package portable
