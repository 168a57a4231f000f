package wording

import (
	"regexp"
	"strings"
)

// translation is a part of a message, and what a page says in its place.
type translation struct {
	terminal *regexp.Regexp
	page     string
}

// translate takes the terminal's words, in which each … stands for some text within a clause, and the page's, in which $1 and $2
// stand for those texts. A flag in the page's words becomes the label of its field, like any other.
func translate(terminal, page string) translation {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(terminal), "…", `([^;\n]+?)`)
	return translation{regexp.MustCompile(pattern), page}
}

// translations are tried in order. A message needs one only where its flags cannot simply be called by their fields' labels.
var translations = []translation{
	// Choosing periods and groups
	translate("give only one of --split, --periods and --every", "fill in only one of the fields that divide time"),
	translate("Choose others with --split, --periods or --every.", "Name a year or two periods to compare others."),
	translate("Taking two of …; --from and --to choose others.", "Taking the first and the last of $1; name just two to compare others."),
	translate("choose two of … with --from and --to", "choose two of $1"),
	translate("--groups chooses others", "choose others under --groups"),
	translate("or name some with --groups", "or choose some under --groups"),
	translate("--groups names values of a field; name the field with --by", "a group is a value of a field; choose the field under --by"),
	translate("--groups takes two values, or one to set against all others", "name two groups, or one to set against all others"),
	translate("--groups: no document", "no document"),
	translate("no value of --by", "no value of that field"),
	translate("--by …: a comparison needs two values or more; lexshift info --by ", "a comparison needs two values or more of the field "),
	translate("two values or more of the field … lists them", "two values or more of the field $1; choose another"),
	translate("--by makes …; keep fewer with --where", "that makes $1; choose a field with fewer values"),
	translate(", or keep fewer documents with --where", ""),
	translate("or leave --every out", "or empty the field --every"),
	translate("with one PATH, a run needs", "a comparison by time needs"),
	translate("; or give a PATH per period", ""),
	translate("give a PATH per period, or use --by FIELD or --every 1m", "compare groups, or name a month such as 2020-03"),
	translate("give other PATHs, or slice by date with --split", "divide the texts by date"),
	translate(`, give dates with ingest --metadata, or leave these out with --where "…"`, ", give the dates on the page Periods or in a table of metadata, or leave those texts out of a run"),

	// Units and filters
	translate("--unit document asks only", "--unit set to document asks only"),
	translate("and --unit set to document asks only", "and a run that counts each document by itself asks only"),
	translate("--max-q 1 keeps them", "more and less under --show keep them"),
	translate("If it is a regular expression, say so with --regex.", "If it is a regular expression, tick “Regular expressions”."),
	translate("the run's --where", "the run's choice of documents"),
	translate("--where keeps ", "The choice of documents keeps "),
	translate("documents and PATHs", "documents and folders"),
	translate("the run's PATHs", "the run's folders"),

	// Bringing texts
	translate("invalid argument … for … flag", "$1 cannot be used"),
	translate("; see lexshift … --help", ""),
	translate("do the same, or start another corpus with --corpus NAME", "do the same, or remove the corpus on the page Runs and store the texts again"),
	translate("(see --text-column)", "(name one under --text-column, or choose the file under --metadata)"),

	// What another page shows
	translate("lexshift concordance DB … shows them.", "The page Search shows them."),
	translate("lexshift concordance DB … shows them", "the page Search shows them"),
	translate("lexshift keywords lists all phrases", "the page Keywords lists all phrases"),
	translate("lexshift explain shows the evidence for one", "A word's page shows its evidence"),
	translate("; lexshift info --by FIELD lists a field's values", ""),
	translate("--corpus: ", ""),
	translate("name one with --corpus", "choose one"),

	// What takes other texts, or another run
	translate("ingest --metadata adds others", "A table of metadata, brought in with the texts, adds others"),
	translate("or with ingest --metadata", "or in a table of metadata"),
	translate("--metadata corrects a date", "a table of metadata corrects a date"),
	translate("; make one with lexshift train", "; train one first"),
	translate("or make one with lexshift train", "or train one"),
	translate("add one with lexshift ingest", "bring some texts first"),
	translate("add some with lexshift ingest", "bring some texts first"),
	translate("train with --phrases FILE or list it in --words", "train a run with it among its phrases"),
	translate("train with --phrases FILE", "train a run with a list of phrases"),
	translate("train with --lemmas or --stems", "train a run with lemmas or stems"),
	translate("train with a lower --min-count", "train a run that takes rarer words,"),
	translate(" (see --min-count)", ""),
	translate(" (see --min-tokens)", ""),
	translate(", or a --min-tokens below ", ", or lower the least size of a period below "),
	translate("train --skip-foreign", "lexshift train --skip-foreign"),
	translate("the uses of senses --show sample", "a blind random sample of the uses"),
}
