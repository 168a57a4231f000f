// Command bench measures lexshift beside its peers, in one run on one machine, and prints ratios.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/vec"
)

type suite struct {
	name string
	run  func(*bench)
}

var suites = []suite{
	{"training", (*bench).training},
	{"limits", (*bench).limits},
	{"distances", (*bench).distances},
	{"ingest", (*bench).ingest},
	{"planted", (*bench).planted},
	{"calibration", (*bench).calibration},
	{"causes", (*bench).causes},
	{"labels", (*bench).labels},
	{"reprints", (*bench).reprints},
	{"onsets", (*bench).onsets},
	{"relations", (*bench).relations},
	{"contrasts", (*bench).contrasts},
	{"keywords", (*bench).keywords},
	{"answers", (*bench).answers},
	{"pipeline", (*bench).pipeline},
	{"latin", (*bench).latin},
	{"glove", (*bench).glove},
	{"variants", (*bench).variants},
	{"frequency", (*bench).frequency},
	{"methods", (*bench).methods},
	{"times", (*bench).times},
	{"affinity", (*bench).affinity},
	{"dwug", (*bench).dwug},
	{"agreement", (*bench).agreement},
	{"languages", (*bench).languages},
	{"entries", (*bench).entries},
	{"vocabulary", (*bench).vocabulary},
	{"elmo", (*bench).elmo},
	{"elmo-table", (*bench).elmoTable},
	{"judgments", (*bench).judgments},
	{"counts", (*bench).counts},
	{"search", (*bench).search},
	{"search-large", (*bench).searchLarge},
	{"notebook", (*bench).notebook},
	{"pages", (*bench).pages},
	{"seminar", (*bench).seminar},
	{"shards", (*bench).shards},
	{"shapes", (*bench).shapes},
	{"scale", (*bench).scale},
	{"billion", (*bench).billion},
	// These load models into this process. They come last, since Linux counts its peak memory toward any program that it starts later.
	{"first-uses", (*bench).firstUses},
	{"parity", (*bench).parity},
	{"encoder", (*bench).encoderSpeed},
}

func main() {
	var b bench
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	pflag.StringVar(&b.material, "material", "../shared", "folder with the corpora as data/NAME.tar.xz, and the programs in tools")
	pflag.StringVar(&b.work, "work", "", "folder for unpacked corpora and results (default: in the user's cache)")
	pflag.StringVar(&b.python, "python", "", "Python with cmd/bench/peers/requirements.txt (default: one set up under --work)")
	pflag.StringVar(&b.stanford, "glove", "", "folder with the binaries of Stanford's GloVe")
	pflag.StringVar(&b.eltecEnglish, "eltec-eng", "", "the folder level1 of COST-ELTeC/ELTeC-eng")
	pflag.StringVar(&b.germanPlays, "gerdracor", "", "the folder tei of dracor-org/gerdracor")
	pflag.StringVar(&b.norDiaChange, "nordiachange", "", "a clone of ltgoslo/nor_dia_change")
	pflag.StringVar(&b.earlier, "earlier", "", "a lexshift from before the index, as a peer")
	pflag.BoolVar(&b.alone, "alone", false, "skip the peers, and so the ratios")
	pflag.Usage = func() {
		fmt.Fprintf(os.Stderr, "Usage: go run ./cmd/bench [flags] [SUITE...]\nSuites: %s (default: all)\n", strings.Join(names, ", "))
		pflag.PrintDefaults()
	}
	pflag.Parse()
	for _, name := range pflag.Args() {
		if !slices.Contains(names, name) {
			pflag.Usage()
			os.Exit(2)
		}
	}
	b.prepare()
	fmt.Printf("kernel %s, %d threads each\n", vec.Kernel(), threads)
	for _, s := range suites {
		if pflag.NArg() == 0 || slices.Contains(pflag.Args(), s.name) {
			fmt.Printf("\n%s\n", s.name)
			s.run(&b)
		}
	}
	if b.missed > 0 {
		fmt.Printf("\ntargets missed: %d\n", b.missed)
		os.Exit(1)
	}
}
