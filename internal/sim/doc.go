// Package sim is a test: a whole world played at random from one seed, on a disk that fails in every way that it can.
// `make soak` runs it over many seeds.
package sim
