//go:build !(amd64 || arm64) || purego

package vec

func assemblyKernels() []kernelSet { return nil }
