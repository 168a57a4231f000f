package training

import (
	"slices"
	"testing"

	"lexshift/internal/analysis"
	"lexshift/internal/params"
	"lexshift/internal/period"
)

func TestShardsFollowFromTheText(t *testing.T) {
	decades := slices.Repeat([]int64{5e6}, 8)
	for _, c := range []struct {
		method string
		tokens []int64
		want   int
	}{
		{"sgns-op", []int64{1.9e6, 1.9e6}, 1},
		{"sgns-op", []int64{1e6, 3e6}, 2},
		{"sgns-op", []int64{4e6, 4e6}, 4},
		{"sgns-op", []int64{5e8, 5e8}, 4},
		{"sgns-op", decades[:4], 2},
		{"sgns-op", decades, 1}, // whose models fill eight cores as they are
		{"sgns-vi", decades, 4},
		{"sgns-vi", slices.Repeat([]int64{1e5}, 100), 1},
		{"sgns-wi", []int64{1.9e6, 1.9e6}, 2},
		{"glove-op", []int64{5e8, 5e8}, 1},
	} {
		var run analysis.Run
		for _, tokens := range c.tokens {
			run.Periods = append(run.Periods, analysis.Period{Period: period.Period{Tokens: tokens}})
		}
		s := Defaults().WithMethod(c.method)
		for _, s.Threads = range []int{1, 64} {
			if got := s.shardsFor(&run); got != c.want {
				t.Errorf("%s on %v with %d threads: %d shards, want %d", c.method, c.tokens, s.Threads, got, c.want)
			}
		}
	}
}

func TestARunFromBeforeShardsIsRepeatedWithOne(t *testing.T) {
	stored, err := params.Parse([]byte(`{"method": "sgns-op", "dim": 50}`))
	if flags := settingsIn(stored).Flags(); err != nil || !slices.Contains(flags, "--shards=1") {
		t.Errorf("its flags are %q (%v)", flags, err)
	}
}
