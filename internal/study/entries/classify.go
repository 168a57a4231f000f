package entries

import (
	"math"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/vec"
	"lexshift/store"
)

// classify gives every use its sense, from people's labels, the patterns of the names and phrases, and the seeds, in that order.
// The uses have been quoted. It returns how many labels have no use in the entry.
func (e *Entry) classify(l labelling) (unmatched int, err error) {
	matched := l.match(e.Uses)
	l.markRandom(e, matched)
	given := map[*Use][]int{}
	for _, u := range e.Uses {
		if one, isLabelled := matched[u]; isLabelled {
			given[u] = e.placesOf(one.senses(e))
		}
	}
	e.ensureExamples(given, l.labels)
	uses := shuffled(e.ordinary(e.Uses))
	probabilities, err := e.learn(uses, given, matched)
	if err != nil {
		return 0, err
	}
	for _, u := range e.Uses {
		u.Probabilities = make([]float32, len(e.Senses))
	}
	e.classifyApart(given)
	for row, u := range uses {
		copy(u.Probabilities, probabilities[row])
	}
	families := e.families()
	for _, u := range e.Uses {
		places, isJudged := given[u]
		e.decide(u, families, places, isJudged)
	}
	e.findOpeningNames(uses, families)
	e.setCentrality()
	return len(l.labels) - len(matched), nil
}

// placesOf returns the places of the senses that a label names, each once. A name that the entry lacks becomes a sense.
func (e *Entry) placesOf(names []string) (places []int) {
	for _, name := range names {
		at := e.place(name)
		if at < 0 {
			s := store.EntrySense{Sense: name, Name: name, NamedBy: ByPerson}
			if isNumber(name) {
				s.NamedBy = ByModel
			}
			at = e.add(s, nil)
		}
		if !slices.Contains(places, at) {
			places = append(places, at)
		}
	}
	return places
}

func isNumber(text string) bool {
	return !slices.ContainsFunc([]rune(text), func(r rune) bool { return r < '0' || r > '9' })
}

// ensureExamples finds senses anew where the classifier would have nothing to learn from. That is so once the labels that replaced
// the model's senses are removed, and where all uses had been in names and phrases.
func (e *Entry) ensureExamples(given map[*Use][]int, labels []label) {
	lacksExamples := func() bool {
		uses := e.ordinary(e.Uses)
		return len(uses) > 0 && len(e.seedPlaces()) == 0 && !slices.ContainsFunc(uses, func(u *Use) bool { return given[u] != nil })
	}
	if !lacksExamples() {
		return
	}
	for _, u := range e.Uses {
		u.Sense = ""
	}
	if e.induce(labels); lacksExamples() { // the uses outside phrases were too few to be in the sample
		e.seed(e.add(store.EntrySense{}, labels), e.toInduce(e.ordinary(e.Uses)))
	}
}

// seedPlaces returns the place in Senses that each seed has, by its id.
func (e *Entry) seedPlaces() map[string]int {
	places := map[string]int{}
	for at, s := range e.Senses {
		for _, id := range s.Seeds {
			places[id] = at
		}
	}
	return places
}

// learn returns the probabilities of some uses, which are in random order, for each of the entry's senses.
func (e *Entry) learn(uses []*Use, given map[*Use][]int, matched map[*Use]label) ([][]float32, error) {
	if len(uses) == 0 {
		return nil, nil
	}
	seeded := e.seedPlaces()
	var seeds []int
	var labels []senses.Label
	for row, u := range uses {
		if at, isSeed := seeded[u.ID]; isSeed {
			seeds = append(seeds, at)
		} else {
			seeds = append(seeds, -1)
		}
		if given[u] != nil {
			labels = append(labels, senses.Label{Row: row, Senses: given[u], IsRandom: u.IsRandom || !matched[u].IsPicked})
		}
	}
	_, orphans := e.orphanSeeds()
	for _, id := range orphans {
		seeds = append(seeds, seeded[id])
	}
	measured := e.measured(uses, orphans...)
	var approved []int
	for at, s := range e.Senses {
		if e.isShaped(s) {
			approved = append(approved, at)
		}
	}
	return e.families().Classify(measured, senses.Teach(measured, seeds, labels, approved...))
}

// decide sets the sense of a use that has its probabilities. given has the places of the senses that people gave it, if they could.
func (e *Entry) decide(u *Use, families senses.Families, given []int, isJudged bool) {
	at, isDoubtful := families.Choose(u.Probabilities)
	u.Probability = float64(u.Probabilities[at])
	u.IsJudged = isJudged
	u.IsDoubtful = isJudged || isDoubtful
	u.Labels = nil
	for _, place := range given {
		u.Labels = append(u.Labels, e.Senses[place].Sense)
	}
	if given != nil {
		at = given[0]
		u.Probability = 1 / float64(len(given))
		u.IsDoubtful = false
	}
	u.Sense = e.Senses[at].Sense
}

// classifyApart sets the probabilities of the uses in names and phrases. The pattern has one vote, and so has each random label
// of another use in it, since people may count a phrase to a sense. A picked label has none, since it is likely an exception.
func (e *Entry) classifyApart(given map[*Use][]int) {
	groups := make([][]*Use, len(e.Senses))
	for _, u := range e.Uses {
		if at := e.apartIn(u); at >= 0 {
			groups[at] = append(groups[at], u)
		}
	}
	vote := func(votes []float32, u *Use, weight float32) {
		for _, at := range given[u] {
			if u.IsRandom {
				votes[at] += weight / float32(len(given[u]))
			}
		}
	}
	for at, group := range groups {
		votes := make([]float32, len(e.Senses))
		votes[e.place(e.Senses[at].Sense)] = 1
		for _, u := range group {
			vote(votes, u, 1)
		}
		for _, u := range group {
			others := slices.Clone(votes)
			vote(others, u, -1)
			var sum float32
			for _, n := range others {
				sum += n
			}
			vec.AddScaled(u.Probabilities, 1/sum, others)
		}
	}
}

// findOpeningNames gives the word's name those of some uses whose capital shows nothing, as at the start of a sentence,
// and that lie nearer the name than their sense. They count for it, and are not sure.
func (e *Entry) findOpeningNames(uses []*Use, families senses.Families) {
	const probability = 0.8
	at := slices.IndexFunc(e.Senses, func(s store.EntrySense) bool {
		return s.Kind == senses.Name && s.WordsBefore+s.WordsAfter+s.MergedInto == ""
	})
	if at < 0 {
		return
	}
	centres := e.centres()
	name := centres[e.Senses[at].Sense]
	for _, u := range uses {
		own := centres[e.Senses[senses.Likeliest(u.Probabilities)].Sense]
		if u.context.Small || name == nil || own == nil || cosine(e.vectors[u.ID], name) <= cosine(e.vectors[u.ID], own) {
			continue
		}
		vec.AddScaled(u.Probabilities, -probability, u.Probabilities)
		u.Probabilities[at] = probability
		if !u.IsJudged {
			e.decide(u, families, nil, false)
		}
	}
}

// members returns the uses that count for a sense, in order of time.
func (e *Entry) members(sense string) []*Use {
	return slices.DeleteFunc(slices.Clone(e.Uses), func(u *Use) bool { return !u.CountsFor(sense) })
}

// centreOf returns the mean of some uses' vectors, or nil for none.
func (e *Entry) centreOf(uses []*Use) (centre []float32) {
	for _, u := range uses {
		if centre == nil {
			centre = make([]float32, len(e.vectors[u.ID]))
		}
		vec.AddScaled(centre, 1/float32(len(uses)), e.vectors[u.ID])
	}
	return centre
}

// centres returns the centre of each sense's members, which is nil for one without any.
func (e *Entry) centres() map[string][]float32 {
	centres := map[string][]float32{}
	for _, s := range e.Senses {
		centres[s.Sense] = e.centreOf(e.members(s.Sense))
	}
	return centres
}

func cosine(a, b []float32) float64 {
	ab, aa, bb := vec.Products(a, b)
	return ab / math.Sqrt(aa*bb)
}

func (e *Entry) setCentrality() {
	centres := e.centres()
	for _, u := range e.Uses {
		u.Centrality = math.NaN()
		if centre := centres[u.Sense]; centre != nil {
			u.Centrality = cosine(e.vectors[u.ID], centre)
		}
	}
}
