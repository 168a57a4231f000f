package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// The tests here compute z and score once more, by the formulas in docs/reference/methods.md and docs/reference/senses.md, and share no
// code with the program. They start from the stored distances, counts and vectors.

// byWord holds a number for each word.
type byWord map[string]float64

// storedNumbers returns a run's numbers by name: "z cosine", "distance cosine", "score", "frequency", "shift", "weight".
func storedNumbers(t *testing.T, path, run string) map[string]byWord {
	numbers := map[string]byWord{}
	for _, row := range printedRows[struct {
		Name, Word string
		Value      float64
	}](t, "sql", path, `SELECT name, word, value FROM (
		SELECT run, 'z ' || metric AS name, word, z AS value FROM scores
		UNION ALL SELECT run, 'distance ' || metric, word, distance FROM scores
		UNION ALL SELECT run, 'score', word, score FROM changes
		UNION ALL SELECT run, 'frequency', word, 2 * count_a * count_b / (count_a + count_b) FROM changes WHERE count_a > 0
		UNION ALL SELECT run, 'shift', word, shift FROM shifts
		UNION ALL SELECT run, 'weight', word, weight FROM shifts
	) WHERE value IS NOT NULL AND run = '`+run+`'`) {
		if numbers[row.Name] == nil {
			numbers[row.Name] = byWord{}
		}
		numbers[row.Name][row.Word] = row.Value
	}
	return numbers
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// standardised returns each word's value, less the median of its peers, over their robust deviation or over floor if
// that is more. In order of weight the words form blocks of 20, and the peers are a word's own block and ten on each side.
func standardised(values, weights byWord, floor float64) byWord {
	words := slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Or(cmp.Compare(weights[a], weights[b]), cmp.Compare(a, b)) })
	z := byWord{}
	for i, word := range words {
		var peers, gaps []float64
		for _, peer := range words[max(0, (i/20-10)*20):min(len(words), (i/20+11)*20)] {
			peers = append(peers, values[peer])
		}
		centre := median(peers)
		for _, value := range peers {
			gaps = append(gaps, math.Abs(value-centre))
		}
		deviation := cmp.Or(1.4826*median(gaps), (slices.Max(peers)-slices.Min(peers))/4)
		if deviation = max(deviation, floor); deviation > 0 {
			z[word] = (values[word] - centre) / deviation
		}
	}
	return z
}

func wantSameNumbers(t *testing.T, name string, stored, computed byWord, tolerance float64) {
	t.Helper()
	if len(stored) != len(computed) {
		t.Fatalf("%s is stored for %d words, and computed for %d", name, len(stored), len(computed))
	}
	for word, want := range computed {
		if got, ok := stored[word]; !ok || !(math.Abs(got-want) <= tolerance) {
			t.Fatalf("%s of %s is %v, and the formula gives %v", name, word, got, want)
		}
	}
}

// topicDatabase returns a database of 60 texts in 520 words, which are more than one word's peers, and a file that
// lists 12 of them. A sentence keeps to one of 13 topics, and in 1950 the first of the listed words joins another.
func topicDatabase(t *testing.T) (path, targets string) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	name := func(topic, rank int) string { return fmt.Sprintf("word%c%c%c", 'a'+topic, 'a'+rank/20, 'a'+rank%20) }
	table, list := "year,text\n", ""
	for year := 1920; year < 1980; year++ {
		table += fmt.Sprint(year, ",")
		for range 150 {
			topic, words := random.IntN(13), make([]string, 8)
			for i := range words {
				words[i] = name(topic, int(40*math.Pow(random.Float64(), 2)))
			}
			if year >= 1950 && topic == 1 {
				words[3] = name(0, 0)
			}
			table += "W" + strings.Join(words, " ")[1:] + ". "
		}
		table += "\n"
	}
	for topic := range 12 {
		list += name(topic, topic) + "\n"
	}
	path, targets = filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "targets.txt")
	program.Check(t, os.WriteFile(filepath.Join(folder, "texts.csv"), []byte(table), 0o644))
	program.Check(t, os.WriteFile(targets, []byte(list), 0o644))
	lexshift(t, "ingest", path, filepath.Join(folder, "texts.csv"))
	return path, targets
}

func TestZAndScoreFollowTheManual(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path, targets := topicDatabase(t)
	train := func(t *testing.T, run string, flags ...string) map[string]byWord {
		lexshift(t, append([]string{"train", path, "--split", "1950", "--name", run}, flags...)...)
		return storedNumbers(t, path, run)
	}
	whole := func(z float64) float64 { return z }
	t.Run("tested", func(t *testing.T) {
		wantWordScores(t, train(t, "tested", "--dim", "16", "--epochs", "3", "--sample", "0"), 520, whole)
	})
	t.Run("untested", func(t *testing.T) {
		wantWordScores(t, train(t, "untested", "--dim", "8", "--epochs", "1", "--no-test"), 520, whole)
	})
	t.Run("injected", func(t *testing.T) {
		damped := func(z float64) float64 { return 3 * math.Tanh(z/3) }
		wantWordScores(t, train(t, "injected", "--dim", "8", "--epochs", "1", "--method", "sgns-wi", "--words", targets), 12, damped)
	})
	t.Run("usages", func(t *testing.T) {
		stored := train(t, "usages", "--method", "transformer", "--python", "fakepython", "--model", t.TempDir(), "--words", targets, "--max-uses", "25")
		uses := printedRows[storedUse](t, "sql", path, "SELECT word, year >= 1950 AS late, doc_id AS unit, vector FROM usages JOIN documents USING (doc_id)")
		wantSameNumbers(t, "score", stored["score"], contextualScores(uses), 1e-3)
		for _, metric := range []string{"apd_cosine", "apd_canberra", "prt"} {
			wantSameNumbers(t, "z of "+metric, stored["z "+metric], standardised(stored["distance "+metric], nil, 0), 1e-9)
		}
		if len(stored["score"]) != 12 || len(stored["z prt"]) != 12 {
			t.Errorf("%d words have a score, and %d a z", len(stored["score"]), len(stored["z prt"]))
		}
	})
}

// wantWordScores checks a run of word vectors in which so many words have a score. The z of a metric of the vectors
// passes through damp on its way into the score.
func wantWordScores(t *testing.T, stored map[string]byWord, words int, damp func(float64) float64) {
	z := map[string]byWord{"context": standardised(stored["shift"], stored["weight"], 0.004)}
	for _, metric := range strings.Fields("cosine euclidean manhattan canberra braycurtis correlation neighbourhood") {
		logged := byWord{}
		for word, distance := range stored["distance "+metric] {
			logged[word] = math.Log(max(distance, 1e-12))
		}
		if z[metric] = standardised(logged, stored["frequency"], 0); len(z[metric]) != words {
			t.Fatalf("%d words have a z of %s", len(z[metric]), metric)
		}
	}
	for metric, computed := range z {
		wantSameNumbers(t, "z of "+metric, stored["z "+metric], computed, 1e-9)
	}
	sums := byWord{}
	for word := range z["cosine"] {
		sums[word] = 2*damp(z["cosine"][word]) + damp(z["neighbourhood"][word])
	}
	for word, context := range z["context"] {
		sums[word] += 4 * context * stored["weight"][word] / (stored["weight"][word] + 40)
	}
	scores := standardised(sums, stored["frequency"], 0)
	maps.DeleteFunc(scores, func(word string, _ float64) bool { _, moves := z["cosine"][word]; return !moves })
	wantSameNumbers(t, "score", stored["score"], scores, 1e-9)
}

type storedUse struct {
	Word   string
	Late   bool
	Unit   int
	Vector []float64
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// contextualScores returns the score of each word in a contextual run with ten targets or more, going through every pair of uses.
func contextualScores(all []storedUse) byWord {
	usesOf := map[string][]storedUse{}
	for _, use := range all {
		usesOf[use.Word] = append(usesOf[use.Word], use)
	}
	sizes, excess, between, moves, scale := byWord{}, byWord{}, byWord{}, map[string][]float64{}, 0.0
	for word, uses := range usesOf {
		inUnit, units := map[int]float64{}, map[bool]float64{}
		for _, use := range uses {
			if inUnit[use.Unit]++; inUnit[use.Unit] == 1 {
				units[use.Late]++
			}
		}
		// The key tells of each use in a pair whether it is of the later period.
		sums, weights := map[[2]bool]float64{}, map[[2]bool]float64{}
		moves[word] = make([]float64, len(uses[0].Vector))
		for _, a := range uses {
			length := math.Sqrt(dot(a.Vector, a.Vector))
			for i, x := range a.Vector {
				moves[word][i] += map[bool]float64{false: -1, true: 1}[a.Late] * x / length / inUnit[a.Unit] / units[a.Late]
			}
			for _, b := range uses {
				if key, weight := [2]bool{a.Late, b.Late}, 1/inUnit[a.Unit]/inUnit[b.Unit]; a.Unit != b.Unit {
					sums[key] += weight * (1 - dot(a.Vector, b.Vector)/length/math.Sqrt(dot(b.Vector, b.Vector)))
					weights[key] += weight
				}
			}
		}
		mean := func(a, b bool) float64 { return sums[[2]bool{a, b}] / weights[[2]bool{a, b}] }
		excess[word] = mean(false, true) - (mean(false, false)+mean(true, true))/2
		between[word] = mean(false, true)
		counts := map[bool]float64{}
		for _, use := range uses {
			counts[use.Late]++
		}
		sizes[word] = 2 / (1/counts[false] + 1/counts[true])
		scale += mean(false, true) / float64(len(usesOf))
	}
	scores := byWord{}
	for word, move := range moves {
		others := make([]float64, len(move))
		for other, theirs := range moves {
			for i, x := range theirs {
				if other != word {
					others[i] += x
				}
			}
		}
		drift := math.Pow(dot(move, others), 2) / dot(others, others) / 2
		expected := sizes[word] / (sizes[word] + 20) * (excess[word] - drift + 2*between[word]/slices.Max(slices.Collect(maps.Values(sizes))))
		scores[word] = 100 * expected / scale * between[word] / scale
	}
	return scores
}
