// Package methods has the scripts that try each method, and Slurm, on the demo's corpus.
package methods

import (
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/cmd/lexshift/test/script"
)

func TestMain(m *testing.M) { script.Main(m) }

func TestScripts(t *testing.T) {
	program.Build(t)
	script.Run(t, false)
}
