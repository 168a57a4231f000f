package release

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"lexshift/cmd/lexshift/test/program"
)

var (
	freezeName   = flag.String("freeze", "", "record a release in testdata under this name")
	freezeBinary = flag.String("binary", "", "the absolute path of that release's program")
	freezeSource = flag.String("source", "", "the absolute path of its source")
)

// runs has each run's name and the flags that train it.
const runs = `sgns-wi --split 1950 --dim 4 --epochs 2 --method sgns-wi
sgns-vi --split 1950 --dim 4 --epochs 2 --method sgns-vi
glove-op --split 1950 --dim 4 --epochs 4 --method glove-op
glove-vi --split 1950 --dim 4 --epochs 4 --method glove-vi
ppmi --split 1950 --dim 4 --method ppmi
elmo --split 1950 --dim 4 --epochs 1 --method elmo --char-dim 2 --filters 16 --highways 1 --negative 8 --max-uses 12 --gold gold.csv
steps --every 40 --dim 4 --epochs 2 --seeds 2 --unit author
sgns-op --split 1950 --dim 4 --epochs 10
`

// calls are command lines as workspace.call reads them. They run in order, on the database that holds the runs.
const calls = `rank study.duckdb --top 0 --format csv
rank study.duckdb --run steps --all-pairs --metric canberra --threshold mean+1sd --top 2 --format json
rank study.duckdb --metric all --top 3 --format csv
rank study.duckdb --run elmo --words gold.csv --format csv
explain study.duckdb Mouse --neighbours 3 --sentences 2 --format json
explain study.duckdb mouse --run elmo --sentences 1 --format json
info study.duckdb --format json
info study.duckdb --by author --format csv
eval study.duckdb gold.csv --run ppmi --show all --format json
eval study.duckdb gold.csv --run all --metric score --format csv
sql study.duckdb --format json < FROM word_changes('sgns-op', ['Mouse', 'unheard']) ORDER BY word
sql study.duckdb --format json < FROM neighbours('ppmi', 'mouse', '1950..1998', 3, min_count := 2)
sql study.duckdb --format json < FROM neighbours_by_period('steps', 'mouse', 2)
sql study.duckdb --format json < FROM trajectory('steps', 'mouse', k := 2)
sql study.duckdb --format json < FROM concordance('ppmi', 'mouse', period := '1900..1949', every := 1) ORDER BY doc_id, position LIMIT 3
sql study.duckdb --format json < FROM spelling_candidates('ppmi', min_similarity := -2) ORDER BY ALL
sql study.duckdb --format json < FROM sense_sentences('elmo', 'mouse', 1) ORDER BY ALL LIMIT 3
sql study.duckdb --format json < FROM senses ORDER BY ALL LIMIT 3
sql study.duckdb --format json < FROM turning_points WHERE run = 'steps' ORDER BY word LIMIT 3
sql study.duckdb --format json < FROM appearances ORDER BY ALL LIMIT 3
sql study.duckdb --format csv < SELECT cosine_distance(a, b) AS cosine, euclidean_distance(a, b) AS euclidean, manhattan_distance(a, b) AS manhattan, canberra_distance(a, b) AS canberra, braycurtis_distance(a, b) AS braycurtis, correlation_distance(a, b) AS correlation, jensen_shannon(a, b) AS js, apd([a, b], [b], 'cosine') AS apd, prt([a, b], [b]) AS prt, cluster_count([a, a, b, b]) AS clusters FROM (SELECT [1, 2, 4] AS a, [3, 1, 2] AS b)
rank study.duckdb --cause meaning,topic --top 3 --format csv
uses study.duckdb mouse --top 2 --format csv
uses study.duckdb mouse --show collocates --top 3 --format csv
concordance study.duckdb radar --top 3 --format csv
when study.duckdb mouse radar --format json
relate study.duckdb mouse --to disk,screen --against cow,barn --format csv
contrast study.duckdb mouse --by half --format csv
sql study.duckdb --format json < FROM collocates('sgns-op', 'mouse') ORDER BY ALL LIMIT 3
sql study.duckdb --format json < FROM onset_curve('sgns-op', 'mouse') ORDER BY ALL LIMIT 3
annotate study.duckdb export sample.jsonl mouse --uses 4
sql study.duckdb < COPY (SELECT sentence_id AS id, if(year < 1950, 'animal', 'device') AS sense FROM 'sample.jsonl') TO 'ana.csv'
annotate study.duckdb import ana.csv --show senses --format csv
report study.duckdb report.html mouse > report.html
export study.duckdb vectors --run ppmi
export study.duckdb late.txt --run ppmi --period 1950..1998 --format glove > late.txt
export study.duckdb answer --format semeval --language english --words gold.csv > answer/task1/english.txt
export study.duckdb uses.parquet --run elmo --model elmo-post
plot study.duckdb distances distances.pdf > distances.pdf
import imported.duckdb vectors --no-align --threshold 0.1
sql imported.duckdb --format csv < SELECT word, distance, changed FROM changes ORDER BY word
import imported.duckdb uses.parquet
sql imported.duckdb --format csv < SELECT word, distance, count_a, count_b FROM changes WHERE run = 'import-2' ORDER BY word
run new.duckdb texts.csv --split 1950 --method ppmi --dim 4 --words absent.csv --format csv
drop imported.duckdb import-1
compact imported.duckdb
sql imported.duckdb --format csv < SELECT DISTINCT run FROM changes`

// pages are the addresses of every route, figure and table to save.
const pages = `/ /?csv=runs /ranking /ranking?run=ppmi&csv=ranking /distances /space?top=3 /appearances?run=steps /evaluation /select
/word?word=mouse /word?word=mouse&run=elmo /sentences?word=mouse /sentences?word=radar&csv=sentences
/compare?run=ppmi&run=sgns-op /compare?run=ppmi&run=sgns-op&csv=agreement /sql /sql?q=SELECT+42+AS+n&csv=result
/figure/distances.png /figure/space.svg?top=3 /figure/trajectory.pdf?word=mouse&run=steps /figure/frequency.svg?word=mouse
/figure/map.svg?word=mouse /figure/senses.svg?word=mouse&run=elmo /figure/evaluation.svg /figure/agreement.svg?run=ppmi&run=sgns-op
/when /relate?word=mouse&to=disk /contrast
/static/style.css /static/page.js /static/space.js /static/icon.svg`

// inputs returns a corpus of 50 texts and two lists of words. In 1950, mouse moves from the first topic to the second,
// colour loses a letter, and radar appears.
func inputs() []txtar.File {
	random := rand.New(rand.NewPCG(1, 2))
	texts := "title,year,author,half,text\n"
	for year := 1900; year < 2000; year += 2 {
		topics := []string{"cow barn hay field goat plough fence grain mouse", "disk screen wire code file cable chip colour"}
		if year >= 1950 {
			topics = []string{"cow barn hay field goat plough fence grain", "disk screen wire code file cable chip color mouse"}
		}
		texts += fmt.Sprintf("text %d,%d,author %d,%d,", year, year, year/4, year/50)
		for range 12 {
			words := strings.Fields(topics[random.IntN(2)])
			word := func() string { return words[random.IntN(len(words))] }
			texts += fmt.Sprintf("The %s and %s had a %s %s. ", word(), word(), word(), word())
		}
		if year >= 1960 {
			texts += "The radar had a screen."
		}
		texts += "\n"
	}
	return []txtar.File{
		{Name: "texts.csv", Data: []byte(texts)},
		{Name: "gold.csv", Data: []byte("word,graded,changed\nmouse,1,1\ncow,0,0\ndisk,0.2,0\nhay,0.1,0\n")},
		{Name: "absent.csv", Data: []byte("word\nradar\nunheard\n")},
	}
}

// TestFreeze records a release. Run it on amd64, once for each release, and never change what it wrote:
//
//	go test ./cmd/lexshift/test/release -run Freeze -freeze NAME -binary PROGRAM -source FOLDER
func TestFreeze(t *testing.T) {
	if *freezeName == "" {
		t.Skip("-freeze names no release")
	} else if fusesMultiplyAdd() {
		t.Fatal("the bits of this architecture would be compared with none")
	}
	w := workspace{*freezeBinary, t.TempDir()}
	w.write(t, inputs())
	w.run(t, "ingest", database, "texts.csv")
	for line := range strings.Lines(runs) {
		w.run(t, append([]string{"train", database, "--name"}, strings.Fields(line)...)...)
	}
	w.run(t, "eval", database, "gold.csv")
	w.run(t, "compact", database)
	content, err := os.ReadFile(filepath.Join(w.folder, database))
	program.Check(t, err)
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	program.Check(t, err)
	_, err = writer.Write(content)
	program.Check(t, errors.Join(err, writer.Close()))

	var outputs, answers txtar.Archive
	for line := range strings.SplitSeq(calls, "\n") {
		outputs.Files = append(outputs.Files, txtar.File{Name: line, Data: []byte(w.call(t, line))})
	}
	site := w.serve(t)
	for page := range strings.FieldsSeq(pages) {
		answers.Files = append(answers.Files, txtar.File{Name: page, Data: []byte(get(t, site.Address(page)))})
	}
	files := []txtar.File{
		{Name: "inputs.txtar", Data: txtar.Format(&txtar.Archive{Files: inputs()})},
		{Name: "runs.txt", Data: []byte(runs)},
		{Name: database + ".gz", Data: packed.Bytes()},
		{Name: "names.txt", Data: []byte(strings.Join(w.names(t), "\n") + "\n")},
		{Name: "calls.txtar", Data: txtar.Format(&outputs)},
		{Name: "pages.txtar", Data: txtar.Format(&answers)},
		{Name: "api/api.go", Data: usesOfExportedGo(t, *freezeSource)},
	}
	frozen := workspace{folder: filepath.Join("testdata", *freezeName)}
	program.Check(t, os.Mkdir(frozen.folder, 0o755))
	program.Check(t, os.Mkdir(filepath.Join(frozen.folder, "api"), 0o755))
	frozen.write(t, files)
}

// isInternal reports whether a package is one that no other module can or should import.
func isInternal(path string) bool {
	return slices.Contains(strings.Split(path, "/"), "internal") || strings.HasPrefix(path, "lexshift/cmd/")
}

// usesOfExportedGo returns a Go file that uses every name which the module in the folder source exports.
func usesOfExportedGo(t *testing.T, source string) []byte {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.Name}}\t{{.Export}}", "./...")
	list.Dir = source
	exportFiles, public := map[string]string{}, []string(nil)
	for line := range strings.Lines(program.Output(t, list)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if exportFiles[fields[0]] = fields[2]; strings.HasPrefix(fields[0], "lexshift/") && fields[1] != "main" && !isInternal(fields[0]) {
			public = append(public, fields[0])
		}
	}
	slices.Sort(public)
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exportFiles[path]) })
	u := uses{imports: map[string]string{}}
	for _, path := range public {
		pkg, err := packages.Import(path)
		program.Check(t, err)
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				u.object(pkg.Scope().Lookup(name))
			}
		}
	}
	text := "// Code generated by TestFreeze. DO NOT EDIT.\n\n// Package api compiles as long as the release's exported names keep their types.\npackage api\n\nimport (\n"
	for _, path := range slices.Sorted(maps.Keys(u.imports)) {
		text += fmt.Sprintf("%s %q\n", u.imports[path], path)
	}
	formatted, err := format.Source([]byte(text + ")\n\n" + strings.Join(u.lines, "\n") + "\n"))
	program.Check(t, err)
	return formatted
}

// uses collects declarations, and the packages that they name.
type uses struct {
	lines   []string
	imports map[string]string
}

func (u *uses) qualifier(pkg *types.Package) string {
	u.imports[pkg.Path()] = strings.NewReplacer("/", "_", ".", "_", "-", "_").Replace(strings.TrimPrefix(pkg.Path(), "lexshift/"))
	return u.imports[pkg.Path()]
}

// compilersName matches what the compiler calls an unnamed result of a function that loops over an iterator.
var compilersName = regexp.MustCompile(`#rv\d+`)

// value uses an expression, and holds it to its type if another module can write that type.
func (u *uses) value(expression string, of types.Type) {
	written := types.TypeString(of, func(pkg *types.Package) string {
		if isInternal(pkg.Path()) {
			return "<internal>"
		}
		return ""
	})
	if strings.Contains(written, "<internal>") || strings.HasPrefix(written, "untyped ") {
		u.lines = append(u.lines, "var _ = "+expression)
		return
	}
	u.lines = append(u.lines, fmt.Sprintf("var _ %s = %s", compilersName.ReplaceAllString(types.TypeString(of, u.qualifier), "_"), expression))
}

// object uses a package's name and, of a type, its exported fields and methods.
func (u *uses) object(object types.Object) {
	name := u.qualifier(object.Pkg()) + "." + object.Name()
	if signature, ok := object.Type().(*types.Signature); ok && signature.TypeParams().Len() > 0 {
		u.lines = append(u.lines, "var _ = "+name+"["+strings.Repeat("int, ", signature.TypeParams().Len())+"]")
		return
	} else if _, isType := object.(*types.TypeName); !isType {
		u.value(name, object.Type())
		return
	}
	u.lines = append(u.lines, "var _ "+name)
	if structure, ok := object.Type().Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Exported() { // a literal can name only the struct's own fields, not those that it embeds
				u.value(fmt.Sprintf("%[1]s{%[2]s: new(%[1]s).%[2]s}.%[2]s", name, field.Name()), field.Type())
			}
		}
	}
	// The methods of a value are a part of those of its pointer, and must stay so.
	ofValue, all := types.NewMethodSet(object.Type()), types.NewMethodSet(types.NewPointer(object.Type()))
	for method := range ofValue.Methods() {
		if method.Obj().Exported() {
			u.value(fmt.Sprintf("[]%s{}[0].%s", name, method.Obj().Name()), method.Type())
			u.lines = append(u.lines, fmt.Sprintf("var _ = %s.%s", name, method.Obj().Name()))
		}
	}
	for method := range all.Methods() {
		if method.Obj().Exported() && ofValue.Lookup(nil, method.Obj().Name()) == nil {
			u.value(fmt.Sprintf("new(%s).%s", name, method.Obj().Name()), method.Type())
		}
	}
}
