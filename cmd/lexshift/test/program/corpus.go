package program

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// KeepDemoAuthor removes from a folder of the demo's texts all but the third that is by one author: a, b or c.
func KeepDemoAuthor(folder, author string) error {
	others, err := filepath.Glob(filepath.Join(folder, "*_[^"+author+"].txt"))
	if err != nil {
		return err
	}
	for _, path := range others {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// WriteSmallCorpus fills a folder with 50 texts of 72 words, one for every second year from 1900 to 1998. A run on them
// takes a fraction of a second. A sentence is about a farm or about computers, and in 1950 mouse moves from the first
// topic to the second. The word café is in every text.
func WriteSmallCorpus(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	for year := 1900; year < 2000; year += 2 {
		topics := [][]string{strings.Fields("cow barn hay field goat plough fence grain"), strings.Fields("disk screen wire code file cable chip pixel")}
		topics[year/1950] = append(topics[year/1950], "mouse")
		text := "The café had a door and a roof.\n"
		for range 8 {
			words := topics[random.IntN(2)]
			word := func() string { return words[random.IntN(len(words))] }
			text += fmt.Sprintf("The %s and %s had a %s %s.\n", word(), word(), word(), word())
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(year, ".txt")), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Unpunctuated writes two texts, each of two paragraphs of 20,000 words without punctuation. It returns their folder and all the text.
func Unpunctuated(t *testing.T) (folder, all string) {
	folder = t.TempDir()
	random := rand.New(rand.NewPCG(1, 2))
	for _, year := range []int{1900, 1990} {
		var text strings.Builder
		for i := range 40_000 {
			if i == 20_000 {
				text.WriteString("\n\nThé ")
			}
			if random.IntN(10) == 0 {
				text.WriteString("Thé ")
			} else {
				fmt.Fprintf(&text, "wörd%c%c ", 'a'+random.IntN(20), 'a'+random.IntN(20))
			}
		}
		Check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(year, ".txt")), []byte(text.String()), 0o644))
		all += text.String()
	}
	return folder, all
}

// WriteNovels writes Romanian texts, every other one with the old ş and ţ. The first has 5,500 sentences, and one of them is very long.
// From 1925 to 1949 cheie moves to the second topic, and then back. The group F has three texts.
func WriteNovels(t *testing.T, folder string) {
	random := rand.New(rand.NewPCG(1, 2))
	topics := [2][]string{
		strings.Fields("viața țara câmp grâu plug sat oaie deal vale drum lan fân"),
		strings.Fields("oraș școală carte cântec vioară horă glas sunet notă cor arcuș pian"),
	}
	for i := range 60 {
		topics[i%2] = append(topics[i%2], fmt.Sprintf("cuvânt%c%c", 'a'+i/26, 'a'+i%26))
	}
	for year := 1900; year < 1975; year += 2 {
		var text strings.Builder
		sentences := 60
		if year == 1900 {
			sentences = 5500
		}
		for sentence := range sentences {
			topic, length := random.IntN(2), 6
			if sentence == 5400 {
				length = 120
			}
			text.WriteString("Într-o")
			for range length {
				fmt.Fprint(&text, " ", topics[topic][random.IntN(len(topics[topic]))])
			}
			if topic == (year-1900)/25%2 && (sentence%3 == 0 && sentence < 60 || sentence >= 5400) {
				text.WriteString(" cheie și cheie")
			}
			text.WriteString(".\n")
		}
		content := text.String()
		if year%4 == 0 {
			content = strings.NewReplacer("ș", "ş", "ț", "ţ").Replace(content)
		}
		group := "M"
		if year == 1902 || year == 1960 || year == 1962 {
			group = "F"
		}
		Check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(year, "_", group, ".txt")), []byte(content), 0o644))
	}
}
