package web

import (
	"fmt"
	"math"
	"net/url"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

// entryPart is what the template entry shows of a page's data.
type entryPart struct {
	// Entry is nil if the word has none. EntryForm or EntryNotes then says how to make one.
	Entry      *shownEntry
	EntryNotes []string
	EntryForm  *entryForm
}

// shownEntry is an entry with the links to its files and its own page.
type shownEntry struct {
	Senses             []shownSense
	Picture            picture
	SensesCSV, UsesCSV string
	Page               string // on which it is corrected
	HasDoubtful        bool   // the page is to point to the doubtful uses before a first use
}

// shownSense is a sense with its shares and its first use in words, and with its citations.
type shownSense struct {
	evidence.EntrySense
	Heading, Colour, Counted, FirstUse string
	Concordance                        string     // the link to its uses
	Whole, Before, After               shownShare // in the corpus, and in the two periods of a run
	Earlier, Attests, Examples         []line     // the doubtful uses before the first, that one, and typical ones
}

type shownShare struct{ Share, Interval string }

func showShare(share, low, high float64) shownShare {
	shown := shownShare{Share: prose.Percent(share)}
	if !math.IsNaN(low) {
		shown.Interval = fmt.Sprintf("%.0f–%.0f", 100*low, 100*high)
	}
	return shown
}

// showEntry sets the entry of a run's word. A report says nothing of one that is missing.
func (p *wordPage) showEntry(req *request, found evidence.Word) error {
	if found.EntryQuery == nil || found.Entry == nil && req.Printed {
		return nil
	}
	return p.show(req, *found.EntryQuery, found.Entry)
}

// show sets an entry with its notes, or for nil the way to make one. Where pages write, a form or a link stands for each note on a command.
func (p *entryPart) show(req *request, q evidence.EntryQuery, e *evidence.Entry) error {
	if req.CanWrite {
		p.EntryForm = req.entryFormFor(q, e)
	} else {
		p.EntryNotes = prose.EntryNotes(evidence.Word{EntryQuery: &q, Entry: e})
	}
	if e == nil {
		return nil
	}
	p.Entry = &shownEntry{SensesCSV: req.offer("entry", store.TableOf(e.Senses)), UsesCSV: req.offer("entry_uses", store.TableOf(e.Citations()))}
	if req.CanWrite {
		p.EntryNotes = prose.EntryNotesOnPage(e)
		p.Entry.HasDoubtful = e.HasDoubtful()
	}
	if !req.Printed {
		p.Entry.Page = "/entry" + queryWith(entryAddress(q), nil)
	}
	for i, s := range e.Senses {
		shown := shownSense{
			EntrySense: s, Heading: plots.SenseTitle(s.Summary), Colour: figure.SeriesColour(i, len(e.Senses)), FirstUse: prose.FirstUse(s.Summary),
			Counted: say.Count(s.Uses, "use"), Before: showShare(s.ShareA, s.LowA, s.HighA), After: showShare(s.ShareB, s.LowB, s.HighB),
		}
		shown.Whole, shown.Concordance = showShare(s.Share, s.Low, s.High), senseLink(q, s.Sense)
		for _, row := range s.Citations {
			switch row.Role {
			case evidence.DoubtfulRole:
				shown.Earlier = append(shown.Earlier, citedLine(row))
			case evidence.ExampleRole:
				shown.Examples = append(shown.Examples, citedLine(row))
			default:
				shown.Attests = append(shown.Attests, citedLine(row))
			}
		}
		p.Entry.Senses = append(p.Entry.Senses, shown)
	}
	err := req.picture(&p.Entry.Picture, "senses", "Each sense's share, and its first use")(plots.EntryFigure(e))
	if req.Choice.Run == "" {
		p.Entry.Picture.saveFrom(q)
	}
	p.Entry.Picture.CSV = req.offer("entry_curve", store.TableOf(e.Curve))
	return err
}

// senseLink returns the address of a sense's uses in the whole corpus.
func senseLink(q evidence.EntryQuery, sense string) string {
	address := url.Values{"corpus": {q.Corpus}, "word": {q.Text}, "sense": {sense}}
	if q.Regex {
		address.Set("regex", "1")
	}
	return "/sentences?" + address.Encode()
}

// citedLine returns the line of an entry's use, which says who gave it its sense.
func citedLine(row entries.Row) line {
	quoted := evidence.Quotation{Source: row.Source, Title: row.Title, Passage: row.Passage}
	if row.Year != nil {
		quoted.Year = *row.Year
	}
	shown := placedLine(quoted)
	shown.ID, shown.IsJudged = row.ID, row.IsJudged
	if !row.IsJudged {
		shown.Meta = []string{fmt.Sprintf("the model's, with probability %.2f", row.Probability)}
	}
	return shown
}

// sensesPage is what the template senses shows.
type sensesPage struct {
	Grid  grid
	Pager pager
}

// senseChanges is the page that ranks a pair's words by the shift of their senses.
func senseChanges(req *request) (any, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	req.Title = "Senses in " + req.Choice.Run
	changes, err := evidence.SenseChanges(req.ctx, req.db, req.Choice.Pair)
	if err != nil {
		return nil, err
	}
	table, pager, err := req.paged(store.TableOf(changes))
	return sensesPage{req.senseChangesGrid(table), pager}, err
}

func (req *request) senseChangesGrid(changes store.Table) grid {
	return req.grid("sense_changes", changes, "period_a", "period_b", "p", "gained", "lost", "model", "entry")
}
