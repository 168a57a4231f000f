package training

import (
	"runtime"
	"strconv"

	"lexshift/internal/cluster"
	"lexshift/training/internal/sgns"
)

// The groups in which help shows the settings.
const (
	GroupCommon     = "What most runs need"
	GroupTexts      = "Which texts and words"
	GroupVerdict    = "The test and the verdict"
	GroupModel      = "Tuning the model"
	GroupContextual = "ELMo and transformers"
	GroupMachine    = "Cores and clusters"
)

// table declares every setting of s. Flags, help, defaults, validation, runs.params, the fingerprint, grids and presets come from it.
// A grid names its runs by its settings in this order, so a new one goes after those that take lists.
func table(s *Settings) []Setting {
	const trained, ofWords, ofUses = skipGram | gloVe | eLMo, skipGram | gloVe | counting, eLMo | encoder
	return []Setting{
		{Name: "split", field: &s.Split, Group: GroupCommon, help: "compare the time before `YEAR` with the time from it on"},
		{Name: "periods", field: &s.Periods, Group: GroupCommon, help: "compare these `RANGES`, as in 1790..1899,1900..2021"},
		{
			Name: "every", field: &s.Every, Group: GroupCommon,
			help: "compare periods of `N` years (or months: 6m), starting at multiples of N",
		},
		{
			Name: "by", field: &s.By, Group: GroupCommon,
			help: "compare the groups of this `FIELD`; beside one of the flags above, compare the periods within each group",
		},
		{
			Name: "unit", field: &s.Unit, Group: GroupCommon,
			help: "shuffle whole countries or another `FIELD` in the context test, or each document (default: authors, where " +
				"some wrote several documents)",
		},
		{
			Name: "name", field: &s.Name, Group: GroupCommon, incidental: true,
			help: "`NAME` of the run (default: the method and a number)",
		},
		{Name: "corpus", field: &s.Corpus, Group: GroupTexts, help: "`NAME` of the corpus (default: the only one)"},
		{Name: "where", field: &s.Where, Group: GroupTexts, help: "keep the documents that meet this `SQL` condition"},

		{
			Name: "method", field: &s.Method, Group: GroupCommon, list: true, value: methods[0].name,
			help: "`METHOD` that makes the periods comparable: " + methodList(),
		},
		{
			Name: "dim", field: &s.Dim, Group: GroupModel, list: true, only: ofWords | eLMo,
			value: "100", except: defaults{eLMo: "256"}, least: 2, most: 2000,
			help: "dimensions of a vector; for ELMo, of the projection and each LSTM",
		},
		{
			Name: "window", field: &s.Window, Group: GroupModel, list: true, only: ofWords, value: "5", least: 1, most: 10_000,
			help: "words of context on each side",
		},
		{
			Name: "epochs", field: &s.Epochs, Group: GroupModel, list: true, only: trained,
			value: "5", except: defaults{gloVe: "25", eLMo: "3"}, least: 1, most: 10_000,
			help: "passes over the text",
		},
		{
			Name: "min-count", field: &s.MinCount, Group: GroupTexts, list: true, value: "5", least: 1, most: 1e9,
			help: "uses that a word needs in a period to get a vector there",
		},
		{
			Name: "min-tokens", field: &s.MinTokens, Group: GroupTexts, list: true,
			value: "10000", except: defaults{encoder: "0"}, most: 1 << 53,
			help: "a group with fewer tokens in a period is named and left out",
		},
		{
			Name: "negative", field: &s.Negative, Group: GroupModel, list: true, only: skipGram | eLMo,
			value: "5", except: defaults{eLMo: "512"}, least: 1, most: 10_000,
			help: "noise words per window; for ELMo, draws per batch",
		},
		{
			Name: "exponent", field: &s.Exponent, Group: GroupModel, list: true, only: skipGram | counting,
			value: "0.75", least: -2, most: 2,
			help: "noise words, and ppmi's contexts, weigh their count to this power",
		},
		{
			Name: "sample", field: &s.Sample, Group: GroupModel, list: true, only: skipGram, value: "0.001", most: 1,
			help: "thin out words more frequent than this share; 0 keeps all",
		},
		{
			Name: "rate", field: &s.Rate, Group: GroupModel, list: true, only: trained,
			value: "0.025", except: defaults{gloVe: "0.05", eLMo: "0.003"}, least: 1e-30, most: 1e6,
			help: "learning rate at the start",
		},
		{
			Name: "x-max", field: &s.XMax, Group: GroupModel, list: true, only: gloVe, value: "100", least: 1, most: 1e9,
			help: "the co-occurrence count at which the weight stops growing",
		},
		{Name: "seed", field: &s.Seed, Group: GroupModel, list: true, value: "1", most: 1 << 53, help: "seed of every random choice"},
		{
			Name: "seeds", field: &s.Seeds, Group: GroupModel, list: true, only: ofWords, value: "1", least: 1, most: 100,
			help: "models to train and average for each period",
		},
		{
			Name: "max-uses", field: &s.MaxUses, Group: GroupContextual, list: true, only: ofUses,
			value: "200", least: 2, most: cluster.MaxVectors / 2,
			help: "uses of a target to sample in each period",
		},
		{
			Name: "char-dim", field: &s.CharDim, Group: GroupContextual, list: true, only: eLMo, value: "16", least: 1, most: 256,
			help: "dimensions of a character",
		},
		{
			Name: "filters", field: &s.Filters, Group: GroupContextual, list: true, only: eLMo, value: "512", least: 16, most: 4096,
			help: "filters of the character CNN",
		},
		{
			Name: "highways", field: &s.Highways, Group: GroupContextual, list: true, only: eLMo, value: "2", most: 8,
			help: "highway layers after it",
		},
		{
			Name: "lstm-layers", field: &s.LSTMLayers, Group: GroupContextual, list: true, only: eLMo,
			value: "2", least: 1, most: 8,
			help: "layers of the LSTM in each direction",
		},
		{
			Name: "max-pieces", field: &s.MaxPieces, Group: GroupContextual, list: true, only: encoder,
			value: "128", least: 16, most: 8192,
			help: "word pieces to read around a use",
		},
		{
			Name: "joint", field: &s.Joint, Group: GroupContextual, list: true, only: eLMo,
			help: "train one model on all periods, and not one on each",
		},
		{
			Name: "mark", field: &s.Mark, Group: GroupContextual, list: true, only: encoder,
			help: "put <t> and </t> around the target and pool the whole sentence, as is done in any case for XL-LEXEME and XL-DURel",
		},
		{
			Name: "normalise", field: &s.Normalise, Group: GroupModel, list: true, only: chained,
			help: "scale a model's vectors to unit length before it starts the next",
		},
		{
			Name: "centre", field: &s.Centre, Group: GroupModel, list: true, only: chained,
			help: "take the mean from them; a list is written --centre=false,true",
		},
		{
			Name: "keep-lengths", field: &s.KeepLengths, Group: GroupModel, list: true, only: rotated,
			help: "only rotate the vectors, and do not scale them to unit length",
		},
		{
			Name: "stems", field: &s.Stems, Group: GroupTexts, list: true,
			help: "read the forms that share a Snowball stem as one word, and show it as the commonest of them; needs a corpus with --lang",
		},
		{
			Name: "bits", field: &s.Bits, Group: GroupContextual, list: true, only: encoder, value: "8", least: 8, most: 32,
			help: "compute in 8 bits, or in 32, which takes over twice as long and agrees with Python",
		},

		{
			Name: "model", field: &s.Model, Group: GroupContextual, only: ofUses, except: defaults{encoder: DefaultTransformer},
			help: "`NAME` or folder of a Hugging Face encoder; for elmo, an earlier run whose models to use again",
		},
		{
			Name: "layers", field: &s.Layers, Group: GroupContextual, only: ofUses, value: "-1",
			help: "layers to average: 0 is the input and -1 the last",
		},
		{
			Name: "python", field: &s.Python, Group: GroupContextual, only: encoder, incidental: true,
			help: "run the model in this `PROGRAM`, a Python with torch and transformers, for a GPU or another architecture",
		},
		{
			Name: "from-run", field: &s.FromRun, Group: GroupTexts,
			help: "take the top words of this `RUN` as targets, and its periods unless others are given",
		},
		{
			Name: "candidates", field: &s.Candidates, Group: GroupTexts,
			value: "50", least: 1, most: 100_000, needs: "from-run", incidental: true,
			help: "how many of them",
		},
		{
			Name: "skip-foreign", field: &s.SkipForeign, Group: GroupTexts,
			help: "leave out the passages that are in another language, whether found or marked in TEI",
		},
		{
			Name: "picked-from", field: &s.PickedFrom, Group: GroupVerdict, only: ofUses,
			value: "0", shown: "with --from-run, the words that it ranks", most: 1e9,
			help: "the targets were picked for their change from `N` words, so q allows for testing that many",
		},
		{
			Name: "no-test", field: &s.NoTest, Group: GroupVerdict,
			help: "skip the context test, and so p and q; lexshift analyse adds it later",
		},
		{
			Name: "count-reprints", field: &s.CountReprints, Group: GroupVerdict,
			help: "let every copy of a repeated passage count in the test, and not only the first",
		},
		{
			Name: "threads", field: &s.Threads, Group: GroupMachine,
			value: strconv.Itoa(runtime.GOMAXPROCS(0)), shown: "every core", least: 1, most: 4096, incidental: true,
			help: "cores to use",
		},
		{
			Name: "shards", field: &s.Shards, Group: GroupMachine, only: skipGram,
			value: "0", shown: "1, 2 or 4, by the size of the text", most: sgns.MaxShards,
			help: "train each model in so many parts at once, to use more cores; like the seed, the number decides the vectors",
		},
		{
			Name: "hogwild", field: &s.Hogwild, Group: GroupMachine, only: skipGram | gloVe,
			help: "put the threads that outnumber the tasks to work on the same models; no seed repeats such a run",
		},
	}
}

// usualPython returns the name that Python 3 has on this system.
func usualPython() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

// presets are the papers' settings, by the names of the flags.
var presets = map[string]map[string]string{
	"romanian": {
		"method": "sgns-op", "dim": "100", "window": "5", "epochs": "5", "rate": "0.025",
		"negative": "5", "exponent": "1", "min-count": "1", "keep-lengths": "true",
	},
	"gloveinit": {
		"method": "glove-vi", "dim": "50", "window": "10", "epochs": "60", "min-count": "5", "threshold": "0.45",
	},
}
