package prose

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
	// These are "" where the work has none.
	edition, volume, number, pages, doi string
}

var references = []Reference{
	{
		Key: "angelopoulos2023", kind: "article", year: 2023,
		authors: "Angelopoulos, Anastasios N. and Bates, Stephen and Fannjiang, Clara and Jordan, Michael I. and Zrnic, Tijana",
		title:   "Prediction-powered inference",
		venue:   "Science", volume: "382", number: "6671", pages: "669–674",
	},
	{
		Key: "benjamini1995", kind: "article", year: 1995,
		authors: "Benjamini, Yoav and Hochberg, Yosef",
		title:   "Controlling the false discovery rate: a practical and powerful approach to multiple testing",
		venue:   "Journal of the Royal Statistical Society, Series B", volume: "57", number: "1", pages: "289–300", doi: "10.1111/j.2517-6161.1995.tb02031.x",
	},
	{
		Key: "cassotti2023", kind: "inproceedings", year: 2023,
		authors: "Cassotti, Pierluigi and Siciliani, Lucia and DeGemmis, Marco and Semeraro, Giovanni and Basile, Pierpaolo",
		title:   "XL-LEXEME: WiC Pretrained Model for Cross-Lingual LEXical sEMantic changE",
		venue:   "Proceedings of ACL, Short Papers", pages: "1577–1585", doi: "10.18653/v1/2023.acl-short.135",
	},
	{
		Key: "dubossarsky2019", kind: "inproceedings", year: 2019,
		authors: "Dubossarsky, Haim and Hengchen, Simon and Tahmasebi, Nina and Schlechtweg, Dominik",
		title:   "Time-Out: Temporal Referencing for Robust Modeling of Lexical Semantic Change",
		venue:   "Proceedings of ACL", pages: "457–470", doi: "10.18653/v1/P19-1044",
	},
	{
		Key: "frey2007", kind: "article", year: 2007,
		authors: "Frey, Brendan J. and Dueck, Delbert",
		title:   "Clustering by Passing Messages Between Data Points",
		venue:   "Science", volume: "315", number: "5814", pages: "972–976", doi: "10.1126/science.1136800",
	},
	{
		Key: "giulianelli2020", kind: "inproceedings", year: 2020,
		authors: "Giulianelli, Mario and Del Tredici, Marco and Fernández, Raquel",
		title:   "Analysing Lexical Semantic Change with Contextualised Word Representations",
		venue:   "Proceedings of ACL", pages: "3960–3973", doi: "10.18653/v1/2020.acl-main.365",
	},
	{
		Key: "hamilton2016", kind: "inproceedings", year: 2016,
		authors: "Hamilton, William L. and Leskovec, Jure and Jurafsky, Dan",
		title:   "Diachronic Word Embeddings Reveal Statistical Laws of Semantic Change",
		venue:   "Proceedings of ACL", pages: "1489–1501", doi: "10.18653/v1/P16-1141",
	},
	{
		Key: "jain2020", kind: "inproceedings", year: 2020,
		authors: "Jain, Vaibhav",
		title:   "GloVeInit at SemEval-2020 Task 1: Using GloVe Vector Initialization for Unsupervised Lexical Semantic Change Detection",
		venue:   "Proceedings of SemEval", pages: "208–213", doi: "10.18653/v1/2020.semeval-1.25",
	},
	{
		Key: "kim2014", kind: "inproceedings", year: 2014,
		authors: "Kim, Yoon and Chiu, Yi-I and Hanaki, Kentaro and Hegde, Darshan and Petrov, Slav",
		title:   "Temporal Analysis of Language through Neural Language Models",
		venue:   "Proceedings of the ACL Workshop on Language Technologies and Computational Social Science",
		pages:   "61–65",
	},
	{
		Key: "krippendorff2004", kind: "book", year: 2004,
		authors: "Krippendorff, Klaus",
		title:   "Content Analysis: An Introduction to Its Methodology",
		venue:   "Sage", edition: "2nd",
	},
	{
		Key: "levy2015", kind: "article", year: 2015,
		authors: "Levy, Omer and Goldberg, Yoav and Dagan, Ido",
		title:   "Improving Distributional Similarity with Lessons Learned from Word Embeddings",
		venue:   "Transactions of the Association for Computational Linguistics",
		volume:  "3", pages: "211–225", doi: "10.1162/tacl_a_00134",
	},
	{
		Key: "mikolov2013", kind: "inproceedings", year: 2013,
		authors: "Mikolov, Tomas and Sutskever, Ilya and Chen, Kai and Corrado, Greg and Dean, Jeffrey",
		title:   "Distributed Representations of Words and Phrases and their Compositionality",
		venue:   "Advances in Neural Information Processing Systems", volume: "26", pages: "3111–3119",
	},
	{
		Key: "pennington2014", kind: "inproceedings", year: 2014,
		authors: "Pennington, Jeffrey and Socher, Richard and Manning, Christopher D.",
		title:   "GloVe: Global Vectors for Word Representation",
		venue:   "Proceedings of EMNLP", pages: "1532–1543", doi: "10.3115/v1/D14-1162",
	},
	{
		Key: "peters2018", kind: "inproceedings", year: 2018,
		authors: "Peters, Matthew E. and Neumann, Mark and Iyyer, Mohit and Gardner, Matt and Clark, Christopher and Lee, Kenton and Zettlemoyer, Luke",
		title:   "Deep Contextualized Word Representations",
		venue:   "Proceedings of NAACL", pages: "2227–2237", doi: "10.18653/v1/N18-1202",
	},
	{
		Key: "rychly2008", kind: "inproceedings", year: 2008,
		authors: "Rychlý, Pavel",
		title:   "A Lexicographer-Friendly Association Score",
		venue:   "Proceedings of Recent Advances in Slavonic Natural Language Processing",
		pages:   "6–9",
	},
	{
		Key: "schlechtweg2020", kind: "inproceedings", year: 2020,
		authors: "Schlechtweg, Dominik and McGillivray, Barbara and Hengchen, Simon and Dubossarsky, Haim and Tahmasebi, Nina",
		title:   "SemEval-2020 Task 1: Unsupervised Lexical Semantic Change Detection",
		venue:   "Proceedings of SemEval", pages: "1–23", doi: "10.18653/v1/2020.semeval-1.1",
	},
	{
		Key: "truica2023", kind: "misc", year: 2023,
		authors: "Truică, Ciprian-Octavian and Tudose, Victor and Apostol, Elena-Simona",
		title:   "Semantic Change Detection for the Romanian Language",
		venue:   "arXiv:2308.12131",
	},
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
	place := r.venue + onlyIf(r.volume != "", " "+r.volume) + onlyIf(r.number != "", "("+r.number+")") + onlyIf(r.pages != "", ", "+r.pages)
	title := r.title + onlyIf(r.edition != "", ", "+r.edition+" edition")
	authors := strings.ReplaceAll(r.authors, " and ", "; ")
	return fmt.Sprintf("%s (%d). %s. %s.%s", authors, r.year, title, place, onlyIf(r.doi != "", " doi:"+r.doi))
}

// BibTeX returns the entry for a .bib file.
func (r Reference) BibTeX() string {
	place := map[string]string{"article": "journal", "inproceedings": "booktitle", "book": "publisher", "misc": "howpublished"}[r.kind]
	lines := []string{"@" + r.kind + "{" + r.Key}
	for _, field := range [][2]string{
		{"author", r.authors}, {"title", "{" + r.title + "}"}, {place, r.venue}, {"year", fmt.Sprint(r.year)},
		{"edition", r.edition}, {"volume", r.volume}, {"number", r.number}, {"pages", strings.ReplaceAll(r.pages, "–", "--")}, {"doi", r.doi},
	} {
		if field[1] != "" {
			lines = append(lines, fmt.Sprintf("  %s = {%s}", field[0], field[1]))
		}
	}
	return strings.Join(lines, ",\n") + "\n}"
}
