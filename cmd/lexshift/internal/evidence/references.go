package evidence

import (
	"fmt"
	"strings"
)

// Reference is a work that a run's methods rest on.
type Reference struct {
	Key     string
	kind    string // of its BibTeX entry
	authors string // each as "Family, Given", with " and " between them
	year    int
	title   string
	venue   string
}

var references = []Reference{
	{"benjamini1995", "article", "Benjamini, Yoav and Hochberg, Yosef", 1995, "Controlling the false discovery rate: a practical and powerful approach to multiple testing", "Journal of the Royal Statistical Society, Series B"},
	{"dubossarsky2019", "inproceedings", "Dubossarsky, Haim and Hengchen, Simon and Tahmasebi, Nina and Schlechtweg, Dominik", 2019, "Time-Out: Temporal Referencing for Robust Modeling of Lexical Semantic Change", "Proceedings of ACL"},
	{"frey2007", "article", "Frey, Brendan J. and Dueck, Delbert", 2007, "Clustering by Passing Messages Between Data Points", "Science"},
	{"giulianelli2020", "inproceedings", "Giulianelli, Mario and Del Tredici, Marco and Fernández, Raquel", 2020, "Analysing Lexical Semantic Change with Contextualised Word Representations", "Proceedings of ACL"},
	{"hamilton2016", "inproceedings", "Hamilton, William L. and Leskovec, Jure and Jurafsky, Dan", 2016, "Diachronic Word Embeddings Reveal Statistical Laws of Semantic Change", "Proceedings of ACL"},
	{"jain2020", "inproceedings", "Jain, Vaibhav", 2020, "GloVeInit at SemEval-2020 Task 1: Using GloVe Vector Initialization for Unsupervised Lexical Semantic Change Detection", "Proceedings of SemEval"},
	{"kim2014", "inproceedings", "Kim, Yoon and Chiu, Yi-I and Hanaki, Kentaro and Hegde, Darshan and Petrov, Slav", 2014, "Temporal Analysis of Language through Neural Language Models", "Proceedings of the ACL Workshop on Language Technologies and Computational Social Science"},
	{"krippendorff2004", "book", "Krippendorff, Klaus", 2004, "Content Analysis: An Introduction to Its Methodology", "Sage"},
	{"levy2015", "article", "Levy, Omer and Goldberg, Yoav and Dagan, Ido", 2015, "Improving Distributional Similarity with Lessons Learned from Word Embeddings", "Transactions of the Association for Computational Linguistics"},
	{"mikolov2013", "inproceedings", "Mikolov, Tomas and Sutskever, Ilya and Chen, Kai and Corrado, Greg and Dean, Jeffrey", 2013, "Distributed Representations of Words and Phrases and their Compositionality", "Advances in Neural Information Processing Systems"},
	{"pennington2014", "inproceedings", "Pennington, Jeffrey and Socher, Richard and Manning, Christopher D.", 2014, "GloVe: Global Vectors for Word Representation", "Proceedings of EMNLP"},
	{"peters2018", "inproceedings", "Peters, Matthew E. and Neumann, Mark and Iyyer, Mohit and Gardner, Matt and Clark, Christopher and Lee, Kenton and Zettlemoyer, Luke", 2018, "Deep Contextualized Word Representations", "Proceedings of NAACL"},
	{"rychly2008", "inproceedings", "Rychlý, Pavel", 2008, "A Lexicographer-Friendly Association Score", "Proceedings of Recent Advances in Slavonic Natural Language Processing"},
	{"schlechtweg2020", "inproceedings", "Schlechtweg, Dominik and McGillivray, Barbara and Hengchen, Simon and Dubossarsky, Haim and Tahmasebi, Nina", 2020, "SemEval-2020 Task 1: Unsupervised Lexical Semantic Change Detection", "Proceedings of SemEval"},
	{"truica2023", "misc", "Truică, Ciprian-Octavian and Tudose, Victor and Apostol, Elena-Simona", 2023, "Semantic Change Detection for the Romanian Language", "arXiv:2308.12131"},
}

// citation returns how running text names the work, as in "Mikolov et al. 2013".
func (r Reference) citation() string {
	var families []string
	for author := range strings.SplitSeq(r.authors, " and ") {
		family, _, _ := strings.Cut(author, ",")
		families = append(families, family)
	}
	if len(families) > 2 {
		return fmt.Sprint(families[0], " et al. ", r.year)
	}
	return fmt.Sprint(strings.Join(families, " and "), " ", r.year)
}

// String returns the entry of a list of references.
func (r Reference) String() string {
	return fmt.Sprintf("%s (%d). %s. %s.", strings.ReplaceAll(r.authors, " and ", "; "), r.year, r.title, r.venue)
}

// BibTeX returns the entry for a .bib file.
func (r Reference) BibTeX() string {
	place := map[string]string{"article": "journal", "inproceedings": "booktitle", "book": "publisher", "misc": "howpublished"}[r.kind]
	return fmt.Sprintf("@%s{%s,\n  author = {%s},\n  title = {{%s}},\n  %s = {%s},\n  year = {%d}\n}", r.kind, r.Key, r.authors, r.title, place, r.venue, r.year)
}
