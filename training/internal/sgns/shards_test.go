package sgns

import (
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func TestShardsGiveTheSameBitsOnAnyThreads(t *testing.T) {
	defer func(was int64) { blockTokens = was }(blockTokens)
	blockTokens = 5000
	text := topicText(300, 40)
	text.Parts = []Part{{Passages: 100, Own: []int32{3}}, {Passages: 200, Own: []int32{3, 17}}}
	whole := train(t, text, base).Values()
	for _, shards := range []int{2, 3, MaxShards} {
		options := base
		options.Shards = shards
		first := train(t, text, options).Values()
		if slices.Equal(first, whole) {
			t.Errorf("%d shards gave the vectors of one", shards)
		}
		for _, options.Threads = range []int{2, 3, 16} {
			if !slices.Equal(train(t, text, options).Values(), first) {
				t.Errorf("%d shards differ on %d threads", shards, options.Threads)
			}
		}
	}
}

// Each shard stops in its first report of progress until all have come so far, which they can only do on goroutines of their own.
// Under -race this shows that they share nothing meanwhile. The detector sees the kernels' reads and writes only with -tags purego.
func TestShardsRunSideBySide(t *testing.T) {
	const shards = 4
	options := base
	options.Shards, options.Threads = shards, shards
	var arrived atomic.Int64
	all := make(chan struct{})
	meet := func(int) {
		if arrived.Add(1) == shards {
			close(all)
		}
		select {
		case <-all:
		case <-time.After(time.Minute):
			panic("the shards take turns")
		}
	}
	text := topicText(300, 40)
	model, _, err := Train(t.Context(), text, options, meet)
	if err != nil {
		t.Fatal(err)
	}
	options.Threads = 1
	if !slices.Equal(model.Words.Values(), train(t, text, options).Values()) {
		t.Error("the shards learn something else side by side than in turn")
	}
}

// Forty words without subsampling are all very frequent, which is where summed changes would overshoot.
func TestShardsLearnAsMuchAsOneModel(t *testing.T) {
	for _, text := range []Text{topicText(4000, 20), topicText(80, 1000)} {
		var losses []float64
		var updates []int64
		for _, shards := range []int{1, 2, MaxShards} {
			options := base
			options.Shards = shards
			_, epochs, err := Train(t.Context(), text, options, func(int) {})
			if err != nil {
				t.Fatal(shards, err)
			}
			losses, updates = append(losses, epochs[2].Loss), append(updates, epochs[2].Updates[0])
		}
		if slices.Max(losses) > 1.03*slices.Min(losses) || float64(slices.Max(updates)) > 1.05*float64(slices.Min(updates)) {
			t.Errorf("losses %v, updates %v", losses, updates)
		}
	}
}

func TestWorthIsNearItsFormula(t *testing.T) {
	for _, n := range []float64{2, 8} {
		for _, x := range []float64{1e-4, 0.01, 0.1, 1, 100} {
			want := (1 - math.Exp(-n*x)) / (n * (1 - math.Exp(-x)))
			if got := float64(worth(float32(n), float32(x))); got < 0.99*want || got > 1.6*want {
				t.Errorf("worth(%v, %v) = %v, want about %v", n, x, got, want)
			}
		}
	}
}

func TestADeckDealsEveryTokenOnceAndCutsOnlyLongSentences(t *testing.T) {
	d := deck{sentences: []sentence{{[]int32{1, 2}, 0}, {[]int32{3, 4, 5}, 0}, {[]int32{6, 7, 8, 9, 10}, 1}}}
	var got [][]int32
	for !d.empty() {
		for _, s := range d.deal(nil, 3) {
			got = append(got, append(slices.Clone(s.words), int32(s.part)))
		}
	}
	if want := [][]int32{{1, 2, 0}, {3, 4, 5, 0}, {6, 7, 8, 1}, {9, 10, 1}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v", got)
	}
}
