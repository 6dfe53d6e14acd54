//go:build !race

package vm

const goFrameScale = 1
