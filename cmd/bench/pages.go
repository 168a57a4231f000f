package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"lexshift/internal/tsne"
	"lexshift/internal/vec"
)

// pages times the workbench on ungdc in decades. The server keeps nothing between requests.
func (b *bench) pages() {
	database := b.fresh("decades.duckdb")
	b.lexshift("run", database, b.corpus("ungdc"), "--every", "10")
	server := exec.Command(b.path("lexshift"), "serve", database, "--addr", ":0")
	server.Env = append(os.Environ(), withThreads...)
	out := must(server.StdoutPipe())
	check(server.Start())
	defer func() { check(server.Process.Signal(os.Interrupt)); check(server.Wait()) }()
	address := strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
	milliseconds := func(path string) float64 {
		measured := series{}
		for range 5 {
			began := time.Now()
			response := must(http.Get(address + path))
			must(io.Copy(io.Discard, response.Body))
			if check(response.Body.Close()); response.StatusCode != http.StatusOK {
				check(fmt.Errorf("%s: %s", path, response.Status))
			}
			measured.add("", map[string]float64{"ms": 1000 * time.Since(began).Seconds()})
		}
		return measured.median("ms")
	}
	const largest = "pair=1970..1979+to+1980..1989&"
	var words []struct{ Word string }
	check(json.Unmarshal(b.lexshift("rank", database, "--top", "5", "--format", "json").stdout, &words))
	var rankings, wordPages, inLargest []float64
	for _, query := range []string{"", "metric=canberra&sort=-count_b&page=9", largest + "search=a&min=20"} {
		rankings = append(rankings, milliseconds("ranking?"+query))
	}
	for _, w := range append(words, struct{ Word string }{"the"}, struct{ Word string }{"peace"}) {
		wordPages = append(wordPages, milliseconds("word?word="+url.QueryEscape(w.Word)))
		inLargest = append(inLargest, milliseconds("word?"+largest+"word="+url.QueryEscape(w.Word)))
	}
	b.atMost("ms for the ranking, the slowest of 3 states, median of 5", slices.Max(rankings), 300)
	b.atMost("ms for a word's page, the slowest of the top 5, the and peace", slices.Max(wordPages), 300)
	b.show("  with the sentences of the two largest periods", slices.Max(inLargest))
	b.show("ms for the distances of those periods", milliseconds("distances?"+largest))
	b.layout(database)
}

// layout times t-SNE on the vectors of the top words.
func (b *bench) layout(database string) {
	var rows []struct{ Vector []float32 }
	check(json.Unmarshal(b.lexshift("sql", database, "--format", "json", `
		SELECT vector FROM embeddings JOIN (FROM changes JOIN period_pairs USING (period_a, period_b) WHERE headline) USING (word) ORDER BY rank, period LIMIT 600`).stdout, &rows))
	var given struct {
		Points [][]float32
		Layout []tsne.Point
	}
	for _, row := range rows {
		given.Points = append(given.Points, row.Vector)
	}
	began := time.Now()
	given.Layout = must(tsne.Layout(context.Background(), vec.FromRows(given.Points), 3, 1))
	seconds := time.Since(began).Seconds()
	b.atMost("seconds for t-SNE of 600 points", seconds, 2)
	if !b.alone {
		check(os.WriteFile(b.path("points.json"), must(json.Marshal(given)), 0o644))
		peer := b.usagePeer("layout", b.path("points.json"))
		b.show("  times as fast as scikit-learn", peer["seconds"]/seconds)
		b.atLeast("  trustworthiness for 10 neighbours, beside its own less .01", peer["ours"], peer["theirs"]-0.01)
	}
}
