package judgments

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// This file decides who judged a file. A wrong guess makes one person two, or two people one,
// and either falsifies their agreement, so a doubtful one is refused.

// Naming says where the name of an entry's annotator comes from.
type Naming int

const (
	Stated  Naming = iota // by --annotator, or by a file that tells several people apart
	InFile                // as the one name that a file holds, which may be left over from whoever had it before
	Guessed               // from the name of the file or its folder
)

// Stored is what a corpus has of judgments.
type Stored struct {
	Current   []Entry
	Corrected []Entry
}

// roster is everyone who has judged, before an import and in it.
type roster struct {
	topics
	earlier, present []*author
	stored           map[string]answers // all that the earlier ones say, by name
	corrected        []Entry
	renamed          map[string]string
}

// SettleAnnotators checks who judged some entries, whose words and identifiers are final, against the stored judgments and each other.
// It gives a file that was stored under its folder's name that name again. It returns the stored names that only a file's name gave,
// with the person who is now named for that file. Where it is doubtful who judged, it fails and asks for --annotator.
func SettleAnnotators(entries []Entry, stored Stored) (renamed map[string]string, err error) {
	r := roster{topics: topicsOf(slices.Concat(entries, stored.Current)), earlier: authorsOf(stored.Current), corrected: stored.Corrected, renamed: map[string]string{}}
	r.restoreFolderNames(entries)
	r.present = authorsOf(entries)
	for _, a := range r.present {
		if err := r.takeOver(a); err != nil {
			return nil, err
		}
	}
	r.stored = map[string]answers{}
	for _, a := range r.earlier {
		a.name = cmp.Or(r.renamed[a.name], a.name)
		if r.stored[a.name] == nil {
			r.stored[a.name] = answers{}
		}
		maps.Copy(r.stored[a.name], a.answers)
	}
	for _, a := range r.present {
		if r.isStated(a.name) {
			continue
		}
		if err := cmp.Or(r.checkNewcomer(a), r.checkNamesakes(a), r.checkCorrections(a)); err != nil {
			return nil, err
		}
	}
	return r.renamed, nil
}

// Doubles returns the pairs of stored annotators who may be one person, since a file's name gave one of them a name like the other's.
func Doubles(stored []Entry) (pairs [][2]string) {
	topics, authors := topicsOf(stored), authorsOf(stored)
	for _, a := range authors {
		if !a.isNamedByFile() {
			continue
		}
		for _, b := range authors {
			pair := [2]string{min(a.name, b.name), max(a.name, b.name)}
			if a.name != b.name && !slices.Contains(pairs, pair) && topics.mayBeOnePerson(a.spelling(), b.spelling()) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

func (r roster) restoreFolderNames(entries []Entry) {
	names := map[string]string{}
	for _, a := range authorsOf(entries) {
		for _, other := range r.earlier {
			if a.naming == Guessed && other.isNamedByFolder() && other.folder() == a.folder() && a.hasFileOf(other) {
				names[a.file] = other.name
			}
		}
	}
	for i, e := range entries {
		if e.Naming == Guessed {
			entries[i].Annotator = cmp.Or(names[e.File], e.Annotator)
		}
	}
}

func (r roster) isStated(name string) bool {
	return slices.ContainsFunc(r.present, func(a *author) bool { return a.name == name && a.naming == Stated })
}

// takeOver gives a named author what their file was stored under, if that was only the file's own name. It fails if the answers
// differ and neither that name nor the folder's is the person's, since someone else may then have filled the file in again.
func (r roster) takeOver(a *author) error {
	isShared := slices.ContainsFunc(r.present, func(other *author) bool { return other.file == a.file && other != a })
	if a.naming == Guessed || isShared {
		return nil
	}
	for _, other := range r.earlier {
		isStandIn := other.isNamedByFile() || filepath.Base(other.name) == plain(stem(a.file)) || other.isNamedByFolder() && namesNobody(stem(a.file))
		if other.name == a.name || !isStandIn || !a.hasFileOf(other) {
			continue
		}
		isOwn := a.folder() == a.name || r.mayBeOnePerson(a.name, other.spelling())
		if a.naming == InFile && !isOwn && !namesNobody(other.name) {
			return a.doubt(other.name, "it names %s, and was imported before as %s's", a.name, other.name)
		}
		if !isOwn && a.answers.contradict(other.answers) {
			return fmt.Errorf("%s was imported before under the name %s\n"+
				"Nothing is stored. If that was %s too, first run lexshift annotate DB remove %[2]q --force; if not, give this file another name",
				a.file, other.name, a.name)
		}
		r.renamed[other.name] = a.name
	}
	return nil
}

// checkNewcomer fails if a name under which nothing is stored may be another name of someone who judged, or is nobody's.
func (r roster) checkNewcomer(a *author) error {
	if len(r.stored[a.name]) > 0 {
		return nil
	}
	for i, other := range slices.Concat(r.earlier, r.present) {
		isStored := i < len(r.earlier)
		areBothNamedInFiles := !isStored && a.naming != Guessed && other.naming != Guessed
		if other.name == a.name || areBothNamedInFiles {
			continue
		}
		if r.mayBeOnePerson(a.spelling(), other.spelling()) {
			return a.doubt(other.name, "%s may be the same person as %s", a.name, other.name)
		}
		if a.naming == Guessed {
			if err := r.checkGuess(a, other, isStored); err != nil {
				return err
			}
		}
	}
	switch {
	case a.naming != Guessed:
	case copyMark.MatchString(a.name):
		return a.doubt("", "its name looks like that of a copy")
	case !namesNobody(a.spelling()) && len(r.person(a.spelling())) == 0:
		return a.doubt("", "it is named after a word that is judged")
	}
	return nil
}

// checkGuess fails if anything but the name suggests that a file with a new name is another author's.
func (r roster) checkGuess(a, other *author, isStored bool) error {
	shared, _ := a.answers.compare(other.answers)
	isEveryonesFolder := other.isNamedByFile() && a.inFolderOf(other.file)
	switch {
	case isStored && a.hasFileOf(other):
		return a.doubt(other.name, "it was imported before as %s's", other.name)
	case !isEveryonesFolder && !namesNobody(other.name) && slices.Equal(personalWords(a.folder()), personalWords(other.name)):
		return a.doubt(other.name, "its folder is named after %s", other.name)
	case isStored && a.answers.lookCopied(r.stored[other.name]):
		return a.doubt(other.name, "its answers are those of %s, or very nearly", other.name)
	case shared > 0 && namesNobody(a.spelling()):
		return a.doubt(other.name, "its name tells no person, and %s has judged the same uses", other.name)
	}
	return nil
}

// checkNamesakes fails if another file has judgments under the same name, and may be another person's.
func (r roster) checkNamesakes(a *author) error {
	if slices.ContainsFunc(r.earlier, func(other *author) bool { return other.name == a.name && a.hasFileOf(other) }) {
		return nil
	}
	isUnchanged := r.stored[a.name].include(a.answers) && !namesNobody(a.spelling())
	for _, other := range slices.Concat(r.earlier, r.present) {
		if other == a || other.name != a.name {
			continue
		}
		if a.naming == Guessed && other.isNamedByFile() && !a.inFolderOf(other.file) && !isUnchanged {
			return a.doubt(a.name, "%s gave judgments under the same name, %s", other.file, a.name)
		}
		if (r.isInAnothersFile(a) || r.isInAnothersFile(other)) && a.answers.contradict(other.answers) {
			return a.doubt(a.name, "it and %s differ, and would both be %s's, though one is named after someone else", other.file, a.name)
		}
	}
	return nil
}

// isInAnothersFile reports whether the name of an author's file tells a person, and not that one.
func (r roster) isInAnothersFile(a *author) bool {
	return len(r.person(stem(a.file))) > 0 && !a.isNamedByFolder() && !r.mayBeOnePerson(a.name, stem(a.file)) && !a.isNamedByFile()
}

// checkCorrections fails if a file changes stored answers as the same person's correction would not.
// Everyone gets the same sample.xlsx, so another person's may have taken its place, and an older version may still lie about.
func (r roster) checkCorrections(a *author) error {
	for _, other := range r.earlier {
		if other.name == a.name && !a.hasFileOf(other) && r.undoes(a, other) {
			return fmt.Errorf("%s goes back to answers of %s that %s has corrected\nNothing is stored. Leave it out, or to go back, import it by itself with --annotator %[2]q",
				a.file, a.name, other.file)
		}
	}
	stored := r.stored[a.name]
	shared, differing := a.answers.compare(stored)
	switch {
	case differing > 0 && a.naming == Guessed && namesNobody(a.spelling()):
		return a.doubt(a.name, "it changes answers that were stored under the name %s, which may be anyone's", a.name)
	case a.answers.rewrite(stored):
		return a.doubt(a.name, "it changes %d of the %d answers that were stored under the name %s", differing, shared, a.name)
	}
	return nil
}

// undoes reports whether an author gives an answer again that a stored author has corrected.
func (r roster) undoes(a, later *author) bool {
	return slices.ContainsFunc(r.corrected, func(e Entry) bool {
		now, isCorrectedThere := later.answers[e.Item()]
		return e.Annotator == a.name && isCorrectedThere && now != answerOf(e) && a.answers[e.Item()] == answerOf(e)
	})
}
