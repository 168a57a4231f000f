package store

import (
	"errors"
	"reflect"
	"testing"
)

func TestParamsAreWrittenAsTheyWereRead(t *testing.T) {
	t.Parallel()
	for format := 1; format <= releasedFormats; format++ {
		check(t, upgraded(t, format).Use(t.Context(), Write, func(db *DB) error {
			runs, err := db.Runs(t.Context())
			check(t, err)
			for _, run := range runs {
				var before, after map[string]any
				check(t, db.decode(t.Context(), &before, "SELECT params FROM runs WHERE run = ?", run))
				stored, err := db.Params(t.Context(), run)
				check(t, err)
				check(t, db.saveParams(t.Context(), run, stored, nil))
				check(t, db.decode(t.Context(), &after, "SELECT params FROM runs WHERE run = ?", run))
				if format == 1 { // which had no keys for these
					before["score_version"], before["count_reprints"] = 1.0, true
				}
				if !reflect.DeepEqual(before, after) {
					t.Errorf("format %d, run %s:\nread  %v\nwrote %v", format, run, before, after)
				}
			}
			return nil
		}))
	}
}

func TestFindingsOfARunThatHasChangedAreRefused(t *testing.T) {
	t.Parallel()
	check(t, upgraded(t, releasedFormats).Use(t.Context(), Write, func(db *DB) error {
		read, err := db.Stamp(t.Context(), "words")
		check(t, err)
		check(t, db.SaveFindings(t.Context(), "words", read, Findings{DocumentsOutside: 7}))
		if err := db.SaveFindings(t.Context(), "words", read, Findings{DocumentsOutside: 8}); !errors.As(err, new(RunChangedError)) {
			t.Errorf("got %v", err)
		}
		stored, err := db.Params(t.Context(), "words")
		if *stored.DocumentsOutside != 7 {
			t.Errorf("the run has the count %d", *stored.DocumentsOutside)
		}
		return err
	}))
}
