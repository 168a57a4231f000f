package web

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/uploads"
	"lexshift/internal/progress"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// receive reads the rest of a form with files into Form and a batch. For each file, place returns its name in the study's folder.
// The name is also put in Form, under the file's field.
func (req *request) receive(batch *uploads.Batch, place func(sent string) (string, error)) error {
	const roomForNames = uploads.MostFiles * 1000
	if req.parts == nil {
		return badRequest{errors.New("this form must be sent with its files")}
	}
	if req.http.ContentLength > req.server.UploadLimit+roomForNames {
		return uploads.TooLarge(req.server.UploadLimit)
	}
	err := req.readParts(batch, place)
	if err != nil { // a browser shows no answer unless it could send all
		_, _ = io.CopyN(io.Discard, req.http.Body, req.server.UploadLimit+roomForNames)
	}
	return err
}

func (req *request) readParts(batch *uploads.Batch, place func(sent string) (string, error)) error {
	for room := int64(largestForm); room > 0; {
		part, err := req.parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return badRequest{fmt.Errorf("the files did not arrive whole, and none was taken: %w", err)}
		}
		// Part.FileName would leave out the folders.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if disposition["filename"] == "" {
			value, err := io.ReadAll(io.LimitReader(part, room))
			if err != nil {
				return err
			}
			room -= int64(len(value) + len(part.FormName()) + 1)
			req.Form.Add(part.FormName(), string(value))
			continue
		}
		name, err := place(disposition["filename"])
		if err != nil {
			return err
		}
		if err := batch.Add(name, part); err != nil {
			return err
		}
		req.Form.Set(part.FormName(), name)
	}
	return badRequest{errors.New("the form's fields hold too much text")}
}

// checkNoIngest refuses to change files that a job may be reading.
func (req *request) checkNoIngest() error {
	isIngest := func(job jobs.Job) bool { return job.IsActive() && job.Command.Name == "ingest" }
	if slices.ContainsFunc(req.server.Jobs.Jobs(), isIngest) {
		return uploads.Refusal("texts are being stored just now; wait for that, or stop it on the page Activity")
	}
	return nil
}

// bringTexts keeps the files of a form, all or none.
func bringTexts(req *request) (next string, err error) {
	batch := req.uploads().Begin(req.server.UploadLimit)
	defer batch.Discard()
	if err := req.receive(batch, uploads.TextName); err != nil {
		return "", err
	}
	if batch.Len() == 0 {
		return "", uploads.Refusal("no file came with the form; choose files or a folder first")
	}
	if err := req.checkNoIngest(); err != nil {
		return "", err
	}
	onClash := uploads.Refuse
	if req.Form.Get("corrected") != "" {
		onClash = uploads.Replace
	}
	if _, err := batch.Commit(onClash); err != nil {
		return "", err
	}
	contents, err := req.uploads().List()
	if err != nil {
		return "", err
	}
	return req.textsAddress(), req.uploads().SetOrder(contents.Sources)
}

// moveSourceUp puts a source before the one that it follows.
func moveSourceUp(req *request) (next string, err error) {
	contents, err := req.uploads().List()
	if err != nil {
		return "", err
	}
	sources := contents.Sources
	if at := slices.IndexFunc(sources, func(s uploads.Source) bool { return s.Name == req.Form.Get("source") }); at > 0 {
		sources[at-1], sources[at] = sources[at], sources[at-1]
	}
	return req.textsAddress(), req.uploads().SetOrder(sources)
}

// textsAddress returns the address of the page Texts, with its settings if the form came from there.
func (req *request) textsAddress() string {
	if from := req.cameFrom(); strings.HasPrefix(from, "/texts?") {
		return from
	}
	return "/texts"
}

// readTexts takes the settings of the page Texts with any tables that come along, and either shows their preview or stores the texts.
func readTexts(req *request) (next string, err error) {
	batch := req.uploads().Begin(req.server.UploadLimit)
	defer batch.Discard()
	if err := req.receive(batch, uploads.TableName); err != nil {
		return "", err
	}
	// An earlier table of the same name stays, since the commands in a report may read it.
	kept, err := batch.Commit(uploads.KeepBoth)
	if err != nil {
		return "", err
	}
	settings := url.Values{"set": {"1"}} // which tells settings that are all empty from none
	for _, f := range fieldsOf(readingFields(req.Form, nil)) {
		if brought := kept[req.Form.Get(f.Name+"-file")]; brought != "" {
			f.Value = brought
		}
		if f.Value != "" {
			settings.Set(f.Name, f.Value)
		}
	}
	if err := req.uploads().SetSettings(settings); err != nil {
		return "", err
	}
	form := "/texts?" + settings.Encode()
	if req.Form.Get("do") != "store" {
		return form + "#preview", nil
	}
	contents, err := req.uploads().List()
	if err != nil {
		return "", err
	}
	if contents.Sources == nil {
		return "", uploads.Refusal("the study has no files to store; bring some first")
	}
	ingest, err := req.ingestCommand(contents, settings)
	if err != nil {
		return "", err
	}
	result := "/periods" + queryWith(url.Values{}, []any{"corpus", strings.TrimSpace(settings.Get("corpus"))})
	return req.startTask(jobs.Task{Command: ingest, Title: "Storing the texts", Result: result, Form: form})
}

// removeSource takes a source's documents out of each corpus that has them, and then deletes the study's copies of its files.
func removeSource(req *request) (next string, err error) {
	if err := req.checkNoIngest(); err != nil {
		return "", err
	}
	contents, err := req.uploads().List()
	if err != nil {
		return "", err
	}
	at := slices.IndexFunc(contents.Sources, func(s uploads.Source) bool { return s.Name == req.Form.Get("source") })
	if at < 0 { // it has gone already
		return req.textsAddress(), nil
	}
	source := contents.Sources[at]
	argument := req.uploads().Argument(source.Path())
	stored, err := req.storedPaths(argument)
	if err != nil {
		return "", err
	}
	for corpus, storedAs := range stored {
		drop := command{Name: "drop", Flags: []string{"--corpus=" + corpus, "--document=" + storedAs}}
		if _, err := req.server.Jobs.Perform(jobs.Task{Command: drop, Title: "Removing " + source.Name}); err != nil {
			return "", err
		}
	}
	return req.textsAddress(), req.uploads().Remove(source)
}

// storedPaths returns, for each corpus that has documents from a source, the path under which it has them. The study may have been moved since.
func (req *request) storedPaths(argument string) (byCorpus map[string]string, err error) {
	byCorpus = map[string]string{}
	err = req.server.Readers.Read(req.ctx, func(db *store.DB) error {
		corpora, err := search.Corpora(req.ctx, db)
		if err != nil {
			return err
		}
		for _, corpus := range corpora {
			_, paths, err := db.Documents(req.ctx, store.Selection{Corpus: corpus}, progress.Silent{})
			if err != nil && !errors.As(err, new(store.NoDocumentsError)) {
				return err
			}
			for _, stored := range paths {
				if strings.HasSuffix(filepath.ToSlash(stored), "/"+argument) {
					byCorpus[corpus] = stored
				}
			}
		}
		return nil
	})
	return byCorpus, err
}

// dateTexts makes a table of the dates that were typed for undated documents, and has it joined to the corpus as any table of metadata is.
func dateTexts(req *request) (next string, err error) {
	rows := [][]string{{"file", "date"}}
	documents, dates := req.Form["document"], req.Form["date"]
	for i := range min(len(documents), len(dates)) {
		if date := strings.TrimSpace(dates[i]); date != "" {
			rows = append(rows, []string{documents[i], date})
		}
	}
	if len(rows) == 1 {
		return "", uploads.Refusal("no date was typed; give one for at least one document")
	}
	var table bytes.Buffer
	if err := csv.NewWriter(&table).WriteAll(rows); err != nil {
		return "", err
	}
	name := req.uploads().UnusedName(path.Join(uploads.Tables, "typed-dates"), ".csv")
	batch := req.uploads().Begin(2 * largestForm)
	defer batch.Discard()
	if err := batch.Add(name, &table); err != nil {
		return "", err
	}
	if _, err := batch.Commit(uploads.Refuse); err != nil {
		return "", err
	}
	flags := []string{"--corpus=" + req.Form.Get("corpus"), "--metadata=" + req.uploads().Argument(name)}
	return req.start("Dating documents", req.cameFrom(), command{Name: "ingest", Flags: flags})
}
