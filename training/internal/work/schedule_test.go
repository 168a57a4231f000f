package work

import (
	"runtime"
	"testing"
)

func TestTasksTakeTurnsOnlyWhereThatEndsSooner(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for _, c := range []struct {
		costs   []int64
		options Options
		want    int
	}{
		{[]int64{10, 10, 10}, Options{Threads: 2}, 3}, // in turns they end at 15, and in a queue at 20
		{[]int64{10, 20, 10}, Options{Threads: 2}, 2}, // 25 and 20
		{[]int64{4e9, 4e9, 4e9}, Options{Threads: 2}, 2},
		{[]int64{10, 10, 10}, Options{Threads: 1}, 1},
		{[]int64{10, 10, 10}, Options{Threads: 8}, 3},
		{[]int64{10, 10, 10}, Options{Threads: 8, Shards: 4}, 3},
		{[]int64{4e9, 4e9, 4e9}, Options{Threads: 8, Shards: 4}, 2},
		{[]int64{4e9, 4e9, 4e9}, Options{Threads: 6, Shards: 4}, 2}, // eight threads take turns, so that no core is idle
		{[]int64{10, 10, 10}, Options{Threads: 8, Shards: 4, MostAtOnce: 1}, 1},
		{[]int64{10, 10, 10}, Options{Threads: 2, Shards: 8}, 1},
		{nil, Options{Threads: 2}, 0},
	} {
		if got := c.options.AtOnce(c.costs); got != c.want {
			t.Errorf("%v under %+v: %d at once, want %d", c.costs, c.options, got, c.want)
		}
	}
}
