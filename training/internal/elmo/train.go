package elmo

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"lexshift/internal/disk"
	"lexshift/internal/encoded"
	"lexshift/training/internal/static"
)

// Options are the settings of one training.
type Options struct {
	Shape
	Epochs, Negative int
	Rate             float64 // rises over the first steps, then falls linearly towards zero
	Seed             uint64
	// Parallel runs the two directions on two threads. Checkpoint, unless empty, is the file that keeps the state
	// of this text and these options. Neither changes the result.
	Parallel   bool
	Checkpoint string
	// Access says who may read the checkpoint. The zero value leaves that to the umask.
	Access disk.Access
}

// Epoch is what one pass over the text did. The perplexities are of held-out sentences, and NaN if there are too few for any.
type Epoch struct {
	Loss                float64 // of the sampled softmax, per prediction
	Perplexity, Unigram float64
}

const (
	// maxSentence is where training cuts a sentence.
	maxSentence = 100
	// One sentence in heldOutEvery is held out, or fewer so that they have about heldOutTokens.
	heldOutEvery, heldOutTokens = 20, 15_000
	warmUpSteps                 = 40
	checkpointEvery             = 2 * time.Minute
)

// Train learns to predict the rows of the text; words spells its ids. It goes on from a checkpoint if there is one,
// and leaves one when ctx ends. It calls progress with the tokens read: about Epochs times the text in all.
func Train(ctx context.Context, words []string, text encoded.Indexed, options Options, progress func(tokens int)) (*Model, []Epoch, error) {
	sentences, heldOut, err := divide(text.Passages)
	if err != nil {
		return nil, nil, err
	}
	n := newNetwork(options.Shape, text.Rows, len(text.Counts), rand.New(rand.NewPCG(options.Seed, 0)))
	if err := n.startAsUnigram(sentences); err != nil {
		return nil, nil, err
	}
	n.parallel = options.Parallel
	var at position
	if err := n.restore(options.Checkpoint, &at); err != nil {
		return nil, nil, err
	}
	saved, step := time.Now(), 0
	for epoch := range options.Epochs {
		batches := shuffled(sentences, rand.New(rand.NewPCG(options.Seed, uint64(1+epoch))))
		for i, passages := range batches {
			if step++; step > at.Steps {
				if ctx.Err() != nil || time.Since(saved) > checkpointEvery {
					if err := errors.Join(n.save(options.Checkpoint, options.Access, at), ctx.Err()); err != nil {
						return nil, nil, err
					}
					saved = time.Now()
				}
				sentences, err := passages.All()
				if err != nil {
					return nil, nil, err
				}
				b, left := newBatch(sentences, words), 1-(float64(epoch)+float64(i)/float64(len(batches)))/float64(options.Epochs)
				n.vocabulary.draw(&n.rivals, options.Negative, rand.New(rand.NewPCG(^options.Seed, uint64(step))))
				at.Steps, at.Loss, at.Predictions = step, at.Loss+n.learn(b), at.Predictions+2*len(b.next[0])
				// A uniform guess among a million words loses 14.
				if !(at.Loss < 100*float64(at.Predictions)) {
					return nil, nil, static.ErrDiverged
				}
				n.update(2*len(b.next[0]), options.Rate*left*min(1, float64(step)/warmUpSteps))
			}
			progress(int(passages.Tokens()))
		}
		if epoch == len(at.Epochs) {
			at = position{Steps: at.Steps, Epochs: append(at.Epochs, n.examine(heldOut, words, at.Loss/float64(at.Predictions)))}
			if err := n.save(options.Checkpoint, options.Access, at); err != nil {
				return nil, nil, err
			}
		}
	}
	// A copy lets go of training's memory.
	model, err := FromParts(n.Parts())
	return model, at.Epochs, err
}

// divide returns where the sentences to train on lie, which stay on disk, and the held-out ones, the longest first.
func divide(text encoded.Passages) (training encoded.Passages, heldOut [][]int32, err error) {
	pieces, err := text.Cut(maxSentence)
	if err != nil {
		return nil, nil, err
	}
	every := max(heldOutEvery, int(pieces.Tokens())/heldOutTokens)
	var apart encoded.Passages
	training = pieces[:0]
	for i, piece := range pieces {
		if (i+1)%every == 0 {
			apart = append(apart, piece)
		} else {
			training = append(training, piece)
		}
	}
	heldOut, err = apart.All()
	slices.SortStableFunc(heldOut, byLength)
	return training, heldOut, err
}

// shuffled makes batches of sentences of like length, whose steps are wide products.
func shuffled(sentences encoded.Passages, random *rand.Rand) (batches []encoded.Passages) {
	const poolSentences = 512 // few enough that a batch mixes some lengths
	sentences = slices.Clone(sentences)
	random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	for pool := range slices.Chunk(sentences, poolSentences) {
		slices.SortStableFunc(pool, func(a, b encoded.Passage) int { return b.Tokens() - a.Tokens() })
		batches = append(batches, cutBy(pool, encoded.Passage.Tokens)...)
	}
	random.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}

// examine takes the full softmax on held-out sentences, beside a model that knows only the words' frequencies.
func (n *network) examine(heldOut [][]int32, words []string, loss float64) Epoch {
	n.vocabulary.draw(&n.rivals, 0, nil)
	var own, unigram, predictions float64
	for _, sentences := range cut(heldOut) {
		b := newBatch(sentences, words)
		own += n.judge(b) / 2
		for _, id := range b.next[0] {
			unigram, predictions = unigram-n.vocabulary.logShares[n.vocabulary.class(id)], predictions+1
		}
	}
	return Epoch{loss, math.Exp(own / predictions), math.Exp(unigram / predictions)}
}
