package web

import (
	"context"
	"errors"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/internal/version"
	"lexshift/store"
	"lexshift/training"
)

// Report says what goes into a report.
type Report struct {
	store.Pair
	Title  string
	Words  []string       // as the run spells them; nil takes the first few changed words
	Asked  evidence.Asked // has the items among them
	Top    int            // rows of the ranking
	Fields []string       // to show what each period is made of; nil takes those with few values
	// Narrow keeps every word's evidence to the pair. Otherwise it is of the pair that says most about the word.
	Narrow bool
	// OneModel keeps it to the model likewise.
	OneModel bool
}

// reportPage is what the template of a report shows.
type reportPage struct {
	Style               template.CSS
	Version, Rule       string
	Verdicts            string
	Cautions            []string
	Corpus, Periods     grid
	Compositions        []titledGrid
	Pairs, Ranking, Fit grid
	SenseChanges        grid
	Timeline            picture
	Agreement, Judged   grid
	Words               []*request
	Methods             prose.Methods
	Settings            grid
	Recipe              training.Recipe

	entries []*evidence.Entry // of its words
}

// Write writes the report as one HTML file, which needs no other.
func (r Report) Write(ctx context.Context, db *store.DB, w io.Writer) (err error) {
	req, err := printedRequest(ctx, db, r.Pair)
	if err != nil {
		return err
	}
	if req.names, err = evidence.PathNamesOf(ctx, db, r.Run); err != nil {
		return err
	}
	style, err := files.ReadFile("static/style.css")
	if err != nil {
		return err
	}
	p := &reportPage{Style: template.CSS(style), Version: version.String()}
	req.Title, req.Data = r.Title, p
	for _, show := range []func(*request, *Report) error{p.showCorpus, p.showRanking, p.showSenseChanges, p.showJudgments, p.showWords, p.showMethods} {
		if err := show(req, &r); err != nil {
			return err
		}
	}
	return parseTemplates().ExecuteTemplate(w, "report.html", req)
}

func printedRequest(ctx context.Context, db *store.DB, pair store.Pair) (req *request, err error) {
	req = &request{ctx: ctx, db: db, Printed: true, Page: "report", Query: url.Values{}, Choice: plots.Choice{Pair: pair, Seed: 1, Report: progress.Silent{}}}
	if req.Run, err = evidence.DescribeRun(ctx, db, pair.Run); err != nil {
		return nil, err
	}
	req.OfGroups, err = evidence.OfGroups(ctx, db, pair)
	return req, err
}

func (p *reportPage) showCorpus(req *request, r *Report) (err error) {
	const mostValues, mostFields = 8, 4
	if p.Cautions, err = prose.Cautions(req.ctx, req.db, r.Run); err != nil {
		return err
	}
	p.Cautions = req.names.Texts(p.Cautions)
	periods, err := evidence.PeriodYears(req.ctx, req.db, r.Run)
	p.Periods = req.grid("periods", periods)
	if err != nil || req.Run.Corpus == "" {
		return err
	}
	corpora, err := evidence.Corpora(req.ctx, req.db)
	if err != nil {
		return err
	}
	corpora = slices.DeleteFunc(corpora, func(c evidence.Corpus) bool { return c.Name != req.Run.Corpus })
	p.Corpus = req.grid("corpus", store.TableOf(corpora))
	fields := r.Fields
	if fields == nil {
		if fields, err = evidence.TellingFields(req.ctx, req.db, r.Run, mostFields); err != nil {
			return err
		}
	}
	for _, field := range fields {
		shares, err := evidence.Composition(req.ctx, req.db, r.Run, field, mostValues)
		if err != nil {
			return err
		}
		if strings.EqualFold(field, "source") {
			for i, share := range shares {
				shares[i].Value = req.names.Source(share.Value)
			}
		}
		table := req.names.Table(evidence.CompositionTable(shares, "period"))
		p.Compositions = append(p.Compositions, titledGrid{field, req.grid("by "+field, table)})
	}
	return nil
}

// showRanking also chooses the words, if none were named.
func (p *reportPage) showRanking(req *request, r *Report) error {
	const few = 5
	rule, err := req.db.Rule(req.ctx, r.Run)
	if err != nil {
		return err
	}
	of := store.RankingOf{Pair: r.Pair, Rule: rule}
	whole, err := evidence.RankingWithCauses(req.ctx, req.db, of)
	if err != nil {
		return err
	}
	changed, anyJudged := evidence.Verdicts(whole)
	if anyJudged {
		p.Verdicts = say.Number(len(changed)) + " of " + say.Count(len(whole), "word")
		if p.Rule, err = prose.ChangedMeans(req.ctx, req.db, of); err != nil {
			return err
		}
	}
	pairs, err := evidence.PairResults(req.ctx, req.db, r.Run, r.Model)
	if err != nil {
		return err
	} else if len(pairs.Rows) > 1 {
		p.Pairs = req.grid("pairs", pairs)
	}
	if r.Words == nil {
		if !r.Narrow && len(pairs.Rows) > 1 {
			if changed, err = evidence.ChangedWords(req.ctx, req.db, r.Run, r.Model); err != nil {
				return err
			}
		}
		r.Words = changed[:min(few, len(changed))]
	}
	top := of.Table(whole[:min(r.Top, len(whole))])
	p.Ranking = req.grid("ranking", req.names.Table(top), "period_a", "period_b", "model", "distance", "p").remarksBelow("because", "note")
	timeline, err := req.Choice.Timeline(req.ctx, req.db)
	if _, undated := errors.AsType[evidence.Unavailable](err); undated {
		return nil
	} else if err != nil {
		return err
	}
	return req.picture(&p.Timeline, "timeline", "When the changed words began to change")(timeline.Figure())
}

func (p *reportPage) showSenseChanges(req *request, r *Report) error {
	changes, err := evidence.SenseChanges(req.ctx, req.db, r.Pair)
	p.SenseChanges = req.senseChangesGrid(store.TableOf(changes[:min(r.Top, len(changes))]))
	return err
}

func (p *reportPage) showJudgments(req *request, r *Report) error {
	agreement, err := evidence.JudgedAgreement(req.ctx, req.db, r.Run, nil)
	if err != nil || len(agreement) == 0 {
		return err
	}
	agreement = slices.DeleteFunc(agreement, func(a evidence.AnnotatorAgreement) bool { return a.Word != "" })
	changes, err := evidence.JudgedChanges(req.ctx, req.db, r.Run, nil)
	p.Agreement = req.grid("agreement", store.TableOf(agreement))
	p.Judged = req.grid("judged", store.TableOf(changes))
	return err
}

func (p *reportPage) showWords(req *request, r *Report) error {
	for i, word := range r.Words {
		pair := r.Pair
		if !r.Narrow {
			preferred, err := evidence.ByPreference(req.ctx, req.db, r.Run, evidence.OfWord(word))
			if err != nil {
				return err
			}
			pair = preferred[slices.IndexFunc(preferred, func(p store.Pair) bool { return !r.OneModel || p.Model == r.Model })]
		}
		own, err := printedRequest(req.ctx, req.db, pair)
		if err != nil {
			return err
		}
		own.Choice.Word, own.place = word, i+1
		own.Choice.Asked = r.Asked
		found, err := evidence.ReadWord(req.ctx, req.db, own.Choice.WordQuery())
		if err != nil {
			return err
		}
		req.names.NameIn(&found)
		if own.Data, err = own.story(found); err != nil {
			return err
		}
		p.Words = append(p.Words, own)
		if found.Entry != nil {
			p.entries = append(p.entries, found.Entry)
		}
	}
	return nil
}

func (p *reportPage) showMethods(req *request, r *Report) (err error) {
	if p.Methods, err = prose.MethodsOf(req.ctx, req.db, r.Run, p.entries); err != nil {
		return err
	}
	p.Methods.Text = req.names.Text(p.Methods.Text)
	if p.Recipe, err = training.RecipeOf(req.ctx, req.db, r.Run, req.names); err != nil {
		return err
	}
	if err := p.Recipe.AddSenses(req.ctx, req.db, r.Run, p.entries); err != nil {
		return err
	}
	fit, err := evidence.Alignments(req.ctx, req.db, r.Run)
	if err != nil {
		return err
	}
	settings, err := evidence.Settings(req.ctx, req.db, r.Run, req.names)
	p.Fit = req.grid("fit", fit)
	p.Settings = req.grid("settings", store.TableOf(settings))
	return err
}
