package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

// request is one request for a page, with what has been read for it so far. Templates see its exported parts.
type request struct {
	Query                 url.Values
	Page, Title, Database string
	Choice                plots.Choice
	// Pairs and Models are those that the chosen run offers, and Run describes it.
	Pairs, Models []string
	Run           evidence.Run
	OfGroups      bool              // neither side of the chosen pair is the earlier
	Notice        string            // why the reader was sent back to choose again
	Notes         progress.Warnings // what a question left out
	Cautions      []string          // the reasons to doubt the chosen run
	Period        string            // the time that the page is about, where that is not the chosen pair
	Printed       bool              // the page is part of a report, which has no server to link to
	CanWrite      bool              // the page may have forms that write
	Form          url.Values        // what was sent to an action
	Data          any

	ctx    context.Context
	server *server
	http   *http.Request
	parts  *multipart.Reader // the rest of a form with files
	db     *store.DB
	names  *evidence.PathNames // of a report's files
	place  int                 // of the word in a report, from 1
	// opening is the start of the page, if that was sent to openings before the rest was built.
	opening  []byte
	openings chan<- []byte
	tables   map[string]store.Table // by the name under which each is saved
	// comparedIn has the start of the file's name for each table or figure that is of several rankings.
	comparedIn map[string][]string
}

// number reads a parameter, which may be absent or empty.
func number[N int | float64](query url.Values, name string, into *N) error {
	text := strings.TrimSpace(query.Get(name))
	if text == "" {
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) < 1<<30) || float64(N(value)) != value {
		return badRequest{fmt.Errorf("%s cannot be %q; give a number such as 1", name, text)}
	}
	*into = N(value)
	return nil
}

// listEntry is what stands between commas, other than those within a number.
var listEntry = regexp.MustCompile(`(?:\d,\d|[^,\s])(?:\s*(?:\d,\d|[^,\s]))*`)

// typedWords returns the queries in the field words, which a comma with a space after it parts. One between quotation marks
// stays whole. Where each form is drawn by itself, any comma parts them.
func (req *request) typedWords() (queries []string) {
	typed := req.Query.Get("words")
	if req.pageName() == "space" && req.Query.Get("regex") == "" {
		return listEntry.FindAllString(typed, -1)
	}
	var pending string
	for part := range strings.SplitAfterSeq(typed+", ", ", ") {
		pending += part
		if isQuoted := strings.Count(pending, `"`)%2 == 1; isQuoted && part != "" {
			continue
		}
		if query := strings.Trim(pending, `", `); query != "" {
			queries = append(queries, query)
		}
		pending = ""
	}
	return queries
}

// Quoted returns the chosen word as the field words must have it.
func (req *request) Quoted() string {
	if strings.Contains(req.Choice.Word, ", ") {
		return `"` + req.Choice.Word + `"`
	}
	return req.Choice.Word
}

// pageName returns the name of the page or the figure that is asked for.
func (req *request) pageName() string {
	return strings.TrimSuffix(path.Base(req.http.URL.Path), path.Ext(req.http.URL.Path))
}

// checkAddress refuses a URL whose parameters are not UTF-8.
func (req *request) checkAddress() error {
	if text, _ := url.QueryUnescape(req.http.URL.RawQuery); !utf8.ValidString(text) {
		return badRequest{errors.New("the address holds text that is not UTF-8")}
	}
	return nil
}

// choose reads the URL. Without a run in it, the newest is meant.
func (req *request) choose() (err error) {
	q, c := req.Query, &req.Choice
	if err := req.checkAddress(); err != nil {
		return err
	}
	*c = plots.Choice{
		Metric: q.Get("metric"), Runs: q["run"], List: q.Get("list"), Measure: q.Get("measure"), First: q.Get("first"), Second: q.Get("second"),
		Words: req.typedWords(), IsRegex: q.Get("regex") != "", Sense: strings.TrimSpace(q.Get("sense")),
		View: plots.DefaultView, Top: plots.DefaultTop, Seed: 1,
		To: q.Get("to"), Against: q.Get("against"), Every: strings.TrimSpace(q.Get("every")), By: q.Get("by"), Unit: q.Get("unit"),
		Groups: req.typedGroups(), Within: listEntry.FindAllString(q.Get("within"), -1), Report: &req.Notes,
	}
	if c.Causes, err = evidence.ParseCauses(q["cause"]...); err != nil {
		return badRequest{err}
	}
	if c.Metric == "score" {
		c.Metric = ""
	}
	if q.Has("toggled") { // an unticked box sends nothing
		c.Shown, c.Metrics = append([]string{}, q["show"]...), append([]string{}, q["bar"]...)
	}
	if err := cmp.Or(number(q, "top", &c.Top), number(q, "seed", &c.Seed), number(q, "yaw", &c.View.Yaw), number(q, "pitch", &c.View.Pitch), number(q, "zoom", &c.View.Zoom),
		number(q, "panx", &c.View.PanX), number(q, "pany", &c.View.PanY)); err != nil {
		return err
	}
	if c.Run, err = req.db.FindRun(req.ctx, q.Get("run")); err != nil {
		return err
	}
	if q.Get("run") == "" {
		c.Runs = []string{c.Run}
	}
	if req.Cautions, err = req.cautionsOf(c.Run); err != nil {
		return err
	}
	if err := req.choosePair(plots.SubjectOf(req.pageName())); err != nil {
		return err
	}
	return req.chooseQuestion()
}

func (req *request) cautionsOf(run string) ([]string, error) {
	return req.server.cautions.get(req.ctx, req.server.File.Stamp(), run, func() ([]string, error) { return prose.Cautions(req.ctx, req.db, run) })
}

// choosePair takes the pair and model that the URL names, or else those that lead for a subject, and lists the others for the menus.
func (req *request) choosePair(about evidence.Subject) (err error) {
	var pairs []store.Pair
	for _, run := range req.Choice.Runs {
		own, err := evidence.OfferedPairs(req.ctx, req.db, run)
		if pairs = append(pairs, own...); err != nil {
			return err
		}
	}
	if req.Run, err = evidence.DescribeRun(req.ctx, req.db, req.Choice.Run); err != nil {
		return err
	}
	for _, p := range pairs {
		if !slices.Contains(req.Pairs, plots.PairName(p)) {
			req.Pairs = append(req.Pairs, plots.PairName(p))
		}
		if !slices.Contains(req.Models, p.Model) {
			req.Models = append(req.Models, p.Model)
		}
	}
	pair, model := req.Query.Get("pair"), req.Query.Get("model")
	named := slices.DeleteFunc(pairs, func(p store.Pair) bool {
		return pair != "" && plots.PairName(p) != pair || model != "" && p.Model != model
	})
	if len(named) == 0 {
		return evidence.Unavailablef("the run %s has no such model or pair of periods; it compared %s", req.Choice.Run, say.Some(req.Pairs))
	}
	if len(named) > 1 {
		preferred, err := evidence.ByPreference(req.ctx, req.db, named[0].Run, about)
		if err != nil {
			return err
		}
		named = evidence.Among(preferred, named)
	}
	req.Choice.Pair, req.Choice.EachItsPair = named[0], pair == ""
	req.OfGroups, err = evidence.OfGroups(req.ctx, req.db, named[0])
	return err
}

// chooseWord is choose for a page of one word or query.
func (req *request) chooseWord() (err error) {
	if err := req.choose(); err != nil {
		return err
	}
	typed := req.Query.Get("word")
	if strings.TrimSpace(typed) == "" {
		return evidence.Unavailable("type a word to look up, or choose one from the ranking")
	}
	if req.Choice.Asked, err = evidence.Ask(req.ctx, req.db, req.Choice.Run, []string{typed}, req.Choice.IsRegex); err != nil {
		return err
	}
	if err := req.Choice.Asked.Report(&req.Notes); err != nil {
		return err
	}
	req.Choice.Word = req.Choice.Asked.Words[0]
	if len(req.Pairs) == 1 && len(req.Models) == 1 {
		return nil
	}
	return req.choosePair(evidence.OfWord(req.Choice.Word))
}

// queryWith returns a query string of the values with some names set, each followed by its value. An empty value removes the name.
func queryWith(values url.Values, changes []any) string {
	values = maps.Clone(values)
	for i := 0; i+1 < len(changes); i += 2 {
		if name, value := fmt.Sprint(changes[i]), fmt.Sprint(changes[i+1]); value == "" {
			values.Del(name)
		} else {
			values.Set(name, value)
		}
	}
	return "?" + values.Encode()
}

// ID returns the id of a part of a word's evidence. A report has several words, and so puts each one's number before it.
func (req *request) ID(part string) string {
	if req.Printed {
		return fmt.Sprint("word", req.place, "-", part)
	}
	return part
}

// With links to this page with some parameters changed.
func (req *request) With(changes ...any) string {
	return req.http.URL.Path + queryWith(req.Query, changes)
}

// To links to another page of the same run, model, pair and metric. In a report it returns "".
func (req *request) To(page string, changes ...any) string {
	if req.Printed {
		return ""
	}
	if req.Choice.IsRegex && req.namesOwnQuery(changes) {
		changes = append(changes, "regex", "1")
	}
	return "/" + page + queryWith(plots.Address(req.Choice.Pair), append([]any{"metric", req.Choice.Metric}, changes...))
}

// ToWord links to the page of a word that has no row here. That opens on the word's own pair and model, and not on this page's.
func (req *request) ToWord(word string) string {
	return req.To("word", "word", word, "pair", "", "model", "")
}

// withMetric returns a figure's link with the chosen metric, which the reader then still has on coming back to the ranking.
func (req *request) withMetric(link string) string {
	page, query, _ := strings.Cut(link, "?")
	values, err := url.ParseQuery(query)
	if err != nil || req.Choice.Metric == "" {
		return link
	}
	return page + queryWith(values, []any{"metric", req.Choice.Metric})
}

// Model returns the chosen model, or "" on a page that is the same under all of the run's models.
func (req *request) Model() string {
	if !req.Printed && slices.Contains([]string{"senses", "appearances", "relate", "contrast", "evaluation", "compare"}, req.pageName()) {
		return ""
	}
	return req.Choice.Model
}

// namesOwnQuery reports whether any of some values is a query that this page was asked for.
func (req *request) namesOwnQuery(values []any) bool {
	return slices.ContainsFunc(values, func(value any) bool {
		text, isText := value.(string)
		return isText && text != "" && (text == req.Choice.Word || slices.Contains(req.Choice.Words, text))
	})
}

// Kept returns the parameters that a form must carry along, given those that it sets or resets.
func (req *request) Kept(own ...string) url.Values {
	kept := maps.Clone(req.Query)
	for _, name := range append(own, "page") {
		kept.Del(name)
	}
	if !kept.Has("run") && req.Choice.Run != "" {
		kept.Set("run", req.Choice.Run)
	}
	return kept
}
