package progress

import (
	"fmt"
	"slices"
	"testing"
)

// log is a Reporter that writes down the name and the percentage after every advance of a stage.
type log struct {
	Silent
	name        string
	total, done int64
	lines       []string
}

func (l *log) Start(name string, total int64) Stage {
	l.name, l.total, l.done = name, total, 0
	return l
}

func (l *log) Rename(name string) { l.name = name }

func (l *log) Advance(units int64) {
	l.done += units
	l.lines = append(l.lines, fmt.Sprint(l.name, " ", 100*l.done/l.total))
}

func TestAWholeShowsEachStageAsItsShareOfAllTheWork(t *testing.T) {
	var shown log
	whole := Whole{Reporter: &shown}
	whole.Start("before", 4).Advance(1)
	whole.Begin([]Step{{"train", 4}, {"skipped", 1}, {"test", 2}, {"store", 1}})
	whole.Start("train", 10).Advance(5)
	whole.Start("unforeseen", 10).Advance(10)
	whole.Start("test", 2).Advance(3)
	whole.Start("test", 2).Advance(1)
	whole.Start("store", 1).Advance(1)
	whole.End()
	whole.Start("after", 2).Advance(1)
	want := []string{
		"before 25", "train 0", "train 25", "unforeseen 25", "unforeseen 25", "test 62", "test 87", "test 87", "test 87",
		"store 87", "store 99", "after 50",
	}
	if !slices.Equal(shown.lines, want) {
		t.Errorf("got %q, want %q", shown.lines, want)
	}
}
