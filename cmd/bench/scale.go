package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var lowerCaseWord, foreseen = regexp.MustCompile(`[a-z]{4,}`), regexp.MustCompile(`The run needs .*`)

// copies returns so many copies of ungdc. In each further copy a fifth of the rarer words, another fifth each time,
// get an ending of their own in every second document, so that the vocabulary grows as Heaps's law has it.
// Each text ends in a word that names its copy, since lexshift would count equal texts once.
func (b *bench) copies(count int) string {
	return b.once(fmt.Sprint("ungdc-", count, "-distinct-copies"), func(folder string) {
		source, texts, counts := os.DirFS(b.corpus("ungdc")), map[string]string{}, map[string]int{}
		paths := must(fs.Glob(source, "*/*.txt"))
		for _, path := range paths {
			texts[path] = string(must(fs.ReadFile(source, path)))
			for _, word := range strings.FieldsFunc(texts[path], func(r rune) bool { return r < 'a' || r > 'z' }) {
				counts[word]++
			}
		}
		for number := range count {
			letters := strings.Repeat("q", number/26) + string(rune('a'+number%26))
			check(os.Mkdir(filepath.Join(folder, letters), 0o755))
			for i, path := range paths {
				text := texts[path]
				if number > 0 && i%2 == 0 {
					text = lowerCaseWord.ReplaceAllStringFunc(text, func(word string) string {
						if counts[word] < 1000 && (int(word[1])+int(word[3])+len(word)+number)%5 == 0 {
							return word + "q" + letters
						}
						return word
					})
				}
				check(os.WriteFile(filepath.Join(folder, letters, filepath.Base(path)), []byte(text+"\nCopy"+letters+".\n"), 0o644))
			}
		}
	})
}

// scale runs the main job on ungdc, and on ten times as much, under a limit of memory.
func (b *bench) scale() {
	database := b.grow(10, 2400, 1.3, "--memory", "2GB")
	b.atMost("seconds for rank on the larger", b.lexshift("rank", database).seconds, 2)
	for _, word := range []string{"entitled", "peace", "the"} {
		b.atMost("seconds for explain "+word, b.lexshift("explain", database, word).seconds, 10)
	}
}

// billion runs the main job on ungdc, and on 33 times as much, which takes some 15 GB of disk.
// It sets no limit of memory, since with its default shards the run foresees more than 2 GB, and would be refused.
func (b *bench) billion() { b.grow(33, 4000, 1.2) }

// grow runs the main job on ungdc and on so many copies, with the given flags, and returns the database of the copies.
// It holds them to a peak of memory, and to a ratio of their time per token.
func (b *bench) grow(copies int, megabytes, ratio float64, flags ...string) (database string) {
	var perToken []float64
	for _, folder := range []string{b.corpus("ungdc"), b.copies(copies)} {
		database = b.fresh("scale.duckdb")
		command := []string{"run", database, folder, "--split", "1990", "--name", "run"}
		whole := b.lexshift(append(command, flags...)...)
		got := b.query(database, `SELECT (SELECT sum(tokens) FROM periods) AS tokens, (SELECT count(DISTINCT word) FROM vocabulary) AS words,
			(SELECT count(*) FROM embeddings) AS vectors, (seconds->>'train')::DOUBLE AS train, (seconds->>'test')::DOUBLE AS test,
			(seconds->>'causes')::DOUBLE + (seconds->>'onsets')::DOUBLE AS findings FROM runs`)
		perToken = append(perToken, whole.seconds/got["tokens"])
		b.show(fmt.Sprintf("seconds for %.0fM tokens, %.0f words and %.0f vectors", got["tokens"]/1e6, got["words"], got["vectors"]), whole.seconds)
		b.show("  of which training", got["train"])
		b.show("  the test", got["test"])
		b.show("  causes and onsets", got["findings"])
		fmt.Printf("  foreseen: %s\n", foreseen.Find(whole.stderr))
		b.atMost("  peak memory, MB", whole.megabytes, megabytes)
	}
	b.atMost("time per token, the larger over the smaller", perToken[1]/perToken[0], ratio)
	return database
}
