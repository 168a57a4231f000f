package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"lexshift/internal/cluster"
	"lexshift/internal/vec"
)

func (b *bench) usagePeer(args ...string) map[string]float64 {
	return execute(nil, b.python, append([]string{peers + "/usage_peer.py"}, args...)...).numbers()
}

// elmo trains both period models on sotu for an epoch. Our time includes the held-out test, the checkpoints and the embedding.
func (b *bench) elmo() {
	database := b.fresh("elmo.duckdb")
	check(os.WriteFile(b.path("words.txt"), []byte("union\nrecord\nprogram\nplant\n"), 0o644))
	b.lexshift("ingest", database, b.corpus("sotu"))
	whole := b.lexshift("train", database, "--split", "1900", "--method", "elmo", "--epochs", "1", "--words", b.path("words.txt"), "--name", "elmo")
	got := b.query(database, `SELECT (SELECT sum(tokens) FROM periods) / (SELECT (seconds->>'train')::DOUBLE FROM runs) AS speed,
		max(perplexity) AS perplexity, max(perplexity / unigram_perplexity) AS share FROM losses`)
	b.atMost("minutes for an epoch of both models on sotu", whole.seconds/60, 15)
	b.atMost("peak memory, MB", whole.megabytes, 2000)
	b.show("held-out perplexity, the worse model", got["perplexity"])
	b.atMost("  share of a unigram model's, the worse model", got["share"], 0.5)
	speed := 0.98 * got["speed"] // under a fiftieth of the text is held out
	b.show("tokens a second", speed)
	if b.alone {
		return
	}
	check(os.WriteFile(b.path("text.txt"), []byte(b.periodText(database, "elmo", "1900..2021")), 0o644))
	together, beside := b.usagePeer("elmo", b.path("text.txt"), "2", "100")["speed"], make(chan float64)
	for range threads {
		go func() { beside <- b.usagePeer("elmo", b.path("text.txt"), "1", "60")["speed"] }()
	}
	apart := <-beside + <-beside
	b.atLeast("  times PyTorch's, with one model on two threads", speed/together, 1)
	b.atLeast("  times PyTorch's, with two models on one each", speed/apart, 1)
}

// affinity clusters 1,000 points of 768 dimensions around 12 distant centres.
func (b *bench) affinity() {
	var given struct {
		Points [][]float32
		Labels []int
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 1000 {
		centre, point := rand.New(rand.NewPCG(2, uint64(i%12))), make([]float32, 768)
		// At one spread, all of a cluster's points would be equally central, and scikit-learn would not converge.
		spread := 0.1 + 0.5*random.Float64()
		for j := range point {
			point[j] = float32(centre.NormFloat64() + spread*random.NormFloat64())
		}
		given.Points = append(given.Points, point)
	}
	measured := series{}
	for range 5 {
		began := time.Now()
		labels, clusters, err := cluster.Affinity(context.Background(), vec.FromRows(given.Points))
		check(err)
		given.Labels = labels
		measured.add("", map[string]float64{"seconds": time.Since(began).Seconds(), "clusters": float64(clusters)})
	}
	b.show("seconds for 1,000 uses, median of 5", measured.median("seconds"))
	b.show("clusters", measured.median("clusters"))
	if !b.alone {
		check(os.WriteFile(b.path("points.json"), must(json.Marshal(given)), 0o644))
		peer := b.usagePeer("affinity", b.path("points.json"))
		b.atLeast("  times as fast as scikit-learn", peer["seconds"]/measured.median("seconds"), 2)
		b.atLeast("  adjusted Rand index against its clusters", peer["agreement"], 1)
	}
}

// dwug holds BERT's last layer to the figures of Periti and Tahmasebi (2024), and the senses to people's.
func (b *bench) dwug() {
	if b.alone {
		fmt.Println("  skipped: it needs Python")
		return
	}
	database := b.fresh("dwug.duckdb")
	whole := b.lexshift("run", database, b.corpus("dwug-en"), "--method", "transformer", "--model", "google-bert/bert-base-uncased")
	b.lexshift("eval", database)
	got := b.query(database, "PIVOT (SELECT metric, coalesce(spearman_raw, spearman) AS rho FROM evaluations WHERE rho IS NOT NULL) ON metric USING max(rho)")
	b.show("minutes", whole.seconds/60)
	b.atLeast("Spearman's rho of apd_cosine (they report .563)", got["apd_cosine"], 0.513)
	b.atLeast("  of prt (they report .457)", got["prt"], 0.407)
	b.atLeast("  of score, which must not be below apd_cosine", got["score"], got["apd_cosine"])
	for _, name := range []string{"sense_jsd", "cluster_count"} {
		b.show("  of "+name, got[name])
	}
	b.show("accuracy of changed", b.query(database, "SELECT accuracy FROM evaluations WHERE metric = 'score'")["accuracy"])
	b.show("  of always giving the commoner label", b.query(database, "SELECT accuracy FROM evaluations WHERE metric = 'majority_baseline'")["accuracy"])
	agreement := b.usagePeer("senses", database, filepath.Join(b.corpus("dwug-en"), "clusters", "opt"))
	b.atLeast("adjusted Rand index of the senses against people's, mean over words", agreement["senses"], agreement["affinity"])
	b.show("  senses per word", agreement["sense_count"])
	b.show("  affinity propagation's clusters per word", agreement["affinity_count"])
}

// elmoTable prints the paper's table for the planted words and decoys of far apart, with the static methods on the same words.
func (b *bench) elmoTable() {
	folder := b.plantedCorpus(farApart, 1)
	database := b.ingestPlanted(folder)
	gold := b.plantedGold(database, folder)
	b.lexshift("train", database, "--method", "elmo", "--gold", gold, "--name", "elmo")
	b.lexshift("train", database, "--method", "sgns-op,sgns-wi", "--name", "t")
	b.lexshift("eval", database, gold, "--run", "all", "--protocol", "minmax")
	fmt.Printf("%s", b.lexshift("sql", database, `
		SELECT coalesce(nullif(model, ''), run[3:]) AS model, metric, covered, accuracy, tp, tn, fp, fn, coalesce(spearman_raw, spearman) AS spearman
		FROM evaluations WHERE metric IN ('score', 'cosine', 'apd_euclidean', 'apd_manhattan', 'apd_canberra', 'apd_cosine', 'prt', 'sense_jsd', 'cluster_count')
			OR metric = 'majority_baseline' AND model = 'elmo-prev' ORDER BY rowid;
		SELECT coalesce(nullif(model, ''), run[3:]) AS model, count_if(c.changed AND g.changed) AS planted_changed, count_if(c.changed AND NOT g.changed) AS decoys_changed
		FROM changes c JOIN gold g USING (word) GROUP BY 1 ORDER BY 1`).stdout)
}

// plantedGold returns a gold list of the planted words and decoys of a folder. Any database serves to write it.
func (b *bench) plantedGold(database, folder string) string {
	const query = "COPY (SELECT word, graded, graded > 0 AS changed FROM read_csv('%s', names = ['word', 'graded'])) TO '%s'"
	gold := b.path("planted.csv")
	b.lexshift("sql", database, fmt.Sprintf(query, filepath.Join(folder, "truth.tsv"), gold))
	return gold
}
