package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/say"
	"lexshift/internal/study/annotate"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var annotateCommand = command{
	name:      "annotate",
	arguments: "DB ACTION [PATH...]",
	summary:   "Have people judge a sample of a word's uses",
	details: `export PATH WORD... draws uses from each period, and writes them in a blind order. A PATH that ends in .xlsx is a workbook
in which to type a sense beside each use, one that ends in .jsonl has SemEval-2027's lines, and a folder gets DURel's files
of uses and pairs. A use has the same id in every export and run of DB.
import PATH... takes the files back, DURel's download or the folder of a DWUG, and prints the agreement, the change and the
senses' shares. changed says that a sense was gained or lost, and moved that a sense's share differs by more than chance.
A person is named by --annotator, else by the column annotator, else by the file's name. Where that leaves a doubt, as with
ana (1).csv or a second sample.csv, nothing is stored. Importing again adds or corrects.
Judgments belong to the corpus: they count in every run that has their uses, and stay when a run is dropped.
show [WORD...] prints those results again, by default for the newest run in which the latest judgments count.
eval takes them as gold, and explain shows them.
remove NAME... removes all that some annotators said. It counts that, and needs --force.`,
	examples: `lexshift annotate speeches.duckdb export sample.xlsx record train --uses 30
lexshift annotate speeches.duckdb import ana.xlsx ben.csv
lexshift annotate speeches.duckdb export durel/ --words targets.txt
lexshift annotate speeches.duckdb show record --show senses --format csv
lexshift annotate speeches.duckdb remove ben --force`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var a annotateFlags
		a.question.define(flags)
		flags.IntVar(&a.draw.Uses, "uses", 25, "export so many uses of each word from each period")
		flags.IntVar(&a.draw.Context, "context", 1, "with so many sentences on each side")
		flags.IntVar(&a.pairsOfUse, "pairs", 10, "for DURel, put each use in so many pairs")
		flags.Uint64Var(&a.draw.Seed, "seed", 1, "seed of the sample and its order")
		flags.StringSliceVar(&a.draw.Periods, "period", nil, "draw from these `PERIODS` only (default: all)")
		flags.BoolVar(&a.files.Replace, "force", false, "for export, replace files that exist; for remove, go ahead")
		flags.StringVar(&a.annotator, "annotator", "", "`NAME` of who judged the imported files")
		flags.StringVar(&a.show, "show", "all", "the `PART` to print: agreement, change, senses or all")
		a.format = formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			action, rest := args[1], args[2:]
			if err := cmp.Or(oneOf("ACTION", &action, []string{"export", "import", "show", "remove"}), a.validate(action, flags)); err != nil {
				return usageError{err}
			}
			switch {
			case action == "show":
				return a.print(ctx, cl, append(args[:1:1], rest...))
			case action == "remove":
				return a.remove(ctx, cl, args[0], rest)
			case len(rest) == 0:
				return usagef("PATH is missing; write lexshift annotate DB %s PATH", action)
			case action == "export":
				return a.export(ctx, cl, args[0], rest[0], rest[1:])
			}
			return a.importFiles(ctx, cl, args[0], rest)
		}
	},
}

type annotateFlags struct {
	question        questionFlags
	draw            annotate.Draw
	pairsOfUse      int
	files           outputFiles
	annotator, show string
	format          *output.Format
}

// actionsOfFlags says which actions have a use for each flag that not all have.
var actionsOfFlags = map[string]string{
	"uses": "export", "context": "export", "pairs": "export", "seed": "export", "period": "export", "force": "export or remove", "unit": "export",
	"annotator": "import or remove", "words": "export or show", "show": "import or show",
}

func (a *annotateFlags) validate(action string, flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if actions := actionsOfFlags[flag.Name]; actions != "" && !strings.Contains(actions, action) {
			err = fmt.Errorf("--%s goes with %s, and not with %s", flag.Name, actions, action)
		}
	})
	return cmp.Or(err, oneOf("--show", &a.show, []string{"all", "agreement", "change", "senses"}),
		say.Within("--uses", a.draw.Uses, 1, 2000), say.Within("--context", a.draw.Context, 0, 10), say.Within("--pairs", a.pairsOfUse, 2, 100))
}

// mostExported is far more uses than people judge, and far fewer than a workbook holds.
const mostExported = 200_000

func (a *annotateFlags) export(ctx context.Context, cl *call, database, path string, typed []string) error {
	write, single := map[string]func(io.Writer, []annotate.Use) error{".xlsx": annotate.WriteWorkbook, ".jsonl": annotate.WriteSemEval}[strings.ToLower(filepath.Ext(path))]
	if !single && filepath.Ext(path) != "" && !isFolder(path) {
		return usagef("PATH must end in .xlsx or .jsonl, or be a folder for DURel's files; %s is neither", path)
	}
	listed, err := a.question.encoding.readWords(cl, a.question.wordsFile)
	if typed = append(typed, listed...); err != nil {
		return err
	} else if len(typed) == 0 {
		return usagef("WORD is missing; write lexshift annotate DB export PATH WORD..., or give --words FILE")
	}
	a.files.Keep = database
	defer a.files.Discard()
	if err := useRun(ctx, cl, database, store.Write, a.question.run, func(db *store.DB, run string) error {
		drawn, err := a.sample(ctx, cl, db, run, typed)
		if err != nil {
			return err
		}
		if single {
			err = a.files.Write(path, func(w io.Writer) error { return write(w, drawn) })
		} else {
			err = a.writeDURel(path, drawn)
		}
		if err != nil {
			return err
		}
		var uses []judged.CorpusUse
		for _, u := range drawn {
			uses = append(uses, u.Stored())
		}
		cl.report.Note("Drew %s of %s.", say.Count(len(drawn), "use"), say.Some(a.draw.Words))
		in, err := db.JudgingOf(ctx, run)
		if err != nil {
			return err
		}
		return db.SaveJudgedUses(ctx, in, uses)
	}); err != nil {
		return err
	}
	return a.files.Publish(cl.report)
}

// sample checks the words, periods and unit against the run, and draws the uses.
func (a *annotateFlags) sample(ctx context.Context, cl *call, db *store.DB, run string, typed []string) (_ []annotate.Use, err error) {
	d := &a.draw
	d.Run, d.Unit = run, a.question.unit
	if err := db.CheckField(ctx, run, "--unit", store.UnitField(d.Unit, "")); err != nil {
		return nil, err
	}
	if d.Words, err = knownWords(ctx, cl, db, run, typed); err != nil {
		return nil, err
	}
	periods, err := evidence.PeriodNames(ctx, db, run)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(d.Periods, func(period string) bool { return !slices.Contains(periods, period) }); at >= 0 {
		return nil, fmt.Errorf("--period: the run %s has no period %q; choose from %s", run, d.Periods[at], say.Some(periods))
	}
	d.Periods = slices.DeleteFunc(periods, func(period string) bool { return d.Periods != nil && !slices.Contains(d.Periods, period) })
	if asked := len(d.Words) * len(d.Periods) * d.Uses; asked > mostExported {
		return nil, fmt.Errorf("that would be %s, and the limit is %s; give fewer words or --uses, or name some periods with --period", say.Count(asked, "use"), say.Number(mostExported))
	}
	return d.Sample(ctx, db, cl.report)
}

func (a *annotateFlags) writeDURel(folder string, drawn []annotate.Use) error {
	for _, file := range annotate.DURelFiles(drawn, a.pairsOfUse, a.draw.Seed) {
		if err := a.files.Write(filepath.Join(folder, "data", fileName(file.Word), file.Name), func(w io.Writer) error {
			_, err := io.WriteString(w, file.Content)
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

func (a *annotateFlags) importFiles(ctx context.Context, cl *call, path string, paths []string) error {
	found, err := judgments.Reader{Encoding: a.question.encoding.Encoding, Report: cl.report, Annotator: a.annotator}.Read(paths)
	if err != nil {
		return err
	}
	var bearsOnRun bool
	err = cl.database(path).Use(ctx, store.Write, func(db *store.DB) error {
		in, err := a.judging(ctx, db, found.Entries[0].Use)
		if err != nil {
			return err
		}
		run, err := annotate.Import(ctx, db, annotate.Target{Judging: in, IsNamed: a.question.run != ""}, found, cl.report)
		if err != nil {
			return err
		}
		agreement, err := evidence.JudgedAgreement(ctx, db, run, nil)
		a.question.run, bearsOnRun = run, len(agreement) > 0
		return err
	})
	if err != nil {
		return err
	}
	if !bearsOnRun {
		cl.report.Note("Train on the periods that these uses are from, and lexshift annotate DB show prints what follows from the judgments.")
		return nil
	}
	return a.print(ctx, cl, []string{path})
}

// judging returns the run that --run names, with its corpus. Without the flag it returns the corpus that a use was drawn from,
// or else that of the newest run, or else the only one; and the newest run of it, if it has any.
func (a *annotateFlags) judging(ctx context.Context, db *store.DB, identifier string) (in store.Judging, err error) {
	if in.Corpus, err = evidence.CorpusThatDrew(ctx, db, identifier); err != nil {
		return in, err
	}
	if a.question.run == "" && in.Corpus != "" {
		in.Run, err = evidence.RunForUse(ctx, db, in.Corpus, identifier)
		return in, err
	}
	run, err := findRun(ctx, db, a.question.run)
	if errors.Is(err, store.ErrNoRuns) && a.question.run == "" {
		in.Corpus, err = db.FindCorpus(ctx, "")
		return in, err
	}
	if err != nil {
		return in, err
	}
	return db.JudgingOf(ctx, run)
}

// remove removes the judgments of the annotators that the arguments and --annotator name.
func (a *annotateFlags) remove(ctx context.Context, cl *call, path string, typed []string) error {
	var names []string
	for _, name := range append(typed, a.annotator) {
		if name != "" {
			names = append(names, judgments.Name(name))
		}
	}
	if names == nil {
		return usagef("NAME is missing; write lexshift annotate DB remove NAME...")
	}
	var removed store.JudgmentCount
	err := cl.database(path).Use(ctx, store.Write, func(db *store.DB) error {
		corpus, err := a.corpusJudgedBy(ctx, db, names)
		if err != nil {
			return err
		}
		removed, err = annotate.Remove(ctx, db, corpus, names, a.files.Replace, cl.report)
		return err
	})
	if err == nil {
		cl.report.Note("Removed %s.", removed)
	}
	return err
}

// corpusJudgedBy returns the corpus of the run that --run names, or else the only one that some annotators have judged.
func (a *annotateFlags) corpusJudgedBy(ctx context.Context, db *store.DB, names []string) (string, error) {
	corpora, err := evidence.CorporaJudgedBy(ctx, db, names)
	if err != nil {
		return "", err
	}
	switch {
	case a.question.run != "" || len(corpora) == 0:
		in, err := a.judging(ctx, db, "")
		return in.Corpus, err
	case len(corpora) > 1:
		return "", fmt.Errorf("%s judged uses of several corpora, so nothing is removed; name a run of one of them with --run", say.Some(names))
	}
	return corpora[0], nil
}

// print shows what follows from the judgments of the words among the arguments, or of all words.
func (a *annotateFlags) print(ctx context.Context, cl *call, args []string) error {
	var sections []output.Section
	var strangers []string
	if err := a.question.askAsTyped(ctx, cl, args, func(db *store.DB, run string, typed []string) error {
		judged, err := evidence.JudgedRun(ctx, db, "")
		if err != nil {
			return err
		} else if a.question.run == "" && judged != "" && judged != run {
			run = judged
			cl.report.Note("Taking the run %s, the newest in which the latest judgments count.", run)
		}
		if *a.format == output.Table {
			cl.report.Note("In the periods of the run %s:", run)
		}
		words, err := db.FindWords(ctx, run, typed)
		if err != nil {
			return err
		}
		for _, part := range judgedParts {
			table, err := part.read(ctx, db, run, words)
			if err != nil {
				return err
			} else if part.key == "agreement" {
				if err := noteUnjudged(cl, run, words, table); err != nil {
					return err
				}
			}
			if a.show == "all" || a.show == part.key {
				sections = append(sections, output.Section{Key: part.key, Title: part.title, Table: table})
			}
		}
		lonely, err := evidence.JudgedWithoutChange(ctx, db, run, words)
		if say.IfAny(cl.report, "No change for %s, whose uses have senses in one period of a pair at most: %s.", "word", lonely); err != nil {
			return err
		}
		strangers, err = evidence.StrangeAnnotators(ctx, db, run)
		return err
	}); errors.Is(err, store.ErrNoRuns) {
		return errors.Join(err, cl.database(args[0]).Use(ctx, store.Read, func(db *store.DB) error { return noteKeptJudgments(ctx, cl, db) }))
	} else if err != nil {
		return err
	}
	if strangers != nil {
		cl.report.Note("Senses are matched by their names, and nobody shares any name of %s. Agree on the names, and import the files again.", say.Some(strangers))
	}
	if last := &sections[len(sections)-1]; *a.format == output.Table && last.Key == "senses" {
		last.Table = evidence.NewTable(marked(evidence.Rows(last.Table)), "word", "sense", "period", "uses", "share", "low", "high", "text")
	}
	if len(sections) == 1 && *a.format != output.Table {
		return a.format.Write(cl.stdout, sections[0].Table)
	}
	return printSections(cl, *a.format, sections)
}

// noteKeptJudgments says that a database without runs still has its judgments, if it has any.
func noteKeptJudgments(ctx context.Context, cl *call, db *store.DB) error {
	kept, err := db.CountAllJudgments(ctx)
	if kept.Judgments > 0 {
		cl.report.Note("The database keeps %s. They count in any new run that has their uses.", kept)
	}
	return err
}

var judgedParts = []struct {
	key, title string
	read       func(context.Context, *store.DB, string, []string) (store.Table, error)
}{
	{"agreement", "Agreement", func(ctx context.Context, db *store.DB, run string, words []string) (store.Table, error) {
		agreement, err := evidence.JudgedAgreement(ctx, db, run, words)
		return store.TableOf(agreement), err
	}},
	{"change", "Change", func(ctx context.Context, db *store.DB, run string, words []string) (store.Table, error) {
		changes, err := evidence.JudgedChanges(ctx, db, run, words)
		return store.TableOf(changes), err
	}},
	{"senses", "Senses", func(ctx context.Context, db *store.DB, run string, words []string) (store.Table, error) {
		shares, err := evidence.JudgedShares(ctx, db, run, words)
		return evidence.JudgedSharesTable(shares), err
	}},
}

// noteUnjudged names the asked words that a table of agreement lacks, or returns an error if it has no row at all.
func noteUnjudged(cl *call, run string, words []string, agreement store.Table) error {
	if len(agreement.Rows) == 0 {
		return fmt.Errorf("the run %s has no judgments of %s; lexshift annotate DB import stores some", run, cmp.Or(say.Some(words), "any word"))
	}
	judged := agreement.Column("word")
	say.IfAny(cl.report, "No judgments of %s: %s.", "word", slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(judged, any(word)) }))
	return nil
}
