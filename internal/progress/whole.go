package progress

import (
	"slices"
	"sync"
)

// Step is a stage that some work is going to have, with the time that it is expected to take, in any unit.
type Step struct {
	Name   string
	Weight float64
}

// Renamer is a Stage that can show another name as it goes on.
type Renamer interface{ Rename(name string) }

// wholeUnits is the total of the stage that a Whole shows.
const wholeUnits = 1_000_000

// Whole is a Reporter that shows the stages between Begin and End as one, so that the share and the time that are left
// are those of all the work. That stage has the name of the one under way. At other times it passes stages on as they are.
type Whole struct {
	Reporter

	mutex sync.Mutex
	stage Stage // nil outside Begin and End
	steps []Step
	shown int64
}

// Begin starts the work, whose steps are given in their order.
func (w *Whole) Begin(steps []Step) {
	w.steps, w.shown = steps, 0
	w.stage = w.Reporter.Start(steps[0].Name, wholeUnits)
}

// End ends the work, if it has begun.
func (w *Whole) End() {
	if w.stage != nil {
		w.stage.End()
		w.stage = nil
	}
}

// Start begins a stage. If it is one of the steps, all those before it count as done. Any other stage adds nothing to the share.
func (w *Whole) Start(name string, total int64) Stage {
	if w.stage == nil {
		return w.Reporter.Start(name, total)
	}
	p := &part{whole: w, total: total}
	if at := slices.IndexFunc(w.steps, func(s Step) bool { return s.Name == name }); at >= 0 {
		all := weightOf(w.steps)
		p.from, p.to = weightOf(w.steps[:at])/all, weightOf(w.steps[:at+1])/all
	}
	if stage, canRename := w.stage.(Renamer); canRename {
		stage.Rename(name)
	}
	p.Advance(0)
	return p
}

func weightOf(steps []Step) (sum float64) {
	for _, step := range steps {
		sum += step.Weight
	}
	return sum
}

// part is a stage within a Whole, of which it makes the share between from and to.
type part struct {
	whole       *Whole
	from, to    float64
	total, done int64
}

// Advance never moves the whole back, nor to its very end.
func (p *part) Advance(units int64) {
	w := p.whole
	w.mutex.Lock()
	defer w.mutex.Unlock()
	p.done = min(p.done+units, p.total)
	share := p.from + (p.to-p.from)*float64(p.done)/float64(max(p.total, 1))
	reached := max(w.shown, min(int64(share*wholeUnits), wholeUnits-1))
	w.stage.Advance(reached - w.shown)
	w.shown = reached
}

func (p *part) End() {}
