package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/say"
	"lexshift/store"
)

// visit is one request. Templates see its exported parts.
type visit struct {
	Query                 url.Values
	Page, Title, Database string
	Choice                exhibit.Choice
	// Pairs and Models are those that the chosen run offers, and About describes it.
	Pairs, Models []string
	About         string
	Data          any

	ctx     context.Context
	server  *server
	request *http.Request
	db      *store.DB
	tables  map[string]store.Table // by the name under which each is saved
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

// choose reads the URL. Without a run in it, the newest is meant.
func (v *visit) choose() (err error) {
	q, c := v.Query, &v.Choice
	if text, _ := url.QueryUnescape(v.request.URL.RawQuery); !utf8.ValidString(text) {
		return badRequest{errors.New("the address holds text that is not UTF-8")}
	}
	*c = exhibit.Choice{
		Metric: q.Get("metric"), Runs: q["run"], List: q.Get("list"), Measure: q.Get("measure"), First: q.Get("first"), Second: q.Get("second"),
		Words: listEntry.FindAllString(q.Get("words"), -1),
		View:  exhibit.DefaultView, Top: exhibit.DefaultTop, Seed: 1,
	}
	if c.Metric == "score" {
		c.Metric = ""
	}
	if q.Has("toggled") { // an unticked box sends nothing
		c.Shown, c.Metrics = append([]string{}, q["show"]...), append([]string{}, q["bar"]...)
	}
	if err := cmp.Or(number(q, "top", &c.Top), number(q, "seed", &c.Seed), number(q, "yaw", &c.View.Yaw), number(q, "pitch", &c.View.Pitch), number(q, "zoom", &c.View.Zoom), c.Validate()); err != nil {
		return badRequest{err}
	}
	if c.Run, err = exhibit.FindRun(v.ctx, v.db, q.Get("run")); err != nil {
		return err
	}
	if q.Get("run") == "" {
		c.Runs = []string{c.Run}
	}
	return v.choosePair()
}

func (v *visit) choosePair() error {
	var pairs []store.Pair
	for _, run := range v.Choice.Runs {
		own, err := exhibit.Pairs(v.ctx, v.db, run)
		if pairs = append(pairs, own...); err != nil {
			return err
		}
	}
	about, err := v.db.Strings(v.ctx, "SELECT method || coalesce(' on the corpus ' || corpus, '') FROM runs WHERE run = ?", v.Choice.Run)
	if err != nil {
		return err
	}
	v.About = about[0]
	for _, p := range pairs {
		if !slices.Contains(v.Pairs, exhibit.PairName(p)) {
			v.Pairs = append(v.Pairs, exhibit.PairName(p))
		}
		if !slices.Contains(v.Models, p.Model) {
			v.Models = append(v.Models, p.Model)
		}
	}
	pair, model := v.Query.Get("pair"), v.Query.Get("model")
	at := slices.IndexFunc(pairs, func(p store.Pair) bool {
		return (exhibit.PairName(p) == pair || pair == "" && p.Headline) && (p.Model == model || model == "")
	})
	if at < 0 {
		return exhibit.Nothing(fmt.Sprintf("the run %s has no such model or pair of periods; it compared %s", v.Choice.Run, say.Some(v.Pairs)))
	}
	v.Choice.Pair = pairs[at]
	return nil
}

func (v *visit) chooseWord() (err error) {
	if err := v.choose(); err != nil {
		return err
	}
	typed := v.Query.Get("word")
	if strings.TrimSpace(typed) == "" {
		return exhibit.Nothing("type a word to look up, or choose one from the ranking")
	}
	v.Choice.Word, err = v.db.FindWord(v.ctx, v.Choice.Run, typed)
	return err
}

// changed returns the values with some names set, each followed by its value. An empty value removes the name.
func changed(values url.Values, changes []any) string {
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

// With links to this page with some parameters changed.
func (v *visit) With(changes ...any) string { return v.request.URL.Path + changed(v.Query, changes) }

// To links to another page of the same run, model and pair.
func (v *visit) To(page string, changes ...any) string {
	return "/" + page + changed(exhibit.Address(v.Choice.Pair), changes)
}

// Kept returns the parameters that a form must carry along, given those that it sets or resets.
func (v *visit) Kept(own ...string) url.Values {
	kept := maps.Clone(v.Query)
	for _, name := range append(own, "page") {
		kept.Del(name)
	}
	if !kept.Has("run") && v.Choice.Run != "" {
		kept.Set("run", v.Choice.Run)
	}
	return kept
}

// picture is a figure on a page, or the reason why there is none.
type picture struct {
	Name, Title, Absent string
	SVG                 template.HTML
	Wide                bool
	Files               map[string]string // a link for each format
}

// picture returns a function that takes what a drawing returned. Having nothing to draw is no error of the page's.
func (v *visit) picture(into *picture, name, title string) func(*figure.Figure, error) error {
	return func(f *figure.Figure, err error) error {
		*into = picture{Name: name, Title: title, Files: map[string]string{}}
		if nothing, ok := errors.AsType[exhibit.Nothing](err); ok {
			into.Absent = nothing.Error()
			return nil
		} else if err != nil {
			return err
		}
		into.SVG, into.Wide = f.Inline(title), f.Wide()
		for format := range figure.Formats {
			into.Files[format] = "/figure/" + name + "." + format + changed(v.Kept(), nil)
		}
		return nil
	}
}

func figureFile(v *visit) (any, error) {
	name, format, _ := strings.Cut(v.request.PathValue("file"), ".")
	kind, err := exhibit.FindKind(name)
	if err != nil || figure.Formats[format] == "" {
		return nil, exhibit.Nothing(cmp.Or(err, errors.New("a figure saves as svg, png or pdf")).Error())
	}
	choose := v.choose
	if kind.OfWord {
		choose = v.chooseWord
	}
	if err := choose(); err != nil {
		return nil, err
	}
	drawn, err := kind.Draw(v.Choice, v.ctx, v.db)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if err := drawn.Write(&content, format); err != nil {
		return nil, exhibit.Nothing(err.Error())
	}
	return download{v.fileName(name + "." + format), figure.Formats[format], content.Bytes()}, nil
}
