package training

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	pretrained "lexshift/internal/encoder"
	"lexshift/internal/invocation"
	"lexshift/internal/params"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Recipe is the lines of a POSIX shell that make a run again from its source files, in a new database.
// They are given in one folder, which holds those files under their PathNames.
type Recipe struct {
	Lines []string
	// Caveats say what the lines cannot repeat.
	Caveats []string

	names  *evidence.PathNames
	tables int // how many the lines have written
}

// repeatedFile is the name of the new database.
const repeatedFile = "repeat.duckdb"

// RecipeOf returns the recipe of a run. Its ingests are as they were typed. Its training is spelt out from its stored settings,
// which also covers a run that began from a preset, a grid or another run, or that was analysed later.
func RecipeOf(ctx context.Context, db *store.DB, run string, names *evidence.PathNames) (r Recipe, err error) {
	r.names = names
	commands, err := db.Commands(ctx, run)
	if err != nil {
		return r, err
	}
	stored, err := db.Params(ctx, run)
	if err != nil {
		return r, err
	}
	if err := r.compareScoreVersions(ctx, db, run, stored); err != nil {
		return r, err
	}
	if e := stored.Encoder; e != nil && e.Adapter != "" && e.Adapter != pretrained.SmallAdapterHash() {
		r.Caveats = append(r.Caveats, "The run's "+pretrained.Small+" is that of another release of lexshift. These commands give other vectors.")
	}
	ingests := slices.DeleteFunc(slices.Clone(commands), func(c invocation.Command) bool { return !changesCorpus(c) })
	if stored.Corpus != "" && (len(ingests) == 0 || commands[len(commands)-1].Name == "analyse") {
		if ingests, err = r.laterIngests(ctx, db, stored.Corpus, ingests); err != nil {
			return r, err
		}
	}
	for _, c := range ingests {
		if isOfDemo(c) { // its texts are gone, and its seed makes them again
			r.add(invocation.Command{Name: "demo", Flags: c.Flags})
		} else {
			r.add(c)
		}
	}
	if stored.Method != params.ImportMethod {
		return r, r.addTraining(ctx, db, run, ingests)
	}
	if len(commands) == 0 {
		r.Caveats = append(r.Caveats, "An earlier lexshift imported this run, and did not record how.")
	}
	for _, c := range commands {
		if !changesCorpus(c) {
			r.add(withoutScoreVersion(c.With("run", "").With("name", "")))
		}
	}
	return r, nil
}

// compareScoreVersions adds a caveat if the run's scores are of a version that this program no longer makes.
func (r *Recipe) compareScoreVersions(ctx context.Context, db *store.DB, run string, stored params.Run) error {
	has, err := db.Contents(ctx, run)
	present := stored.PresentScoreVersion(has.Contextual)
	if stored.ScoreVersion == 1 && stored.Method == params.ImportMethod {
		if stored.Corpus == "" { // it gets the same scores again, though under another number
			return err
		}
		present = params.ScoreVersion // its command gets --no-spread
	}
	if stored.ScoreVersion != present {
		r.Caveats = append(r.Caveats, fmt.Sprintf("The run's scores are of version %d. These commands give version %d, whose scores differ.",
			stored.ScoreVersion, present))
	}
	return err
}

// isOfDemo reports whether an ingest read the temporary texts of the command demo.
func isOfDemo(ingest invocation.Command) bool {
	return len(ingest.Paths) == 1 && strings.HasPrefix(filepath.Base(filepath.Dir(ingest.Paths[0])), invocation.DemoFolderPrefix)
}

// withoutScoreVersion returns a command that is on record from format 2 as it is typed now. --no-spread does what version 1 did for an import.
func withoutScoreVersion(c invocation.Command) invocation.Command {
	if c.Value("score-version") == "1" {
		c = c.With("no-spread", "true")
	}
	return c.With("score-version", "")
}

func changesCorpus(c invocation.Command) bool { return c.Name == "ingest" || c.Name == "drop" }

// laterIngests adds to a run's ingests those that gave its documents fields afterwards, which an analysis may have used.
// If it has none on record, they are the corpus's, or failing that one of the corpus's paths.
func (r *Recipe) laterIngests(ctx context.Context, db *store.DB, corpus string, own []invocation.Command) ([]invocation.Command, error) {
	all, err := db.Ingests(ctx, corpus)
	if err != nil {
		return nil, err
	}
	if len(own) > 0 {
		for _, c := range all[min(len(own), len(all)):] {
			if c.Has("metadata") && len(c.Paths) == 0 && !c.Has("spelling") {
				own = append(own, c)
			}
		}
		return own, nil
	}
	if len(all) > 0 && len(all[0].Paths) > 0 {
		return all, nil
	}
	paths, err := db.CorpusPaths(ctx, corpus)
	r.Caveats = append(r.Caveats, "The flags with which the texts were read are not on record. Add those that were given to the command ingest.")
	return append([]invocation.Command{{Name: "ingest", Paths: paths, Flags: []string{"--corpus=" + corpus}}}, all...), err
}

// addTraining adds the command that trains a run, after that of any run whose models it took.
func (r *Recipe) addTraining(ctx context.Context, db *store.DB, run string, ingests []invocation.Command) error {
	s, err := settingsLike(ctx, db, run)
	if err != nil {
		return err
	}
	if s.Method == "elmo" && s.Model != "" {
		if _, gone := db.FindRun(ctx, s.Model); gone != nil || s.Model == run {
			r.Caveats = append(r.Caveats, "The run "+s.Model+", whose models this one took, is no longer in the database.")
		} else if err := r.addTraining(ctx, db, s.Model, ingests); err != nil {
			return err
		}
	}
	if s.Hogwild {
		r.Caveats = append(r.Caveats, "Under --hogwild no seed repeats a run exactly.")
	}
	c := invocation.Command{Name: "train", Flags: append([]string{"--name=" + run}, s.Flags()...)}
	if s.Python != "" {
		c = c.With("python", "python3")
	}
	if last := lastWithPaths(ingests); s.Paths != nil && !slices.Equal(s.Paths, absolutePaths(ingests)) {
		// Only run trains on a part of a corpus. It finds the texts there already.
		c.Name, c.Paths = "run", s.Paths
		c.Flags = append(r.names.Command(last).With("corpus", "").With("spelling", "").Flags, c.Flags...)
	}
	c = r.names.Command(c)
	for _, list := range []struct {
		flag  string
		words []string
	}{{"words", s.Words}, {"phrases", s.Phrases}} {
		if len(list.words) > 0 {
			c = c.With(list.flag, r.writeList(list.flag, list.words)).With("encoding", "")
		}
	}
	r.write(c)
	return nil
}

// writeList adds the line that writes some words to a file, and returns the file's name.
func (r *Recipe) writeList(name string, words []string) string {
	return r.writeLines("repeat-"+name+".txt", words)
}

func (r *Recipe) writeLines(file string, lines []string) string {
	r.Lines = append(r.Lines, `printf '%s\n' `+invocation.ShellWords(lines...)+" > "+file)
	return file
}

func lastWithPaths(ingests []invocation.Command) (last invocation.Command) {
	for _, c := range ingests {
		if len(c.Paths) > 0 {
			last = c
		}
	}
	return last
}

// absolutePaths returns the paths of some commands in their order, each once.
func absolutePaths(commands []invocation.Command) (paths []string) {
	for _, c := range commands {
		for _, path := range c.Paths {
			if path = c.Absolute(path); !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// add writes a command as it is on record.
func (r *Recipe) add(c invocation.Command) { r.write(r.names.Command(c)) }

// write writes a command whose paths have their names.
func (r *Recipe) write(c invocation.Command) {
	if c.Has("table") {
		r.Caveats = append(r.Caveats, "--table reads a table of the first database. Make that table in "+repeatedFile+" first.")
	}
	words := []string{"lexshift", c.Name, repeatedFile}
	for _, path := range c.Paths {
		if strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		words = append(words, path)
	}
	r.Lines = append(r.Lines, invocation.ShellWords(append(words, c.Flags...)...))
}
