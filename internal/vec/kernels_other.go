//go:build !amd64 || purego

package vec

func assemblyKernels() []kernelSet { return nil }
