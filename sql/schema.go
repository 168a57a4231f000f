package sqlfiles

// Additions is what one format of the file adds to the formats before it. The tests of package store hold these lists to
// DuckDB's catalog, both for a new file and for the released ones.
type Additions struct {
	Tables, Views, Macros []string
	// Comments has the first six hexadecimal digits of the MD5 sum of each new comment on a view or macro. They tell lexshift's
	// views and macros from any that a user has put in their place. The current format needs none until a later one follows it.
	Comments []string
}

// Formats has the additions of each format, from format 1. Element i belongs to element i of Migrations.
var Formats = []Additions{
	{ // format 1
		Tables: []string{
			"lexshift_format", "corpora", "corpus_paths", "documents", "sentences", "marked_uses", "earlier_tokens",
			"retired_sentences", "runs", "periods", "period_pairs", "period_documents", "targets", "vocabulary",
			"embeddings", "usages", "sense_words", "models", "losses", "updates", "scores", "changes", "gold",
			"evaluations",
		},
		Views: []string{"turning_points", "appearances", "_all_sentences", "senses"},
		Macros: []string{
			"_vector_pair", "_one_minus_cosine", "cosine_distance", "euclidean_distance", "manhattan_distance",
			"canberra_distance", "braycurtis_distance", "_centred", "correlation_distance", "jensen_shannon", "apd",
			"_sum_of_vectors", "prt", "_models", "_counted", "_uses", "_too_rare_in", "_too_rare", "_passes",
			"word_changes", "_replaced", "_spelled", "_nearest", "neighbours", "neighbours_by_period", "trajectory",
			"_joined", "_sentences_with", "_similarity", "concordance", "spelling_candidates", "sense_sentences",
		},
		Comments: []string{
			"01d2f9", "051c83", "0b49f0", "11643a", "11a41f", "14d43f", "15be6a", "220175", "22a2b0", "22bde9", "3e4aa5",
			"4c3027", "52bb7f", "5404ad", "6d5ef1", "6f3562", "77f2ed", "786741", "7e450c", "7f1392", "7f6580", "81ae40",
			"899d6a", "89b0f8", "95d23b", "9a8784", "a2288c", "a93165", "b5f7ba", "c6b8ec", "cd47d6", "d83f84", "dbc853",
			"e21943", "ea3933", "ef2bd4",
		},
	},
	{ // format 2
		Tables: []string{
			"ingests", "run_commands", "run_warnings", "pooled_embeddings", "seed_embeddings", "shifts", "reprints",
			"causes", "onsets", "onset_curves", "onset_uses", "judged_uses", "judgments", "judged_senses", "judged_shares",
			"judged_changes", "judged_agreement",
		},
		Views:    []string{"alignments", "reprint_shares"},
		Macros:   []string{"collocates", "onset_curve"},
		Comments: []string{"0788f2", "0b7635", "0d426c", "1ebb1b", "2a906d", "880b43", "f0af48"},
	},
	{ // format 3
		Tables: []string{
			"spelling_files", "ingest_warnings", "appearance_tests", "foreign_marks", "foreign_spans", "index_words",
			"index_counts", "index_sample", "index_folds", "word_forms",
			"entries", "entry_senses", "entry_uses", "entry_vectors", "entry_edits", "entry_lexicon", "sense_changes",
		},
		Views: []string{"_judged_in_run", "foreign_passages", "word_counts", "_appearances", "sense_uses", "_corpus_texts"},
		Macros: []string{
			"_pair_order", "_author_rank", "_unit_value", "_field_value", "_before_use", "_passage", "_passage_shift",
			"_concordance_in", "_collocates_in", "_masked", "_has_phrase", "_attested",
			"_chosen_corpus", "_unescaped", "_query_terms", "_like_pattern", "_any_part", "_query_words", "_query_matches",
			"_effective_units", "_dispersion", "_cautious_dispersion", "search_forms", "search_sentences", "search_frequency",
			"sense_frequency",
		},
	},
}

// RunTables returns the tables whose rows belong to a run, which their column run names. The tables judged_uses and judgments
// are not among them: their rows belong to a corpus, and their column run only says for which run a row was first made.
func RunTables() []string {
	return []string{
		"runs", "periods", "period_pairs", "period_documents", "targets", "vocabulary", "embeddings", "usages",
		"sense_words", "models", "losses", "updates", "scores", "changes", "evaluations", "run_commands",
		"run_warnings", "pooled_embeddings", "seed_embeddings", "shifts", "reprints", "causes", "onsets",
		"onset_curves", "onset_uses", "judged_senses", "judged_shares", "judged_changes", "judged_agreement",
		"appearance_tests", "foreign_spans", "word_forms", "sense_changes",
	}
}
