package prose

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contextual"
	"lexshift/internal/params"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/findings"
	"lexshift/store"
)

// Methods is a paragraph for a paper on how a run was made, with the works that it cites, in their order in a list of references.
type Methods struct {
	Text       string
	Version    string // of the lexshift that made the run
	References []Reference
}

// runFacts is what the paragraph says of a run.
type runFacts struct {
	params.Run
	evidence.Results
	contextual bool
	periods    []evidence.PeriodSize
	extent     evidence.Extent
	outside    int // the documents beside those of the periods that the onsets rest on
	// revised says whether some of its causes rest on senses, and outdated whether some are an earlier lexshift's.
	revised, outdated bool
	agreement         []evidence.AnnotatorAgreement
	senseChanges      []store.SenseChange
	entries           []*evidence.Entry // that are shown
}

// documents returns how many the periods have together.
func (f runFacts) documents() (documents int) {
	for _, p := range f.periods {
		documents += p.Documents
	}
	return documents
}

// MethodsOf describes a run from its stored settings, and the entries that are shown with it.
func MethodsOf(ctx context.Context, db *store.DB, run string, shown []*evidence.Entry) (Methods, error) {
	f, err := factsOf(ctx, db, run)
	if err != nil {
		return Methods{}, err
	}
	f.entries = shown
	return describeMethods(f), nil
}

func factsOf(ctx context.Context, db *store.DB, run string) (f runFacts, err error) {
	described, err := evidence.DescribeRun(ctx, db, run)
	if err != nil {
		return f, err
	}
	f.contextual = described.Contextual
	if f.Run, err = db.Params(ctx, run); err != nil {
		return f, err
	}
	if f.Results, err = evidence.DescribeResults(ctx, db, run); err != nil {
		return f, err
	}
	if f.revised, err = db.HasRevisedCauses(ctx, run); err != nil {
		return f, err
	}
	if f.outdated, err = db.HasOutdatedCauses(ctx, run); err != nil {
		return f, err
	}
	if f.periods, err = evidence.PeriodSizes(ctx, db, run); err != nil {
		return f, err
	}
	if f.extent, err = evidence.ExtentOf(ctx, db, run); err != nil {
		return f, err
	}
	if f.outside, err = findings.DocumentsOutside(ctx, db, run); err != nil {
		return f, err
	}
	if f.senseChanges, err = db.SenseChanges(ctx, run); err != nil {
		return f, err
	}
	f.agreement, err = evidence.JudgedAgreement(ctx, db, run, nil)
	return f, err
}

func describeMethods(f runFacts) (m Methods) {
	m.Version = f.Version
	m.say("Change in the use of words was measured with lexshift %s.", f.Version)
	m.describeTexts(f)
	m.describeVectors(f)
	if f.contextual {
		m.describeContextualScore(f)
	} else {
		m.describeWordScore(f)
	}
	m.describeTest(f)
	m.describeFindings(f)
	m.describeEntries(f.entries, f.senseChanges)
	m.describeJudgments(f.agreement)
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

func (m *Methods) describeTexts(f runFacts) {
	parts := say.Count(len(f.periods), "period")
	if f.Corpus == "" {
		m.say("It compared %s, without their texts.", parts)
		return
	}
	var sizes []string
	tokens := 0
	for _, p := range f.periods {
		tokens += p.Tokens
		sizes = append(sizes, fmt.Sprintf("%s (%s)", p.Period, say.Count(p.Tokens, "token")))
	}
	if f.By != "" && f.Split+f.Periods+f.Every == "" {
		parts = say.Count(len(f.periods), "group") + " by the field " + f.By + ", which take the place of periods in what follows"
	} else if f.By != "" {
		parts = "groups by the field " + f.By + ", and each group into periods, which were compared within it"
	}
	m.say("The texts, %s of %s, were divided into %s: %s.",
		say.Count(f.documents(), "document"), say.Count(tokens, "token"), parts, say.Some(sizes))
	if slices.ContainsFunc(f.periods, func(p evidence.PeriodSize) bool { return f.extent.Heading(p.Period) != p.Period }) {
		m.say("The first text is from %s, and the last from %s.", f.extent.First.Spoken(), f.extent.Last.Spoken())
	}
	if f.Where != "" {
		m.say("Only documents that met the condition %s took part.", f.Where)
	}
	rules := f.Normalisation
	tokenising := "The texts were split into sentences and words, and put in lower case"
	if rules.Tokenized {
		tokenising = "Tokens were kept as the files had them"
	} else if rules.KeepCase {
		tokenising = "The texts were split into sentences and words, which kept their case (a word that opened a sentence, a verse " +
			"or a quotation, or stood in capitals, took the form that was commonest inside the corpus's sentences)"
	}
	m.say("%s%s%s%s.", tokenising,
		onlyIf(rules.Language != "", fmt.Sprintf(", under the rules for the language %s", rules.Language)),
		onlyIf(rules.Token.Lemmas(), ", with each word replaced by its lemma"),
		onlyIf(rules.Spelling.Version != 0, ", and spelling variants were joined by a table"))
	if f.SkipForeign && f.Foreign != nil {
		m.say("Passages in another language, as the files mark them or as the company of their words shows them, were left out "+
			"and are not in these counts: %s of %s.", say.Count(f.Foreign.Passages, "passage"), say.Count(f.Foreign.Tokens, "token"))
	}
	if joined := f.Joined; joined != nil {
		how := "replaced by their lemmas from a table"
		if f.Stems {
			how = "replaced by the commonest form that has the same stem under the language's Snowball algorithm"
		}
		m.say("Inflected forms were %s, which changed %s with %s.", how, say.Count(joined.Forms, "form"), say.Count(joined.Tokens, "token"))
	}
	if f.Phrases != nil {
		m.say("%s counted as single words.", say.Count(len(f.Phrases), "phrase"))
	}
}

func (m *Methods) describeContextualScore(f runFacts) {
	scale := "the targets' mean distance"
	if f.UsualDistance() != 0 {
		scale = fmt.Sprintf("%v, the model's mean distance between two senses of a word", f.UsualDistance())
	}
	m.say("A word's score is the part of the average pairwise cosine distance between its uses in two periods %s "+
		"that pairs within one period lack, as a percentage of %s.", m.cite("giulianelli2020"), scale)
	if f.MostScored >= contextual.FewestForDrift && f.UsualDistance() == 0 {
		where := fmt.Sprintf(" where a pair of periods had %d targets or more", contextual.FewestForDrift)
		m.say("The drift of the time, which is the part of its move along the other targets' mean move, was taken off%s.",
			onlyIf(f.FewestScored < contextual.FewestForDrift, where))
	}
	switch {
	case f.LeavesOutSpread():
	case f.ScoreVersion < params.SpreadScoreVersion:
		m.say("The score was then multiplied by the ratio of the word's distance to that mean, raised to the power 6 and kept between 1/8 and 8.")
	default:
		m.say("Since a small sample estimates that part poorly, it was drawn toward its usual value, %v%% of the word's distance, "+
			"with the weight of %d uses in each period; for a word with fewer uses than the best attested, it was drawn toward "+
			"proportionally less. The result was multiplied by the ratio of the word's distance to that mean.",
			100*contextual.UsualShare, contextual.PriorUses)
	}
	if f.HasSenses {
		m.say("Senses are clusters of the uses of all periods, found by k-means. Affinity propagation %s gave only the metrics "+
			"sense_jsd and cluster_count, which are no part of the score.", m.cite("frey2007"))
	}
}

func (m *Methods) describeWordScore(f runFacts) {
	peers := "of like frequency"
	if f.Corpus == "" {
		peers = "that stand near it in the files, whose order was taken for that of frequency"
	}
	if !f.Tested {
		m.say("A word's score combines the cosine distance between its vectors and the change in its nearest neighbours, "+
			"with the weights 2 and 1, each standardised among words %s.", peers)
		return
	}
	m.say("A word's score combines the shift of its mean context, the cosine distance between its vectors and the change in "+
		"its nearest neighbours, with the weights 4, 2 and 1, each standardised among words %s%s.",
		peers, onlyIf(f.ScoreVersion > 1, "; the first counts for less where few uses stand behind it"))
	m.say("The contexts came from one further skip-gram model of all periods together. " +
		"Sampling noise was taken off the shift, and so was most of the drift that the word shared with words of its kind.")
}

func (m *Methods) describeTest(f runFacts) {
	if f.Tested {
		m.describeP(f)
	} else {
		m.say("No test of significance was made.")
	}
	if f.Tested || isThreshold(f.Rule) {
		m.say("A word was called changed if %s.", ruleInProse(f.Rule))
	}
}

func (m *Methods) describeP(f runFacts) {
	reprintsOnce := f.Shuffled != nil && f.Has(params.Reprints) && !f.CountReprints
	m.say("Its p value comes from the distribution that shuffling %s between the periods would give%s, "+
		"and was adjusted for the number of words to a q value %s.",
		f.units(), onlyIf(reprintsOnce, ", with each reprinted passage counted once"), m.cite("benjamini1995"))
	if f.UntestedPairs != nil {
		m.say("There were too few units to test %s, so no word has a p value there%s.",
			say.Some(f.UntestedPairs), onlyIf(!f.contextual, ", and the score lacks the shift"))
	}
	if f.PickedFrom > 0 {
		m.say("The targets had been picked for their change from %s, and the adjustment was for all of those.", say.Count(f.PickedFrom, "word"))
	} else if f.contextual && f.FromRun != "" {
		m.say("The targets had been picked for their change in the run %s, which the adjustment does not allow for.", f.FromRun)
	}
}

// units says what the test shuffled.
func (f runFacts) units() string {
	if f.Shuffled == nil && f.Method == params.ImportMethod {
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

func (m *Methods) describeCauses(f runFacts) {
	m.say("The cause of a change was sought by setting aside uses of one kind "+
		"(in reprints, %snames, another spelling, fixed phrases or a few sources) and measuring the shift again; "+
		"a change that none of these accounts for was put down to meaning%s, or to topic if it was slight.",
		onlyIf(f.Foreign != nil && !f.SkipForeign, "passages of another language, "),
		onlyIf(!f.outdated, " if a cross-validated classifier of contexts found a kind of use that came or went"))
	if f.revised {
		m.say("For the words whose senses were then read, a sense whose share moved gave the cause meaning, and one that moved clearly " +
			"also made the word changed; where no sense moved, the cause was topic, unless such a kind of use outweighed that.")
	}
	m.say("Collocates within three words are given with their logDice %s.", m.cite("rychly2008"))
}

func (m *Methods) describeFindings(f runFacts) {
	if f.Has(params.Causes) {
		m.describeCauses(f)
	}
	if !f.Dated {
		return
	}
	m.say("Onsets come from fitting a rise to the share of the new use over the documents' dates, " +
		"with 95%% intervals from 400 refits under random weights.")
	if f.outside > 0 {
		m.say("They rest on %s: those above, and %s more of the corpus.",
			say.Count(f.documents()+f.outside, "document"), say.Number(f.outside))
	}
}

func (m *Methods) describeJudgments(agreement []evidence.AnnotatorAgreement) {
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
