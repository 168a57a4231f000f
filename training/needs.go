package training

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/findings"
	"lexshift/training/internal/sgns"
	"lexshift/training/internal/static"
	"lexshift/training/internal/work"
)

// Needs is what a run is expected to take, as judged before it is trained.
type Needs struct {
	// Time is 0 where it cannot be told, as for a pretrained model.
	Time time.Duration
	// Memory is a cautious estimate, which suffices as --memory, and Disk the room beside the database, in bytes.
	Memory, Disk int64
	Stored       string // the run's name, if it is in the database already, and so needs nothing
	Refusal      error  // why the run would not start, if it does not fit its limit of memory
}

// String says it in a sentence.
func (n Needs) String() string {
	if n.Stored != "" {
		return fmt.Sprintf("The run %s has these texts and settings already.", n.Stored)
	}
	room := fmt.Sprintf("%s of memory and %s of disk", size(n.Memory), size(n.Disk))
	switch {
	case n.Time == 0:
		return fmt.Sprintf("The run needs about %s, beside what its pretrained model takes, on which the time depends too. "+
			"A model that is not here yet is downloaded first.", room)
	case n.Time < 90*time.Second:
		return fmt.Sprintf("The run needs about %s, %s.", say.Count(int(math.Ceil(n.Time.Seconds())), "second"), room)
	case n.Time < 2*time.Hour:
		return fmt.Sprintf("The run needs about %s, %s.", say.Count(int(math.Round(n.Time.Minutes())), "minute"), room)
	}
	return fmt.Sprintf("The run needs about %s, %s.", say.Count(int(math.Round(n.Time.Hours())), "hour"), room)
}

// size writes a number of bytes rounded up to two digits, so that it suffices when it is given back as --memory.
func size(bytes int64) string {
	step := int64(1)
	for bytes > 100*step {
		step *= 10
	}
	return humanize.Bytes(uint64((bytes + step - 1) / step * step))
}

// Foresee returns what a run would need. It reads the run's text, and trains and stores nothing.
func (b *Batch) Foresee(ctx context.Context, settings Settings) (Needs, error) {
	j, err := b.openAnySize(ctx, settings, nil)
	if err != nil {
		return Needs{}, err
	}
	defer j.run.Close()
	if j.stored != "" {
		return Needs{Stored: j.stored}, nil
	}
	needs, err := j.needs(ctx)
	needs.Refusal = j.checkTrainingMemory()
	return needs, err
}

// announce says what a run needs, if that is much, and how it could use cores that it will leave idle.
func (j *job) announce(ctx context.Context) error {
	const longCost = 4e8 // a minute or two on one core
	if cost, _ := j.costLeft(); cost < longCost && j.fits() {
		return nil
	}
	needs, err := j.needs(ctx)
	if err != nil {
		return err
	}
	j.report.Note("%s", needs)
	j.describeIdleCores()
	return nil
}

// describeIdleCores says how skip-gram could use the cores that it will leave idle, if those are more than one.
func (j *job) describeIdleCores() {
	options := j.workOptions()
	atOnce := options.AtOnce(j.costs())
	idle := j.Threads - atOnce*j.shards()
	switch {
	case idle <= 1 || j.method().family&skipGram == 0 || j.Hogwild:
	case atOnce == options.MostAtOnce && atOnce < len(j.plan.tasks):
		j.report.Note("Training leaves %d of the %d cores idle to save memory; a high --memory allows it more.", idle, j.Threads)
	case j.shards() < sgns.MaxShards:
		j.report.Note("Training leaves %d of the %d cores idle; --shards %d uses more of them.", idle, j.Threads, min(j.Threads, sgns.MaxShards))
	}
}

func (j *job) needs(ctx context.Context) (Needs, error) {
	const perToken, perDocument, perScoredWord = 8, 100, 300
	needs := Needs{Memory: j.leastMemory()}
	// The vectors lie in the work folder, in the database's log and in the database.
	needs.Disk = perToken*j.run.Tokens() + perDocument*int64(len(j.run.Documents)) + 3*j.vectorBytes() + perScoredWord*j.comparedWords()
	if j.method().family == encoder {
		return needs, nil
	}
	perCost, err := j.trialSpeed(ctx)
	needs.Time = time.Duration(j.seconds["load"] * float64(time.Second))
	for _, step := range j.stepsLeft() {
		needs.Time += time.Duration(perCost * step.Weight)
	}
	return needs, err
}

// costLeft returns the work of the tasks that are not yet finished, and of the longest of them, in tokens of skip-gram.
func (j *job) costLeft() (all, longest float64) {
	for _, place := range j.work.Unfinished(len(j.plan.tasks)) {
		cost := j.costOf(j.plan.tasks[place])
		all, longest = all+cost, max(longest, cost)
	}
	return all, longest
}

func (j *job) costOf(task work.Task) float64 {
	// ELMo's tasks count the tokens that they read, each of which takes far longer: as the square of its width, beside a fixed part.
	if width := float64(j.Dim) / 256; j.method().family == eLMo && !task.Divisible {
		return float64(task.Cost) * (100 + 500*width*width)
	}
	return float64(task.Cost)
}

// stepsLeft returns the stages that the run has still to go through, under the names by which they report their progress.
// A weight is the tokens of skip-gram that one core could read in that time.
func (j *job) stepsLeft() []progress.Step {
	const (
		perEncodedUse          = 50_000 // a guess, since it depends on the model and the device
		perDocument, perPeriod = 50, 100_000
		// For each word that is compared. Its neighbours and its test are shared among the cores, and so is the test of a token.
		neighboursPerWord, testPerWord, scoringPerWord = 150, 400, 300
		testPerToken, findingsPerToken                 = 2, 1.2
	)
	threads, tokens, words := float64(j.Threads), float64(j.run.Tokens()), float64(j.comparedWords())
	cost, longest := j.costLeft()
	if j.Hogwild {
		longest /= threads
	}
	train := max(cost/threads, longest/float64(j.shards()))
	if j.method().family == encoder && len(j.uses) > 0 && cost > 0 {
		train = perEncodedUse * float64(len(j.uses))
	}
	steps := []progress.Step{{Name: j.workOptions().Stage, Weight: train}}
	add := func(name string, weight float64) { steps = append(steps, progress.Step{Name: name, Weight: weight}) }
	if !j.method().ofUses() {
		add(neighboursStage, neighboursPerWord*words/threads)
	}
	if !j.method().ofUses() && !j.NoTest {
		add(contexttest.Stage, (testPerToken*tokens+testPerWord*words)/threads)
	}
	add(scoringStage, float64(perDocument*len(j.run.Documents)+perPeriod*len(j.run.Periods))+scoringPerWord*words)
	if !j.NoTest {
		add(findings.Stage, findingsPerToken*tokens)
	}
	return steps
}

// trialSpeed returns the nanoseconds that this machine takes for a token of skip-gram, by training on the start of the text.
func (j *job) trialSpeed(ctx context.Context) (float64, error) {
	const trialTokens = 500_000
	s := j.pooledSettings(j.run.Tokens())
	s.Epochs, s.Shards = 1, 1
	text := wholeText(&j.run, s)
	passages := 0
	for tokens := int64(0); passages < len(text.Passages) && tokens < trialTokens; passages++ {
		tokens += text.Passages[passages : passages+1].Tokens()
	}
	if text.Passages = text.Passages[:passages]; len(text.words) == 0 {
		return 0, nil
	}
	var began time.Time // once the model is set up, which a whole training does only once too
	var took time.Duration
	text.start = func(static.Model) { began = time.Now() }
	_, _, err := s.trainSkipGram(ctx, text, nil, work.Worker{Stage: onAdvance(func() { took = time.Since(began) })})
	if errors.Is(err, static.ErrDiverged) { // which the training itself will report
		err = nil
	}
	return float64(max(took, time.Microsecond)) / float64(text.Passages.Tokens()), err
}

// onAdvance is a stage that calls a function at every report of progress.
type onAdvance func()

func (do onAdvance) Advance(int64) { do() }
func (onAdvance) End()             {}
