package corpus

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/unpack"
)

// Arrange recognises the folder or archive of a benchmark, and returns a listing for each corpus to be made.
// Of a SemEval folder in several languages, the name of a corpus or the language of the rules picks one.
func (l Listing) Arrange(format Format, rules tokenise.Rules, corpus string) ([]Listing, error) {
	for _, root := range l.Roots {
		if format != "" && format != semEval && format != dwug || isTable(root) {
			continue
		}
		paths := l.pathsUnder(root, format != "")
		uses, tasks := findDWUG(paths), findTasks(paths, rules.Token, format == semEval)
		switch {
		case uses == nil && tasks == nil && format == semEval:
			return nil, fmt.Errorf("%s is not a SemEval task folder, which holds corpus1 and corpus2 with .txt files; leave out --input-format", root)
		case uses == nil && tasks == nil:
		case len(l.Roots) > 1:
			return nil, fmt.Errorf("%s is a benchmark's folder, which makes a corpus of its own; give it as the only PATH", root)
		case tasks == nil || uses != nil && format == dwug:
			l.roles = uses
			l.benchmark, _, _ = unpack.SplitName(root)
			return []Listing{l}, nil
		default:
			return l.forTasks(tasks, rules.Language, corpus)
		}
	}
	return []Listing{l}, nil
}

func (l Listing) forTasks(tasks []task, code tokenise.Language, corpus string) (listings []Listing, err error) {
	var names []string
	for _, t := range tasks {
		own := l
		own.Roots, own.Tokenized, own.roles, own.benchmark = t.periods(), true, t.roles, filepath.Base(t.folder)
		if len(tasks) == 1 {
			return []Listing{own}, nil
		}
		own.Corpus, names = own.benchmark, append(names, own.benchmark)
		if own.benchmark == corpus || code != "" && strings.EqualFold(own.benchmark, display.English.Languages().Name(language.Make(string(code)))) {
			own.Corpus = corpus
			return []Listing{own}, nil
		}
		// What belongs to another language is not skipped, but read in its turn.
		own.Files = slices.DeleteFunc(slices.Clone(l.Files), func(f File) bool {
			return t.roles[f.Path] == nil && !unpack.IsArchive(f.Path) && (len(listings) > 0 || slices.ContainsFunc(tasks, func(t task) bool { return t.roles[f.Path] != nil }))
		})
		if len(listings) > 0 {
			own.Skipped = Skipped{}
		}
		listings = append(listings, own)
	}
	if corpus != "" || code != "" {
		return nil, fmt.Errorf("%s holds a task for each of %s; pick one with --corpus, or leave out --corpus and --lang for a corpus each", l.Roots[0], strings.Join(names, ", "))
	}
	return listings, nil
}

var benchmarkPart = regexp.MustCompile(`/(?:corpus[12]|corpora|targets(?:\.txt)?|truth|answer|clusters|stats|graphs|plots|misc|uses\.[ct]sv|judgments\.[ct]sv)(?:/|$)`)

// pathsUnder lists a folder's files or an archive's members. Listing a tar file takes as long as reading it,
// so unless forced it is given up when the first members are nothing like a benchmark's.
func (l Listing) pathsUnder(root string, forced bool) (paths []string) {
	const patience = 5
	for _, file := range l.Files {
		if file.Root == root && (file.Path != root || !unpack.IsArchive(root)) {
			paths = append(paths, file.Path)
		} else if file.Root == root {
			_, extension, _ := unpack.SplitName(root)
			hopeful := forced || extension == ".zip"
			// Reading meets any error again, and reports it.
			_ = unpack.OnDisk(root, root, &unpack.Meter{Size: file.Size}).Members(func(member unpack.File) error {
				if inside := member.Path[len(root):]; !isHiddenPath(inside) {
					paths, hopeful = append(paths, member.Path), hopeful || benchmarkPart.MatchString(filepath.ToSlash(inside))
				}
				if !hopeful && len(paths) >= patience {
					return errors.ErrUnsupported
				}
				return nil
			})
		}
	}
	return paths
}
