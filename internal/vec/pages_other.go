//go:build !linux

package vec

func preferHugePages([]float32) {}
