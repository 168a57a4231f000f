// Package period slices a corpus into the periods that a run compares.
package period

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Document is what slicing needs to know of a document.
type Document struct {
	Source string
	Path   int // index of the PATH that it belongs to
	Date   date.Date
	Tokens int64
	Group  string // its value of the field Spec.By; "" if it has none
}

// Period is a set of documents, given as indices.
type Period struct {
	Name      string
	Group     string // set under --by
	Documents []int
	Tokens    int64
}

// Slice returns two periods or more, in order of group and time. It tells report what it leaves out or decides itself.
func Slice(spec Spec, documents []Document, paths []string, report progress.Reporter) ([]Period, error) {
	t, err := spec.parse()
	if err != nil {
		return nil, err
	}
	s := slicer{documents, report}
	all := Period{Documents: make([]int, len(documents))}
	for i := range documents {
		all.Documents[i] = i
	}
	var periods []Period
	switch {
	case t.flag != "":
		periods, err = s.byTime(t, all)
	case spec.By != "":
		periods = []Period{all}
	case len(paths) > 1:
		periods, err = s.byPath(paths)
	default:
		periods, err = s.inHalves(all)
	}
	if err == nil && spec.By != "" {
		periods, err = s.byGroup(spec.By, periods)
	}
	return periods, err
}

type slicer struct {
	documents []Document
	report    progress.Reporter
}

func (s slicer) add(p *Period, document int) {
	p.Documents, p.Tokens = append(p.Documents, document), p.Tokens+s.documents[document].Tokens
}

func (s slicer) byPath(paths []string) ([]Period, error) {
	periods := make([]Period, len(paths))
	for i, document := range s.documents {
		s.add(&periods[document.Path], i)
	}
	for i, name := range PathNames(paths) {
		if periods[i].Name = name; len(periods[i].Documents) == 0 {
			return nil, fmt.Errorf("the period %s is empty: no document of its own is left under %s; give other PATHs, or slice by date with --split", name, paths[i])
		}
	}
	return periods, nil
}

// PathNames names each path by its last part, with as many parents as it takes to tell them all apart.
func PathNames(paths []string) []string {
	for depth := 1; ; depth++ {
		names, whole := make([]string, len(paths)), true
		for i, path := range paths {
			parts := strings.Split(filepath.ToSlash(path), "/")
			names[i], whole = strings.Join(parts[max(0, len(parts)-depth):], "/"), whole && depth >= len(parts)
		}
		if whole || len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names) {
			return names
		}
	}
}

// byGroup divides each period among the values of a field.
func (s slicer) byGroup(field string, periods []Period) ([]Period, error) {
	groups, missing := map[string][]Period{}, []string(nil)
	for position, period := range periods {
		for _, i := range period.Documents {
			group := s.documents[i].Group
			if group == "" {
				missing = append(missing, filepath.Base(s.documents[i].Source))
				continue
			}
			if groups[group] == nil {
				groups[group] = make([]Period, len(periods))
			}
			s.add(&groups[group][position], i)
		}
	}
	say.IfAny(s.report, "Left out %s with no value of --by: %s.", "document", missing)
	var divided []Period
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for position, period := range groups[group] {
			period.Group, period.Name = group, group
			if len(periods) > 1 {
				period.Name += "/" + periods[position].Name
			}
			divided = append(divided, period)
		}
	}
	if len(divided) < 2 {
		return nil, errors.New("--by " + field + ": a comparison needs two values or more; lexshift info --by " + field + " lists them")
	}
	return divided, nil
}
