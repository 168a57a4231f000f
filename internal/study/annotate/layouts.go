package annotate

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"unicode/utf8"
)

// WriteSemEval writes the JSON Lines of SemEval-2027 Task 3.
func WriteSemEval(w io.Writer, all []Use) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, u := range all {
		if err := encoder.Encode(struct {
			Word   string  `json:"word"`
			ID     string  `json:"sentence_id"`
			Text   string  `json:"text"`
			POS    *string `json:"pos"`
			Period string  `json:"period_label"`
			Start  int     `json:"start"`
			End    int     `json:"end"`
			Year   *int32  `json:"year"`
		}{u.Word, u.ID, u.Text, nil, u.Period, u.Start, u.End, u.Year}); err != nil {
			return err
		}
	}
	return nil
}

// File is one of several files that make up a layout.
type File struct{ Word, Name, Content string }

// DURelFiles returns for each word DURel's uses.csv, and instances.csv with the pairs to judge. Both have tabs and no quoting,
// and a space for what is not known. Each use is in about so many pairs.
func DURelFiles(all []Use, pairsOfUse int, seed uint64) (files []File) {
	for _, own := range byWord(all) {
		var uses, instances strings.Builder
		uses.WriteString("lemma\tpos\tdate\tgrouping\tidentifier\tdescription\tcontext\tindexes_target_token\tindexes_target_sentence\n")
		for _, u := range own {
			u = u.forDURel()
			year := " "
			if u.Year != nil {
				year = fmt.Sprint(*u.Year)
			}
			fmt.Fprintf(&uses, "%s\t \t%s\t%s\t%s\t \t%s\t%d:%d\t%d:%d\n",
				cell(u.Word), year, cell(u.Period), u.ID, u.Text, u.Start, u.End, u.SentenceStart, u.SentenceEnd)
		}
		instances.WriteString("lemma\tidentifier1\tidentifier2\n")
		for _, pair := range pairs(len(own), pairsOfUse, seed) {
			fmt.Fprintf(&instances, "%s\t%s\t%s\n", cell(own[0].Word), own[pair[0]].ID, own[pair[1]].ID)
		}
		files = append(files, File{own[0].Word, "uses.csv", uses.String()}, File{own[0].Word, "instances.csv", instances.String()})
	}
	return files
}

// durelSpelling rewrites the letters that DURel rewrites when uses are uploaded. DURel leaves the offsets as they were,
// so a passage must have none of those letters left.
var durelSpelling = strings.NewReplacer(
	"a\u0364", "ä", "o\u0364", "ö", "u\u0364", "ü", "A\u0364", "Ä", "O\u0364", "Ö", "U\u0364", "Ü",
	"ſ", "s", "ꝛ", "r", "m\u0303", "mm", "æ", "ae", "Æ", "Ae")

// durelContext is the most characters that DURel holds of a passage.
const durelContext = 5000

// forDURel returns the use in DURel's spelling, and cut around its word to the length that DURel holds.
func (u Use) forDURel() Use {
	written := []rune(u.Text)
	u = u.withOffsets(func(offset int) int {
		return utf8.RuneCountInString(durelSpelling.Replace(string(written[:min(offset, len(written))])))
	})
	u.Text = durelSpelling.Replace(u.Text)
	text := []rune(u.Text)
	if len(text) <= durelContext {
		return u
	}
	const room = durelContext - 1 // asText may add a space
	from := min(max((u.Start+u.End-room)/2, 0), len(text)-room)
	u.Text = string(text[from : from+room])
	return u.withOffsets(func(offset int) int { return min(max(offset-from, 0), room) }).asText()
}

// cell returns a name for a file without quoting. A space before it keeps a spreadsheet from taking it for a formula.
func cell(name string) string {
	if name = strings.Map(plainSpace, name); strings.IndexAny(name, `=+-@"`) == 0 {
		return " " + name
	}
	return name
}

// pairs returns pairs of so many uses, which are in a random order already. It sets them in a ring and pairs each with its
// neighbour, so that all hang together, and with those at a few other distances. The pairs come shuffled.
func pairs(uses, ofUse int, seed uint64) (all [][2]int) {
	if uses < 2 {
		return nil
	}
	random := rand.New(rand.NewPCG(seed, 1))
	distances := []int{1}
	for _, i := range random.Perm(uses/2 - 1) {
		distances = append(distances, i+2)
	}
	for _, distance := range distances[:min((ofUse+1)/2, len(distances))] {
		for i := range uses {
			if 2*distance < uses || i < distance { // opposite uses would be paired twice
				all = append(all, [2]int{i, (i + distance) % uses})
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}
