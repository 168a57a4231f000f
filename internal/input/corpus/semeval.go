package corpus

import (
	"bufio"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/wordlist"
)

// task is a SemEval-2020 task in one language.
type task struct {
	folder string // that holds corpus1 and corpus2
	roles  map[string]func(*source) error
}

// taskText matches TASK/corpus1/x.txt, TASK/corpus1/lemma/x.txt.gz and their like.
var taskText = regexp.MustCompile(`^(.*)/corpus([12])/(?:(lemma|token)/)?[^/]+\.txt(?:\.\w+)?$`)

// findTasks finds the folders with corpus1 and corpus2. Unless forced, it takes only those that have targets or truth too:
// beside the corpora as in the released data, or two folders up as in the trial data.
func findTasks(paths []string, layer tokenise.Layer, forced bool) (tasks []task) {
	texts, periods := map[string]map[string][]string{}, map[string]bool{} // by folder, and then by layer
	for _, path := range paths {
		if m := taskText.FindStringSubmatch(filepath.ToSlash(path)); m != nil {
			if texts[m[1]] == nil {
				texts[m[1]] = map[string][]string{}
			}
			texts[m[1]][m[3]], periods[m[1]+m[2]] = append(texts[m[1]][m[3]], path), true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(texts)) {
		t := task{filepath.FromSlash(folder), map[string]func(*source) error{}}
		above, language := filepath.Dir(filepath.Dir(t.folder)), filepath.Base(t.folder)+".txt"
		for _, path := range paths {
			switch path {
			case filepath.Join(t.folder, "targets.txt"), filepath.Join(above, "targets", language):
				t.roles[path] = readTargets
			case filepath.Join(t.folder, "truth", "binary.txt"), filepath.Join(above, "truth", "task1", language),
				filepath.Join(t.folder, "truth", "graded.txt"), filepath.Join(above, "truth", "task2", language):
				t.roles[path] = readLabels
			}
		}
		if !periods[folder+"1"] || !periods[folder+"2"] || len(t.roles) == 0 && !forced {
			continue
		}
		layers := []string{"lemma", "", "token"} // the targets are lemmas
		if layer == tokenise.Form {
			slices.Reverse(layers)
		}
		chosen := layers[slices.IndexFunc(layers, func(name string) bool { return texts[folder][name] != nil })]
		for _, path := range texts[folder][chosen] {
			t.roles[path] = func(s *source) error {
				s.root, s.hasLemmas = path[:len(t.folder+"/corpus1")], chosen != "token"
				s.format = semEval
				return longLines(readText)(s)
			}
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func (t task) periods() []string {
	return []string{filepath.Join(t.folder, "corpus1"), filepath.Join(t.folder, "corpus2")}
}

func readTargets(s *source) error {
	s.beside = true
	return s.open(func(content *bufio.Reader) (err error) {
		s.Targets, err = wordlist.ReadFrom(content, s.file.Name, s.Encoding, s.Report)
		return err
	})
}
