package training

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"lexshift/store"
	"lexshift/training/elmo"
)

// elmoDefaults are the sizes of Truică, Tudose and Apostol, where they give them.
func elmoDefaults(s *Settings) {
	s.Dim, s.CharDim, s.Filters, s.Highways, s.LSTMLayers = 256, 16, 512, 2, 2
	s.Epochs, s.Negative, s.Rate = 3, 512, 0.003
}

// recallELMo takes the models, and by default the periods, of the run that --model names.
func (j *job) recallELMo(ctx context.Context, db *store.DB) (err error) {
	if j.Model == "" {
		return nil
	}
	if j.models, err = db.Models(ctx, j.Model); err != nil {
		return err
	}
	if len(j.models) == 0 {
		return fmt.Errorf("--model: for --method elmo it names an earlier run of that method, and there is none called %q; leave it out to train a new one", j.Model)
	}
	earlier, err := j.inherit(ctx, db, j.Model)
	j.Dim, j.CharDim, j.Filters, j.Highways, j.LSTMLayers = earlier.Dim, earlier.CharDim, earlier.Filters, earlier.Highways, earlier.LSTMLayers
	j.Epochs, j.Negative, j.Rate, j.Joint = earlier.Epochs, earlier.Negative, earlier.Rate, earlier.Joint
	j.report.Note("Using the models of the run %s as they were trained; flags for their size or training have no effect.", j.Model)
	return err
}

// languageModels trains ELMo on each period, or on all together, and applies each model to the uses from every period.
func (j *job) languageModels() plan {
	recalled, losses := j.models != nil, make([][]store.Loss, max(len(j.periods), len(j.models)))
	if !recalled {
		j.models = j.nameELMoModels()
	}
	layers, badLayer := j.elmoLayers()
	p := plan{refusal: cmp.Or(badLayer, j.checkVectors(len(j.models))), finish: func() error {
		j.losses = slices.Concat(losses...)
		return nil
	}}
	uses := make([]elmo.Use, len(j.uses))
	for i, u := range j.uses {
		uses[i] = elmo.Use{Sentence: u.sentence, At: u.at}
	}
	const costPerUse = 10 // a sentence read once, against a token read forward and back
	for i := range j.models {
		m, cost := &j.models[i], int64(costPerUse*len(uses))
		var train func(context.Context, worker) (*elmo.Model, error)
		if recalled {
			train = func(context.Context, worker) (*elmo.Model, error) { return elmo.FromParts(m.Parts) }
		} else {
			l, period := j.elmoLesson(i)
			cost += l.tokens * int64(j.Epochs)
			train = func(ctx context.Context, w worker) (*elmo.Model, error) {
				model, epochs, err := elmo.Train(ctx, j.text.Words, l.Indexed, j.elmoOptions(l, i), func(tokens int) { w.Advance(int64(tokens)) })
				for epoch, e := range epochs {
					losses[i] = append(losses[i], store.Loss{Model: m.Name, Period: period, Epoch: epoch + 1, Loss: e.Loss, Perplexity: e.Perplexity, Unigram: e.Unigram})
				}
				return model, err
			}
		}
		p.tasks = append(p.tasks, task{cost: cost, results: []any{m, &losses[i]}, do: func(ctx context.Context, w worker) error {
			model, err := train(ctx, w)
			if err != nil {
				return err
			}
			m.Parts = model.Parts()
			m.Vectors, err = model.Embed(ctx, j.text.Words, uses, layers, func(uses int) { w.Advance(int64(costPerUse * uses)) })
			return err
		}})
	}
	return p
}

// nameELMoModels follows the paper where there are two periods.
func (j *job) nameELMoModels() (models []store.Model) {
	switch {
	case j.Joint:
		return []store.Model{{}}
	case len(j.periods) == 2:
		return []store.Model{{Name: "elmo-prev"}, {Name: "elmo-post"}}
	}
	for _, p := range j.periods {
		models = append(models, store.Model{Name: "elmo-" + p.Name})
	}
	return models
}

func (j *job) elmoLesson(model int) (l lesson, period string) {
	if j.Joint {
		return j.lessonOnAll("elmo"), ""
	}
	p := j.periods[model]
	return j.lessonOn(p.Documents, p.Tally.Uses, "elmo", model), p.Name
}

func (j *job) elmoLayers() (layers []int, err error) {
	for _, layer := range j.Layers {
		if layer < -j.LSTMLayers-1 || layer > j.LSTMLayers {
			return nil, fmt.Errorf("--layers: this ELMo has the layers 0 (the word alone) to %d, and -1 is the last", j.LSTMLayers)
		}
		layers = append(layers, (layer+j.LSTMLayers+1)%(j.LSTMLayers+1))
	}
	return layers, nil
}

func (j *job) elmoOptions(l lesson, model int) elmo.Options {
	options := elmo.Options{
		Shape:  elmo.Shape{CharDim: j.CharDim, Filters: j.Filters, Highways: j.Highways, Dim: j.Dim, Layers: j.LSTMLayers},
		Epochs: j.Epochs, Negative: j.Negative, Rate: j.Rate, Seed: l.seed,
		Checkpoint: filepath.Join(j.folder(), fmt.Sprint(model, ".checkpoint")), Parallel: j.Threads > 1,
	}
	if _, err := os.Stat(options.Checkpoint); err == nil {
		j.report.Note("Going on from %s.", options.Checkpoint)
	}
	return options
}
