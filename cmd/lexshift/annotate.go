package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/input/judgments"
	"lexshift/internal/say"
	"lexshift/internal/study/annotate"
	"lexshift/internal/study/entries"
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
A file may also have the ids of lexshift senses. A word's entry learns from all its labels.
Judgments belong to the corpus: they count in every run that has their uses, and stay when a run is dropped.
show [WORD...] prints those results again, by default for the newest run in which the latest judgments count.
eval takes them as gold, and explain shows them.
remove NAME... removes all that some annotators said. It counts that, and needs --force.` + aboutQueries,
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
		flags.BoolVar(&a.isRandom, "random", false, "the imported uses of an entry were drawn by lot from all of the word's, so that they can correct its shares")
		flags.BoolVar(&a.isExported, "exported", false, "the imported uses were exported for the same run in another database, and so are a random sample of its periods")
		flags.StringVar(&a.show, "show", "all", "the `PART` to print: agreement, change, senses or all")
		a.format = formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			action, rest := args[1], args[2:]
			if err := oneOf("ACTION", &action, []string{"export", "import", "show", "remove"}); err != nil {
				return usageError{err}
			}
			if err := a.validate(action, flags); err != nil {
				return usageError{err}
			}
			switch {
			case action == "show":
				return a.print(ctx, cl, args[0], rest)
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
	isRandom        bool
	isExported      bool
	format          *output.Format
}

// actionsOfFlags says which actions have a use for each flag that not all have.
var actionsOfFlags = map[string]string{
	"uses": "export", "context": "export", "pairs": "export", "seed": "export", "period": "export", "unit": "export",
	"force": "export or remove", "annotator": "import or remove", "words": "export or show", "show": "import or show",
	"regex": "export or show", "random": "import", "exported": "import",
}

func (a *annotateFlags) validate(action string, flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if actions := actionsOfFlags[flag.Name]; actions != "" && !strings.Contains(actions, action) {
			err = fmt.Errorf("--%s goes with %s, and not with %s", flag.Name, actions, action)
		}
	})
	return cmp.Or(
		err,
		oneOf("--show", &a.show, []string{"all", "agreement", "change", "senses"}),
		say.Within("--uses", a.draw.Uses, 1, 2000),
		say.Within("--context", a.draw.Context, 0, 10),
		say.Within("--pairs", a.pairsOfUse, 2, 100),
	)
}

func (a *annotateFlags) export(ctx context.Context, cl *call, database, path string, typed []string) error {
	write, err := a.writerOf(path)
	if err != nil {
		return err
	}
	listed, err := a.question.encoding.readWords(cl, a.question.wordsFile)
	if err != nil {
		return err
	}
	typed = append(typed, listed...)
	if len(typed) == 0 {
		return usagef("WORD is missing; write lexshift annotate DB export PATH WORD..., or give --words FILE")
	}
	a.files.Keep = database
	defer a.files.Discard()
	err = useRun(ctx, cl, database, store.Write, a.question.run, func(db *store.DB, run string) (err error) {
		a.draw.Run = run
		a.draw.Unit = a.question.unit
		asked, err := a.question.inRun(ctx, cl, db, run, typed)
		if err != nil {
			return err
		}
		a.draw.Words, a.draw.Items, a.draw.IsRegex = asked.Words, asked.Items, a.question.isRegex
		return annotate.Export(ctx, db, a.draw, cl.report, write)
	})
	if err != nil {
		return err
	}
	return a.files.Publish(cl.report)
}

// writerOf returns the function that writes drawn uses to a path, in the layout that its extension stands for.
func (a *annotateFlags) writerOf(path string) (func([]annotate.Use) error, error) {
	var layout func(io.Writer, []annotate.Use) error
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".xlsx":
		layout = annotate.WriteWorkbook
	case extension == ".jsonl":
		layout = annotate.WriteSemEval
	case extension == "" || isFolder(path):
		return func(drawn []annotate.Use) error { return a.writeDURel(path, drawn) }, nil
	default:
		return nil, usagef("PATH must end in .xlsx or .jsonl, or be a folder for DURel's files; %s is neither", path)
	}
	return func(drawn []annotate.Use) error {
		return a.files.Write(path, func(w io.Writer) error { return layout(w, drawn) })
	}, nil
}

func (a *annotateFlags) writeDURel(folder string, drawn []annotate.Use) error {
	for _, file := range annotate.DURelFiles(drawn, a.pairsOfUse, a.draw.Seed) {
		path := filepath.Join(folder, "data", fileName(file.Word), file.Name)
		if err := a.files.Write(path, writingText(file.Content)); err != nil {
			return err
		}
	}
	return nil
}

func (a *annotateFlags) importFiles(ctx context.Context, cl *call, database string, paths []string) error {
	reader := judgments.Reader{Encoding: a.question.encoding.Encoding, Report: cl.report, Annotator: a.annotator}
	found, err := reader.Read(paths)
	if err != nil {
		return err
	}
	found.AreRandom, found.AreExported = a.isRandom, a.isExported
	var done annotate.Imported
	err = cl.database(database).Use(ctx, store.Write, func(db *store.DB) (err error) {
		done, err = annotate.Import(ctx, db, a.question.run, found, cl.report)
		return blameRunFlag(err)
	})
	if err != nil {
		return err
	}
	if done.Run == "" && done.Entries != nil {
		listing := sensesListing{show: "senses", format: a.format}
		return listing.print(ctx, cl, database, entries.Made{Corpus: done.Corpus, Words: done.Entries})
	} else if done.Run == "" {
		cl.report.Note("Train on the periods that these uses are from, " +
			"and lexshift annotate DB show prints what follows from the judgments.")
		return nil
	}
	a.question.run = done.Run
	return a.print(ctx, cl, database, nil)
}

// remove removes the judgments of the annotators that the arguments and --annotator name.
func (a *annotateFlags) remove(ctx context.Context, cl *call, database string, typed []string) error {
	removal := annotate.Removal{Run: a.question.run, Force: a.files.Replace}
	for _, name := range append(typed, a.annotator) {
		if name != "" {
			removal.Annotators = append(removal.Annotators, judgments.Name(name))
		}
	}
	if removal.Annotators == nil {
		return usagef("NAME is missing; write lexshift annotate DB remove NAME...")
	}
	var removed store.JudgmentCount
	err := cl.database(database).Use(ctx, store.Write, func(db *store.DB) (err error) {
		removed, err = annotate.Remove(ctx, db, removal, cl.report)
		return blameRunFlag(err)
	})
	if err != nil {
		return err
	}
	cl.report.Note("Removed %s.", removed)
	return nil
}
