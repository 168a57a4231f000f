// Package studies has the scripts that try whole studies on the demo's corpus.
package studies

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
