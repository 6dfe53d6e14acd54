package design

// MaxDepth is the longest chain of parts, from one with no parent to its last descendant.
const MaxDepth = 16
