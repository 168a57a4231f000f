package evidence

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contextual"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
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

// runFacts is what the paragraph needs of runs.params, and of what the run holds.
type runFacts struct {
	training.Settings
	Version       string
	Analyses      []string
	Joined        []string `json:"phrases"`
	Tied          bool     `json:"only_targets_move"`
	Aligned       bool
	Shuffled      map[string]string
	Normalisation tokenise.Rules
	Encoder       params.Encoder
	// Between counts the documents between the periods that the onsets rest on. It is nil in a run from before format 3.
	Between *int `json:"documents_between"`

	hasText, isContextual, tested, dated, hasSenses bool
	untestedPairs                                   []string
	fewestScored, mostScored                        int // words in any pair, under any model
}

// MethodsOf describes a run from its stored settings.
func MethodsOf(ctx context.Context, db *store.DB, run string) (m Methods, err error) {
	f, err := factsOf(ctx, db, run)
	if err != nil {
		return m, err
	}
	periods, err := Periods(ctx, db, run)
	if err != nil {
		return m, err
	}
	agreement, err := JudgedAgreement(ctx, db, run, nil)
	return describeMethods(f, Rows(periods), agreement), err
}

func factsOf(ctx context.Context, db *store.DB, run string) (f runFacts, err error) {
	f.ScoreVersion, f.CountReprints = 1, true // as in a run of format 1, whose params name neither
	corpus, err := db.Settings(ctx, run, &f)
	if err != nil {
		return f, err
	}
	table, err := db.Query(ctx, `SELECT kind = 'usages' AS usages, EXISTS (FROM changes WHERE run = $1 AND p IS NOT NULL) AS tested,
			EXISTS (FROM onsets WHERE run = $1 AND onset IS NOT NULL) AS dated, EXISTS (FROM usages WHERE run = $1 AND sense IS NOT NULL) AS senses, fewest, most
		FROM runs, (SELECT min(scored) AS fewest, max(scored) AS most FROM (
			SELECT count(*) AS scored FROM changes WHERE run = $1 AND score IS NOT NULL GROUP BY model, period_a, period_b))
		WHERE run = $1`, run)
	if err != nil {
		return f, err
	}
	r := Rows(table)[0]
	f.hasText, f.isContextual, f.tested, f.dated, f.hasSenses = corpus != "", r["usages"] == true, r["tested"] == true, r["dated"] == true, r["senses"] == true
	f.fewestScored, f.mostScored = r.Int("fewest"), r.Int("most")
	f.untestedPairs, err = db.Strings(ctx, `SELECT period_a || ' against ' || period_b FROM period_pairs
		ANTI JOIN (FROM changes WHERE p IS NOT NULL) USING (run, period_a, period_b) WHERE run = ? ORDER BY position`, run)
	if err == nil && f.dated && f.Between == nil {
		f.Between = new(int)
		*f.Between, err = db.DocumentsBetween(ctx, run)
	}
	return f, err
}

func describeMethods(f runFacts, periods []Row, agreement []AnnotatorAgreement) (m Methods) {
	m.Version = f.Version
	m.say("Change in the use of words was measured with lexshift %s.", f.Version)
	m.describeTexts(f, periods)
	m.describeVectors(f)
	if f.isContextual {
		m.describeContextualScore(f)
	} else {
		m.describeWordScore(f)
	}
	m.describeTest(f)
	m.describeFindings(f, periods)
	m.describeJudgments(agreement)
	slices.SortFunc(m.References, func(a, b Reference) int { return strings.Compare(a.Key, b.Key) })
	return m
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

func (m *Methods) describeTexts(f runFacts, periods []Row) {
	var sizes []string
	documents, tokens := 0, 0
	for _, p := range periods {
		documents, tokens = documents+p.Int("documents"), tokens+p.Int("tokens")
		sizes = append(sizes, fmt.Sprintf("%s (%s)", p["period"], say.Count(p.Int("tokens"), "token")))
	}
	if !f.hasText {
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
		m.describeEncoder(f)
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

func (m *Methods) describeEncoder(f runFacts) {
	model := f.Model
	if strings.Contains(strings.ToLower(filepath.Base(model)), "xl-lexeme") {
		model += " " + m.cite("cassotti2023")
	}
	if f.Encoder.Revision != "" {
		model += " in its revision " + f.Encoder.Revision
	}
	m.say("Up to %d uses of each target in each period were embedded by the model %s, from the layers %s (0 is the input and -1 the last) over at most %d word pieces.",
		f.MaxUses, model, strings.Trim(fmt.Sprint(f.Layers), "[]"), f.MaxPieces)
	if f.Encoder.Marked {
		m.say("The word stood between marks, and its vector is the mean over the whole passage.")
	}
}

func (m *Methods) describeContextualScore(f runFacts) {
	m.say("A word's score is the part of the average pairwise cosine distance between its uses in two periods %s that pairs within one period lack, "+
		"as a percentage of the targets' mean distance.", m.cite("giulianelli2020"))
	if f.mostScored >= contextual.FewestForDrift {
		m.say("The drift of the time, which is the part of its move along the other targets' mean move, was taken off%s.",
			unless(f.fewestScored >= contextual.FewestForDrift, fmt.Sprintf(" where a pair of periods had %d targets or more", contextual.FewestForDrift)))
	}
	if !f.ExcessAlone() {
		m.say("The score was then multiplied by the ratio of the word's distance to that mean, raised to the power %d and kept between 1/%v and %[2]v.",
			contextual.VarietyPower, contextual.MostVariety)
	}
	if f.hasSenses {
		m.say("Senses are clusters of the uses of all periods, found by k-means. Affinity propagation %s gave only the metrics sense_jsd and cluster_count, "+
			"which are no part of the score.", m.cite("frey2007"))
	}
}

func (m *Methods) describeWordScore(f runFacts) {
	peers := "of like frequency"
	if !f.hasText {
		peers = "that stand near it in the files, whose order was taken for that of frequency"
	}
	if !f.tested {
		m.say("A word's score combines the cosine distance between its vectors and the change in its nearest neighbours, with the weights 2 and 1, "+
			"each standardised among words %s.", peers)
		return
	}
	m.say("A word's score combines the shift of its mean context, the cosine distance between its vectors and the change in its nearest neighbours, "+
		"with the weights 4, 2 and 1, each standardised among words %s%s.", peers, unless(f.ScoreVersion == 1, "; the first counts for less where few uses stand behind it"))
	m.say("The contexts came from one further skip-gram model of all periods together. " +
		"Sampling noise was taken off the shift, and so was most of the drift that the word shared with words of its kind.")
}

func (m *Methods) describeTest(f runFacts) {
	if f.tested {
		counted := f.Shuffled != nil && slices.Contains(f.Analyses, "reprints") && !f.CountReprints
		m.say("Its p value comes from the distribution that shuffling %s between the periods would give%s, and was adjusted for the number of words to a q value %s.",
			f.units(), unless(!counted, ", with each reprinted passage counted once"), m.cite("benjamini1995"))
		if f.untestedPairs != nil {
			m.say("There were too few units to test %s, so no word has a p value there%s.", say.Some(f.untestedPairs), unless(f.isContextual, ", and the score lacks the shift"))
		}
		if f.PickedFrom > 0 {
			m.say("The targets had been picked for their change from %s, and the adjustment was for all of those.", say.Count(f.PickedFrom, "word"))
		} else if f.isContextual && f.FromRun != "" {
			m.say("The targets had been picked for their change in the run %s, which the adjustment does not allow for.", f.FromRun)
		}
	} else {
		m.say("No test of significance was made.")
	}
	if f.tested || isThreshold(f.Rule) {
		m.say("A word was called changed if %s.", RuleInProse(f.Rule))
	}
}

// units says what the test shuffled.
func (f runFacts) units() string {
	if f.Shuffled == nil && f.Method == "import" {
		return "documents, or single uses where the files named none,"
	}
	var kinds []string
	for _, inPeriod := range f.Shuffled {
		kinds = append(kinds, strings.Split(inPeriod, " or ")...)
	}
	kinds = slices.Compact(slices.Sorted(slices.Values(kinds)))
	for i, kind := range kinds {
		if kind == f.Unit {
			kinds[i] = "all documents with one value of the field " + kind + " together"
		}
	}
	if len(kinds) > 1 {
		return strings.Join(kinds, " or ") + ", as the periods allowed,"
	}
	return cmp.Or(strings.Join(kinds, ""), analysis.DocumentUnits)
}

func (m *Methods) describeFindings(f runFacts, periods []Row) {
	if slices.Contains(f.Analyses, "causes") {
		m.say("The cause of a change was sought by setting aside uses of one kind (in reprints, names, another spelling, fixed phrases or a few sources) "+
			"and measuring the shift again; a change that none of these accounts for was put down to meaning, or to topic if it was slight. "+
			"Collocates within three words are given with their logDice %s.", m.cite("rychly2008"))
	}
	if !f.dated {
		return
	}
	m.say("Onsets come from fitting a rise to the share of the new use over the documents' dates, with 95%% intervals from 400 refits under random weights.")
	if *f.Between > 0 {
		documents := *f.Between
		for _, p := range periods {
			documents += p.Int("documents")
		}
		m.say("They rest on %s: those above, and %s from the years between the periods.", say.Count(documents, "document"), say.Number(*f.Between))
	}
}

func (m *Methods) describeJudgments(agreement []AnnotatorAgreement) {
	for _, r := range agreement {
		if r.Word != "" {
			continue
		}
		how := "of the sense of single uses, of which the majority decided"
		if r.Basis == "pairs" {
			how = "of how related pairs of uses are, from which correlation clustering gave the senses"
		}
		alpha := ""
		if !math.IsNaN(r.Alpha) {
			alpha = fmt.Sprintf("; Krippendorff's alpha %s was %.2f", m.cite("krippendorff2004"), r.Alpha)
		}
		m.say("%s made %s %s%s. Graded and binary change were computed from them as in SemEval-2020 Task 1 %s.",
			say.Count(r.Annotators, "annotator"), say.Count(r.Judgments, "judgment"), how, alpha, m.cite("schlechtweg2020"))
	}
}
