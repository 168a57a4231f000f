package web

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/internal/invocation"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// trainCommand returns the command for the fields of the page Periods, and the name of its run. A run that was given none is named after its periods.
func trainCommand(values url.Values, corpus string, taken []string) (train command, name string) {
	fields := trainingFields(values, nil)
	named := &fields[len(fields)-1]
	if named.Value == "" {
		named.Value = freeName(nameAfter(values), taken)
	}
	return command{Name: "train", Flags: append([]string{"--corpus=" + corpus}, flagsOf(fields)...)}, named.Value
}

func nameAfter(values url.Values) string {
	const longest = 40
	var parts []string
	for _, name := range []string{"by", "split", "every", "periods", "method"} {
		if value := strings.TrimSpace(values.Get(name)); value != "" {
			parts = append(parts, name, value)
		}
	}
	name := []rune(unsafeInName.ReplaceAllString(strings.Join(parts, "-"), "_"))
	return cmp.Or(string(name[:min(len(name), longest)]), "run")
}

func freeName(wanted string, taken []string) string {
	name := wanted
	for number := 2; slices.Contains(taken, name); number++ {
		name = fmt.Sprint(wanted, "-", number)
	}
	return name
}

// takenNames returns the names of the runs, and of those that are yet to be trained.
func (req *request) takenNames(db *store.DB) ([]string, error) {
	names, err := db.Runs(req.ctx)
	if !req.CanWrite {
		return names, err
	}
	for _, job := range req.server.Jobs.Jobs() {
		if job.IsActive() && job.Command.Name == "train" {
			names = append(names, invocation.Command{Flags: job.Command.Flags}.Value("name"))
		}
	}
	return names, err
}

// trainRun starts the run that the page Periods describes.
func trainRun(req *request) (next string, err error) {
	var taken []string
	err = req.server.Readers.Read(req.ctx, func(db *store.DB) (err error) {
		taken, err = req.takenNames(db)
		return err
	})
	if err != nil {
		return "", err
	}
	train, name := trainCommand(req.Form, req.Form.Get("corpus"), taken)
	if slices.Contains(taken, name) {
		return "", evidence.Unavailablef("there is a run %s already; give this one another name, or remove that one on the page Runs", name)
	}
	form := maps.Clone(req.Form)
	maps.DeleteFunc(form, func(field string, values []string) bool { return field == formKeyField || values[0] == "" })
	return req.startTask(jobs.Task{Command: train, Title: "Training the run " + name, Result: runAddress("ranking", name), Form: "/periods?" + form.Encode()})
}

func runAddress(page, run string) string { return "/" + page + "?run=" + url.QueryEscape(run) }

// readSenses starts the reading of the senses of a run's changed words and candidates.
func readSenses(req *request) (next string, err error) {
	run := req.Form.Get("run")
	senses := command{Name: "senses", Flags: []string{"--run=" + run}}
	if req.Form.Get("model") == "corpus" {
		senses.Flags = append(senses.Flags, "--model=corpus")
	}
	if req.Form.Has("all") {
		senses.Flags = append(senses.Flags, "--all")
	} else if further := strings.TrimSpace(req.Form.Get("candidates")); further != "" {
		senses.Flags = append(senses.Flags, "--candidates="+further)
	}
	return req.start("Reading the senses of the run "+run, runAddress("senses", run), senses)
}

// dropRunOrCorpus removes the one that the form names.
func dropRunOrCorpus(req *request) (next string, err error) {
	kind := "corpus"
	if req.Form.Has("run") {
		kind = "run"
	}
	name := req.Form.Get(kind)
	drop := command{Name: "drop", Flags: []string{"--" + kind + "=" + name}}
	_, err = req.server.Jobs.Perform(jobs.Task{Command: drop, Title: "Removing the " + kind + " " + name})
	return "/", err
}
