package evidence

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
	"lexshift/store"
	"lexshift/training"
)

// Methods is a paragraph for a paper on how a run was made, with the works that it cites, in their order in a list of references.
type Methods struct {
	Text       string
	Version    string // of the lexshift that made the run
	References []Reference
}

// runFacts is what the paragraph needs of runs.params.
type runFacts struct {
	training.Settings
	Version       string
	Analyses      []string
	Joined        []string `json:"phrases"`
	Tied          bool     `json:"only_targets_move"`
	Aligned       bool
	Shuffled      map[string]string
	Normalisation tokenise.Rules
}

// MethodsOf describes a run from its stored settings.
func MethodsOf(ctx context.Context, db *store.DB, run string) (m Methods, err error) {
	var f runFacts
	f.ScoreVersion, f.CountReprints = 1, true // as in a run of format 1, whose params name neither
	corpus, err := db.Settings(ctx, run, &f)
	if err != nil {
		return m, err
	}
	periods, err := Periods(ctx, db, run)
	if err != nil {
		return m, err
	}
	has, err := db.Query(ctx, `SELECT kind = 'usages' AS usages, (SELECT count(p) > 0 FROM changes WHERE run = $1) AS tested,
		(SELECT count(*) > 0 FROM onsets WHERE run = $1 AND onset IS NOT NULL) AS dated FROM runs WHERE run = $1`, run)
	if err != nil {
		return m, err
	}
	agreement, err := JudgedAgreement(ctx, db, run, nil)
	if err != nil {
		return m, err
	}
	stored := Rows(has)[0]
	m.Version = f.Version
	m.say("Change in the use of words was measured with lexshift %s.", f.Version)
	m.describeTexts(f, Rows(periods), corpus != "")
	m.describeVectors(f)
	m.describeScore(f, stored["usages"] == true, stored["tested"] == true)
	m.describeFindings(f, stored["dated"] == true, Rows(agreement))
	slices.SortFunc(m.References, func(a, b Reference) int { return strings.Compare(a.Key, b.Key) })
	return m, nil
}

// say adds a sentence.
func (m *Methods) say(format string, args ...any) {
	m.Text = strings.TrimLeft(m.Text+" "+fmt.Sprintf(format, args...), " ")
}

// cite adds a work to the references, and returns its citation in brackets.
func (m *Methods) cite(key string) string {
	r := references[slices.IndexFunc(references, func(r Reference) bool { return r.Key == key })]
	if !slices.Contains(m.References, r) {
		m.References = append(m.References, r)
	}
	return "(" + r.citation() + ")"
}

func (m *Methods) describeTexts(f runFacts, periods []Row, hasText bool) {
	var sizes []string
	documents, tokens := 0, 0
	for _, p := range periods {
		documents, tokens = documents+p.Int("documents"), tokens+p.Int("tokens")
		sizes = append(sizes, fmt.Sprintf("%s (%s)", p["period"], say.Count(p.Int("tokens"), "token")))
	}
	if !hasText {
		m.say("It compared %s, without their texts.", say.Count(len(periods), "period"))
		return
	}
	parts := say.Count(len(periods), "period")
	if f.By != "" && f.Split+f.Periods+f.Every == "" {
		parts = say.Count(len(periods), "group") + " by the field " + f.By + ", which take the place of periods in what follows"
	} else if f.By != "" {
		parts = "groups by the field " + f.By + ", and each group into periods, which were compared within it"
	}
	m.say("The texts, %s of %s, were divided into %s: %s.", say.Count(documents, "document"), say.Count(tokens, "token"), parts, say.Some(sizes))
	if f.Where != "" {
		m.say("Only documents that met the condition %s took part.", f.Where)
	}
	rules := f.Normalisation
	m.say("%s%s%s%s.", map[bool]string{true: "Tokens were kept as the files had them", false: "The texts were split into sentences and words, and put in lower case"}[rules.Tokenized],
		unless(rules.Language == "", fmt.Sprintf(", under the rules for the language %s", rules.Language)), unless(!rules.Token.Lemmas(), ", with each word replaced by its lemma"),
		unless(rules.Spelling.Version == 0, ", and spelling variants were joined by a table"))
	if f.Joined != nil {
		m.say("%s counted as single words.", say.Count(len(f.Joined), "phrase"))
	}
}

// unless returns the text, or nothing if the condition holds.
func unless(condition bool, text string) string { return map[bool]string{false: text}[condition] }

func (m *Methods) describeVectors(f runFacts) {
	model, comparable, _ := strings.Cut(f.Method, "-")
	size := fmt.Sprintf("%d dimensions, a window of %s on each side", f.Dim, say.Count(f.Window, "word"))
	switch model {
	case "sgns":
		m.say("Word vectors were trained by skip-gram with negative sampling %s, with %s, %s, %s drawn by their counts to the power %v, a subsampling threshold of %v and a learning rate of %v.",
			m.cite("mikolov2013"), size, say.Count(f.Epochs, "epoch"), say.Count(f.Negative, "noise word"), f.Exponent, f.Sample, f.Rate)
	case "glove":
		m.say("Word vectors were trained by GloVe %s, with %s, %s, an x-max of %v and a learning rate of %v.", m.cite("pennington2014"), size, say.Count(f.Epochs, "epoch"), f.XMax, f.Rate)
	case "ppmi":
		m.say("Word vectors came from one truncated SVD of all periods' matrices of positive pointwise mutual information %s, with %s and the counts of contexts raised to the power %v.", m.cite("levy2015"), size, f.Exponent)
	case "elmo":
		m.say("Up to %d uses of each target in each period were embedded by ELMo models %s of %d dimensions and %s, %s.", f.MaxUses, m.cite("peters2018"), f.Dim, say.Count(f.LSTMLayers, "LSTM layer"),
			map[bool]string{true: fmt.Sprintf("trained for %s on %s", say.Count(f.Epochs, "epoch"), map[bool]string{true: "all periods together", false: "each period"}[f.Joint]), false: "taken from the run " + f.Model}[f.Model == ""])
	case "transformer":
		m.say("Up to %d uses of each target in each period were embedded by the model %s, from the layers %s (0 is the input and -1 the last) over at most %d word pieces.",
			f.MaxUses, f.Model, strings.Trim(fmt.Sprint(f.Layers), "[]"), f.MaxPieces)
	default:
		m.say("The vectors, of %d dimensions, were trained elsewhere%s.", f.Dim, unless(!f.Aligned, " and aligned by orthogonal Procrustes"))
		return
	}
	switch comparable {
	case "op":
		m.say("Each period had its own model, and the models were aligned by orthogonal Procrustes %s, %s.", m.cite("hamilton2016"),
			map[bool]string{true: "keeping the vectors' lengths", false: "after scaling the vectors to unit length"}[f.KeepLengths])
	case "wi":
		m.say("One model was trained on all periods, in which each %s had a vector for each period %s.", map[bool]string{true: "target", false: "word"}[f.Tied], m.cite("dubossarsky2019"))
	case "vi":
		m.say("Each period's model started from that of the period before %s%s%s.", m.cite("kim2014"), unless(!f.Normalise, ", scaled to unit length"), unless(!f.Centre, ", centred"))
	}
	m.say("A word needed %s in a period. The seed was %d%s.", say.Count(f.MinCount, "use"), f.Seed, unless(f.Seeds < 2, fmt.Sprintf(", and %d models were averaged for each period", f.Seeds)))
	if key := map[string]string{"romanian": "truica2023", "gloveinit": "jain2020"}[f.Preset]; key != "" {
		m.say("These settings began from those of an earlier study %s.", m.cite(key))
	}
}

func (m *Methods) describeScore(f runFacts, ofUsages, tested bool) {
	if ofUsages {
		m.say("A word's score is the part of the average pairwise cosine distance between its uses in two periods %s that pairs within one period lack. Senses were found from affinity propagation %s.",
			m.cite("giulianelli2020"), m.cite("frey2007"))
	} else {
		m.say("A word's score combines %sthe cosine distance between its vectors and the change in its nearest neighbours, each standardised among words of like frequency.",
			unless(!tested, "the shift of its mean context, "))
	}
	units := slices.Compact(slices.Sorted(maps.Values(f.Shuffled)))
	for i, unit := range units {
		if unit == f.Unit {
			units[i] = "all documents with one value of the field " + unit + " together"
		}
	}
	if tested {
		m.say("Its p value comes from the distribution that shuffling %s between the periods would give%s, and was adjusted for the number of words to a q value %s.",
			strings.Join(append(units, "documents")[:max(len(units), 1)], " or "), unless(f.CountReprints, ", with each reprinted passage counted once"), m.cite("benjamini1995"))
	} else {
		m.say("No test of significance was made.")
	}
	if tested || f.Rule.Distance != nil || f.Rule.Deviations != nil {
		m.say("A word was called changed if %s.", strings.NewReplacer("<=", "≤", ">=", "≥").Replace(f.Rule.String()))
	}
}

func (m *Methods) describeFindings(f runFacts, dated bool, agreement []Row) {
	if slices.Contains(f.Analyses, "causes") {
		m.say("The cause of a change was sought by setting aside uses of one kind (in reprints, names, fixed phrases or a few sources) and measuring the shift again. Collocates within three words are given with their logDice %s.", m.cite("rychly2008"))
	}
	if dated {
		m.say("Onsets come from fitting a rise to the share of the new use over the documents' dates, with 95%% intervals from 400 refits under random weights.")
	}
	for _, r := range agreement {
		if r["word"] != nil {
			continue
		}
		how := "of the sense of single uses, of which the majority decided"
		if r["basis"] == "pairs" {
			how = "of how related pairs of uses are, from which correlation clustering gave the senses"
		}
		alpha := ""
		if r["alpha"] != nil {
			alpha = fmt.Sprintf("; Krippendorff's alpha %s was %.2f", m.cite("krippendorff2004"), r["alpha"])
		}
		m.say("%s made %s %s%s. Graded and binary change were computed from them as in SemEval-2020 Task 1 %s.",
			say.Count(r.Int("annotators"), "annotator"), say.Count(r.Int("judgments"), "judgment"), how, alpha, m.cite("schlechtweg2020"))
	}
}
