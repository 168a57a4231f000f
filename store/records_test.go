package store

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

type named struct {
	Word string `db:"word"`
}

type scored struct {
	named
	Rank    int      `db:"rank,null"`
	Count   int64    `db:"count"`
	Score   float64  `db:"score"`
	Changed *bool    `db:"changed"`
	Note    string   `db:"note,null"`
	Near    []string `db:"near"`
	Extra   string
}

func TestRecordsKeepEveryValueAndNullOfAQuery(t *testing.T) {
	t.Parallel()
	const query = `FROM (VALUES ('mouse', 1, 7::HUGEINT, 2.5::DOUBLE, false, 'rare', ['rat']), ('', NULL, 0, NULL, NULL, NULL, NULL))
		t(word, rank, count, score, changed, note, near)`
	check(t, empty(t).Use(t.Context(), Read, func(db *DB) error {
		records, err := Select[scored](t.Context(), db, query)
		check(t, err)
		first := scored{named: named{"mouse"}, Rank: 1, Count: 7, Score: 2.5, Changed: new(false), Note: "rare", Near: []string{"rat"}}
		if !reflect.DeepEqual(records[0], first) || !math.IsNaN(records[1].Score) || records[1].Changed != nil {
			t.Errorf("got %+v", records)
		}
		want := Table{
			Columns: strings.Fields("word rank count score changed note near"),
			Types:   []string{"VARCHAR", "BIGINT", "BIGINT", "DOUBLE", "BOOLEAN", "VARCHAR", ""},
			Rows:    [][]any{{"mouse", int64(1), int64(7), 2.5, false, "rare", []any{"rat"}}, {"", nil, int64(0), nil, nil, nil, nil}},
		}
		if got := TableOf(records); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
		return nil
	}))
}

func TestAColumnThatFitsNoFieldIsAnError(t *testing.T) {
	t.Parallel()
	check(t, empty(t).Use(t.Context(), Read, func(db *DB) error {
		for query, want := range map[string]string{
			"SELECT 1 AS ranks":          "no field for the column ranks",
			"SELECT 'one' AS rank":       "does not fit",
			"SELECT 1.5::DOUBLE AS rank": "does not fit",
			"SELECT 65 AS word":          "does not fit",
		} {
			if _, err := Select[scored](t.Context(), db, query); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v", query, err)
			}
		}
		return nil
	}))
}
