package prose

import (
	"math"
	"strings"
	"testing"

	"lexshift/internal/rule"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
	"lexshift/store"
)

func senseThat(trend, kind, name string, first int, before, after float64) evidence.EntrySense {
	summary := entries.Summary{Kind: kind, Name: name, FirstYear: &first, IsFirstCertain: true}
	return evidence.EntrySense{Summary: summary, Trend: trend, ShareA: before, ShareB: after}
}

func wordWith(senses ...evidence.EntrySense) evidence.Word {
	return evidence.Word{
		Text: "train", Pair: store.Pair{A: "1850", B: "1950"}, Rule: rule.Default(), Change: store.RankedWord{Changed: new(true)},
		Entry: &evidence.Entry{Word: "train", Senses: senses}, EntryQuery: &evidence.EntryQuery{Query: search.Query{Text: "train"}},
	}
}

func TestTheSentenceOnAnEntry(t *testing.T) {
	railway, process := senseThat("gained", "sense", "railway, railroad", 1904, 0, 0.3), senseThat("lost", "sense", "process, programme", 1818, 0.9, 0)
	sampled := senseThat("gained", "phrase", "train station", -44, 0, 0.3)
	sampled.IsFirstCertain = false
	undated := railway
	undated.FirstYear = nil
	still := senseThat("", "sense", "teach", 1822, 0.5, 0.5)
	absent := senseThat("", "sense", "teach", 1822, math.NaN(), 0.5)
	groups := wordWith(process, railway)
	groups.OfGroups = true
	for want, w := range map[string]evidence.Word{
		"gained the sense *railway, railroad*, first in 1904, and lost *process, programme*.":   wordWith(process, still, railway),
		"gained the phrase *train station*, by 44 BC, and lost the sense *process, programme*.": wordWith(process, sampled),
		"gained the sense *railway, railroad*.":                                                 wordWith(undated),
		"lost the sense *process, programme*.":                                                  wordWith(process, still),
		"has one sense, *teach*.":                                                               wordWith(still),
		"has 2 senses. No share differs clearly between 1850 and 1950.":                         wordWith(still, still),
		"has 2 senses.": wordWith(absent, absent),
		"has 2 senses. The sense *b* rose from 30% of its uses to >99%.": wordWith(
			senseThat("fell", "sense", "a", 1, 0.7, 0.001), senseThat("rose", "sense", "b", 1, 0.3, 0.999)),
		"has 2 senses. The sense *railway, railroad* has 0% of its uses in 1850, and 30% in 1950.": groups,
	} {
		if got := ofEntry(w).String(); got != "*train* "+want {
			t.Errorf("got  %s\nwant *train* %s", got, want)
		}
	}
}

func TestASenseThatMovedTakesThePlaceOfCollocates(t *testing.T) {
	for trend, wantsCollocates := range map[string]bool{"lost": false, "": true} {
		w := wordWith(senseThat(trend, "sense", "process", 1818, 0.9, 0))
		w.Collocates = []evidence.Collocate{{Collocate: "such"}}
		got := Summary(w).String()
		if strings.Contains(got, "*such*") != wantsCollocates || !strings.Contains(got, ". It changed in use between") {
			t.Errorf("with the trend %q: %s", trend, got)
		}
	}
}

func TestTheMethodsCiteACorrectionOnlyWhereThereIsOne(t *testing.T) {
	for _, basis := range []string{entries.OfModel, entries.Corrected} {
		sense := evidence.EntrySense{BasisA: basis}
		var m Methods
		m.describeEntries([]*evidence.Entry{{Word: "train", Model: "/home/ana/models/mine", Senses: []evidence.EntrySense{sense}}}, nil)
		isCorrected := basis == entries.Corrected
		if strings.Contains(m.Text, "(Angelopoulos et al. 2023)") != isCorrected || strings.Contains(m.Text, "not for the model's errors") == isCorrected {
			t.Errorf("for shares with the basis %s: %s", basis, m.Text)
		}
		if strings.Contains(m.Text, "/home") {
			t.Errorf("the methods tell where a model lies: %s", m.Text)
		}
	}
}
