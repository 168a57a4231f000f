package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"lexshift/internal/tsne"
	"lexshift/internal/vec"
)

// server is a running lexshift serve.
type server struct {
	command *exec.Cmd
	address string
	client  *http.Client // which has the cookie
}

func serve(program, database string) server {
	time.Sleep(2 * time.Second) // a file that was written more lately is not trusted to stay as it is
	command := exec.Command(program, "serve", database, "--addr", ":0")
	command.Env = append(os.Environ(), withThreads...)
	out := must(command.StdoutPipe())
	check(command.Start())
	printed := strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
	address, token, _ := strings.Cut(printed, "?")
	s := server{command, address, &http.Client{Jar: must(cookiejar.New(nil))}}
	s.get("static/icon.svg?" + token) // which makes no page, so that every first visit is still to come
	return s
}

func (s server) stop() { check(s.command.Process.Signal(os.Interrupt)); check(s.command.Wait()) }

// get returns the milliseconds until a page has come whole. It asks again while the database is busy, as a browser does.
func (s server) get(path string) float64 {
	_, whole := s.getParts(path, "</html>")
	return whole
}

// getParts is get, but first returns the milliseconds until the page has come up to some text.
func (s server) getParts(path, text string) (upToText, whole float64) {
	for began := time.Now(); ; {
		response := must(s.client.Get(s.address + path))
		lines := bufio.NewReader(response.Body)
		for line, err := "", error(nil); err == nil && !strings.Contains(line, text); {
			line, err = lines.ReadString('\n')
		}
		upToText = 1000 * time.Since(began).Seconds()
		must(io.Copy(io.Discard, lines))
		if check(response.Body.Close()); response.StatusCode == http.StatusOK {
			return upToText, 1000 * time.Since(began).Seconds()
		} else if response.StatusCode != http.StatusServiceUnavailable {
			check(fmt.Errorf("%s: %s", path, response.Status))
		}
	}
}

func (b *bench) topWords(database string, top int) (words []string) {
	var rows []struct{ Word string }
	check(json.Unmarshal(b.lexshift("rank", database, "--top", fmt.Sprint(top), "--format", "json").stdout, &rows))
	for _, row := range rows {
		words = append(words, url.QueryEscape(row.Word))
	}
	return words
}

// pages times first and second visits to the workbench on ungdc in decades.
func (b *bench) pages() {
	database := b.fresh("decades.duckdb")
	b.lexshift("run", database, b.corpus("ungdc"), "--every", "10")
	s, measured := serve(b.path("lexshift"), database), series{}
	defer s.stop()
	for _, query := range []string{"", "metric=canberra&sort=-count_b&page=9", "pair=1970..1979+to+1980..1989&search=a&min=20"} {
		measured.add("", map[string]float64{"ranking": s.get("ranking?" + query)})
	}
	for _, word := range append(b.topWords(database, 5), "the", "peace") {
		measured.add("", map[string]float64{"first": s.get("word?word=" + word)})
		measured.add("", map[string]float64{"second": s.get("word?word=" + word)})
	}
	b.atMost("ms for the ranking, the median of 3 states", measured.median("ranking"), 300)
	b.atMost("ms for a word's page, the median of the top 5, the and peace", measured.median("first"), 300)
	b.atMost("  at a second visit", measured.median("second"), 100)
	b.layout(database)
}

// seminar has 20 clients read sotu for half a minute, each going through the main pages and those of the top 30 words in its
// own order. Then a training and an ingest have to get through while they ask for pages that nobody has seen.
func (b *bench) seminar() {
	database := b.fresh("seminar.duckdb")
	b.lexshift("run", database, b.corpus("sotu"), "--split", "1900")
	paths := []string{"", "ranking", "ranking?changed=1", "ranking?page=2", "distances", "appearances"}
	for _, word := range b.topWords(database, 30) {
		paths = append(paths, "word?word="+word, "sentences?word="+word)
	}
	halfMinute := func() { time.Sleep(30 * time.Second) }
	s := serve(b.path("lexshift"), database)
	defer s.stop()
	ours := s.crowd(paths, false, halfMinute)
	b.show("ms for the median page", ours.median("all"))
	b.show("  for a client's first visit to a page", ours.median("first"))
	unseen := s.crowd(paths, true, halfMinute)
	b.show("  if no page is asked for twice", unseen.median("all"))
	s.crowd(paths, true, func() {
		b.lexshift("train", database, "--split", "1900", "--dim", "8", "--epochs", "1", "--no-test", "--name", "meanwhile")
		b.atMost("seconds for a command that writes at once, as a training's commit does", b.lexshift("drop", database, "meanwhile").seconds, 5)
		b.show("  for an ingest", b.lexshift("ingest", database, b.corpus("sotu"), "--corpus", "again").seconds)
	})
}

// crowd has 20 clients ask for pages while something else is done, and returns the times of all visits and of each client's first to a page.
func (s server) crowd(paths []string, unseen bool, meanwhile func()) series {
	var clients sync.WaitGroup
	var mutex sync.Mutex
	var done atomic.Bool
	measured := series{}
	for client := range uint64(20) {
		clients.Go(func() {
			order := rand.New(rand.NewPCG(1, client)).Perm(len(paths))
			for visit := 0; !done.Load(); visit++ {
				path := paths[order[visit%len(paths)]]
				if unseen {
					path = fmt.Sprint(path, map[bool]string{true: "&", false: "?"}[strings.Contains(path, "?")], "visit=", time.Now().UnixNano())
				}
				took := s.get(path)
				mutex.Lock()
				if measured.add("", map[string]float64{"all": took}); visit < len(paths) {
					measured.add("", map[string]float64{"first": took})
				}
				mutex.Unlock()
				time.Sleep(100 * time.Millisecond)
			}
		})
	}
	meanwhile()
	done.Store(true)
	clients.Wait()
	return measured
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
