package training

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/progress"
	"lexshift/store"
	"lexshift/training/internal/elmo"
	"lexshift/training/internal/work"
)

// reuseELMo returns the models of the run that --model names, and the settings with that run's sizes and by default its periods.
func reuseELMo(ctx context.Context, db *store.DB, s Settings, report progress.Reporter) (Settings, []analysis.Model, error) {
	models, err := db.Models(ctx, s.Model)
	if err != nil {
		return s, nil, err
	}
	if len(models) == 0 {
		return s, nil, fmt.Errorf("--model: for --method elmo it names an earlier run of that method, and there is none called %q; leave it out to train a new one", s.Model)
	}
	earlier, err := readParams(ctx, db, "--model", s.Model)
	s.Dim, s.CharDim, s.Filters, s.Highways, s.LSTMLayers = earlier.Dim, earlier.CharDim, earlier.Filters, earlier.Highways, earlier.LSTMLayers
	s.Epochs, s.Negative, s.Rate, s.Joint = earlier.Epochs, earlier.Negative, earlier.Rate, earlier.Joint
	report.Note("Using the models of the run %s as they were trained; flags for their size or training have no effect.", s.Model)
	return s.withPeriodsOf(settingsIn(earlier)), models, err
}

// planELMo trains ELMo on each period, or on all together, and applies each model to the uses from every period.
// Its default sizes are those of Truică, Tudose and Apostol, where they give them.
func planELMo(in *input) (p plan, err error) {
	models := slices.Clone(in.reused)
	if models == nil {
		models = nameELMoModels(in)
	}
	layers, err := elmoLayers(in.Settings)
	if err != nil {
		return p, err
	}
	uses, losses := make([]elmo.Use, len(in.uses)), make([][]store.Loss, len(models))
	for i, u := range in.uses {
		uses[i] = elmo.Use{Sentence: u.Sentence, At: u.At}
	}
	const costPerUse = 10 // a sentence read once, against a token read forward and back
	for i := range models {
		m, cost := &models[i], int64(costPerUse*len(uses))
		train := func(context.Context, work.Worker) (*elmo.Model, error) { return elmo.FromParts(m.Parts) }
		if in.reused == nil {
			text, period := elmoText(in, i)
			cost += text.tokens * int64(in.Epochs)
			train = func(ctx context.Context, w work.Worker) (*elmo.Model, error) {
				model, epochs, err := elmo.Train(ctx, in.run.Text.Words, text.Indexed, elmoOptions(in, text.seed, i), func(tokens int) { w.Advance(int64(tokens)) })
				for epoch, e := range epochs {
					losses[i] = append(losses[i], store.Loss{Model: m.Name, Period: period, Epoch: epoch + 1, Loss: e.Loss, Perplexity: e.Perplexity, Unigram: e.Unigram})
				}
				return model, err
			}
		}
		p.tasks = append(p.tasks, work.Task{Cost: cost, Results: []any{m, &losses[i]}, Do: func(ctx context.Context, w work.Worker) error {
			model, err := train(ctx, w)
			if err != nil {
				return err
			}
			m.Parts = model.Parts()
			m.Vectors, err = model.Embed(ctx, in.run.Text.Words, uses, layers, func(uses int) { w.Advance(int64(costPerUse * uses)) })
			return err
		}})
	}
	p.finish = func() (trained, error) {
		return trained{periods: in.run.Periods, models: models, losses: slices.Concat(losses...)}, nil
	}
	describeSample(in)
	return p, nil
}

// nameELMoModels returns the models to train, with only their names. Those of two periods are the paper's.
func nameELMoModels(in *input) (models []analysis.Model) {
	switch {
	case in.Joint:
		return []analysis.Model{{}}
	case len(in.run.Periods) == 2:
		return []analysis.Model{{Name: "elmo-prev"}, {Name: "elmo-post"}}
	}
	for _, p := range in.run.Periods {
		models = append(models, analysis.Model{Name: "elmo-" + p.Name})
	}
	return models
}

// elmoText returns what a model learns from, and the name of that period, which is empty for all together.
func elmoText(in *input, model int) (text trainingText, period string) {
	if in.Joint {
		return wholeText(&in.run, in.Settings, "elmo"), ""
	}
	return periodText(&in.run, in.Settings, model, "elmo", model), in.run.Periods[model].Name
}

// elmoLayers returns the layers to average, counted from 0.
func elmoLayers(s Settings) (layers []int, err error) {
	for _, layer := range s.Layers {
		if layer < -s.LSTMLayers-1 || layer > s.LSTMLayers {
			return nil, fmt.Errorf("--layers: this ELMo has the layers 0 (the word alone) to %d, and -1 is the last", s.LSTMLayers)
		}
		layers = append(layers, (layer+s.LSTMLayers+1)%(s.LSTMLayers+1))
	}
	return layers, nil
}

func elmoOptions(in *input, seed uint64, model int) elmo.Options {
	options := elmo.Options{
		Shape:  elmo.Shape{CharDim: in.CharDim, Filters: in.Filters, Highways: in.Highways, Dim: in.Dim, Layers: in.LSTMLayers},
		Epochs: in.Epochs, Negative: in.Negative, Rate: in.Rate, Seed: seed,
		Checkpoint: filepath.Join(in.folder, fmt.Sprint(model, ".checkpoint")), Access: in.access, Parallel: in.Threads > 1,
	}
	if _, err := os.Stat(options.Checkpoint); err == nil {
		in.report.Note("Going on from %s.", options.Checkpoint)
	}
	return options
}
