package program

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"strings"

	"lexshift/internal/params"
)

// FakePython answers as the worker does, with the bag of a use's sentence for a vector. Its first value is the length of the span.
func FakePython() {
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var options struct {
		Model     string
		MaxPieces int `json:"max_pieces"`
		Mark      bool
	}
	switch _ = requests.Decode(&options); options.Model {
	case "crashes":
		panic("out of memory")
	case "refuses":
		_ = answers.Encode(map[string]any{"refusal": "no such model"})
		return
	}
	facts := params.Encoder{Dim: 256, Device: "none", Transformers: "none", Marked: options.Mark}
	facts.Revision = fmt.Sprint(options.MaxPieces, " pieces")
	_ = answers.Encode(map[string]any{"facts": facts})
	var uses []struct {
		Text       string
		Start, End int
	}
	for requests.Decode(&uses) == nil {
		var data []byte
		for _, use := range uses {
			vector := make([]float32, 256)
			for word := range strings.FieldsSeq(strings.ToLower(use.Text)) {
				if word = strings.Trim(word, "."); len(word) > 4 {
					vector[1+crc32.ChecksumIEEE([]byte(word))%255]++
				}
			}
			vector[0] = float32(use.End-use.Start) / 16
			data, _ = binary.Append(data, binary.LittleEndian, vector)
		}
		_ = answers.Encode(map[string]any{"vectors": data})
	}
}
