//go:build race

package vm

// goFrameScale follows the race detector's code, whose frames are up to twice as large.
const goFrameScale = 2
