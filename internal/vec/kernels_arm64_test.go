//go:build !purego

package vec

import "testing"

func TestNEONIsActive(t *testing.T) {
	if Kernel() != "neon" {
		t.Errorf("kernel = %q, want neon", Kernel())
	}
}
