package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var lowerCaseWord = regexp.MustCompile(`[a-z]{4,}`)

// tenfold returns ten copies of ungdc. In each further copy a fifth of the rarer words, another fifth each time,
// get an ending of their own in every second document, so that the vocabulary grows as Heaps's law has it.
func (b *bench) tenfold() string {
	return b.once("ungdc-tenfold", func(folder string) {
		source, texts, counts := os.DirFS(b.corpus("ungdc")), map[string]string{}, map[string]int{}
		paths := must(fs.Glob(source, "*/*.txt"))
		for _, path := range paths {
			texts[path] = string(must(fs.ReadFile(source, path)))
			for _, word := range strings.FieldsFunc(texts[path], func(r rune) bool { return r < 'a' || r > 'z' }) {
				counts[word]++
			}
		}
		for number := range 10 {
			check(os.Mkdir(filepath.Join(folder, string(rune('a'+number))), 0o755))
			for i, path := range paths {
				text := texts[path]
				if number > 0 && i%2 == 0 {
					text = lowerCaseWord.ReplaceAllStringFunc(text, func(word string) string {
						if counts[word] < 1000 && (int(word[1])+int(word[3])+len(word)+number)%5 == 0 {
							return word + "q" + string(rune('a'+number))
						}
						return word
					})
				}
				check(os.WriteFile(filepath.Join(folder, string(rune('a'+number)), filepath.Base(path)), []byte(text), 0o644))
			}
		}
	})
}

// scale runs the main job on ungdc, and on ten times as much.
func (b *bench) scale() {
	var database string
	var perToken []float64
	for _, folder := range []string{b.corpus("ungdc"), b.tenfold()} {
		database = b.fresh("scale.duckdb")
		whole := b.lexshift("run", database, folder, "--split", "1990", "--name", "run")
		got := b.query(database, `SELECT (SELECT sum(tokens) FROM periods) AS tokens, (SELECT count(DISTINCT word) FROM vocabulary) AS words,
			(SELECT count(*) FROM embeddings) AS vectors, (seconds->>'train')::DOUBLE AS train, (seconds->>'test')::DOUBLE AS test FROM runs`)
		perToken = append(perToken, whole.seconds/got["tokens"])
		b.show(fmt.Sprintf("seconds for %.0fM tokens, %.0f words and %.0f vectors", got["tokens"]/1e6, got["words"], got["vectors"]), whole.seconds)
		b.show("  of which training", got["train"])
		b.show("  and the test", got["test"])
		b.atMost("  peak memory, MB", whole.megabytes, 4000)
	}
	b.atMost("time per token, the larger over the smaller", perToken[1]/perToken[0], 1.3)
	b.atMost("seconds for rank on the larger", b.lexshift("rank", database).seconds, 2)
	for _, word := range []string{"entitled", "peace", "the"} {
		b.atMost("seconds for explain "+word, b.lexshift("explain", database, word).seconds, 10)
	}
}
