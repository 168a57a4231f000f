// Package rule says when a word counts as changed. The stored macro _passes applies it.
package rule

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Rule asks for both q <= MaxQ and score >= MinScore, unless one of the papers' thresholds is set.
type Rule struct {
	MaxQ     float64 `json:"max_q"`
	MinScore float64 `json:"min_score"`
	// Distance is a fixed distance to exceed, and Deviations the k in "more than mean + k sd".
	Distance   *float64 `json:"distance,omitempty"`
	Deviations *float64 `json:"deviations,omitempty"`
}

// Default returns the rule of a run that was given none.
func Default() Rule { return Rule{MaxQ: 0.05, MinScore: 4} }

func (r Rule) String() string {
	switch {
	case r.Distance != nil:
		return fmt.Sprintf("distance > %v", *r.Distance)
	case r.Deviations != nil:
		return fmt.Sprintf("distance > mean%+gsd", *r.Deviations)
	}
	return fmt.Sprintf("q <= %v and score >= %v", r.MaxQ, r.MinScore)
}

// Flags returns the flags that give the rule.
func (r Rule) Flags() []string {
	if _, threshold, isThreshold := strings.Cut(r.String(), "distance > "); isThreshold {
		return []string{"--threshold=" + threshold}
	}
	return []string{fmt.Sprint("--max-q=", r.MaxQ), fmt.Sprint("--min-score=", r.MinScore)}
}

// Change holds the flags that alter a rule, as typed; "" for one that was not given.
type Change struct{ MaxQ, MinScore, Threshold string }

var meanPlusDeviations = regexp.MustCompile(`^mean(?:([+-])([\d.]*)\*?(?:sd|std))?$`)

// Apply returns the rule after the change. Cut-offs and a threshold replace each other.
func (c Change) Apply(r Rule) (Rule, error) {
	if c == (Change{}) {
		return r, nil
	}
	r.Distance, r.Deviations = nil, nil
	var ok bool
	if c.MaxQ != "" {
		if r.MaxQ, ok = number(c.MaxQ); !ok || r.MaxQ <= 0 || r.MaxQ > 1 {
			return r, fmt.Errorf("--max-q %s is out of range; give a number above 0 and at most 1", c.MaxQ)
		}
	}
	if c.MinScore != "" {
		if r.MinScore, ok = number(c.MinScore); !ok {
			return r, fmt.Errorf("--min-score %s: give a number", c.MinScore)
		}
	}
	if c.Threshold == "" {
		return r, nil
	}
	if c.MaxQ != "" || c.MinScore != "" {
		return r, errors.New("--threshold replaces --max-q and --min-score; give one kind of rule")
	}
	value, ok := number(c.Threshold)
	if match := meanPlusDeviations.FindStringSubmatch(strings.ToLower(strings.ReplaceAll(c.Threshold, " ", ""))); match == nil {
		r.Distance, ok = &value, ok && value >= 0
	} else if r.Deviations, ok = &value, true; match[1] != "" {
		if match[2] == "" {
			match[2] = "1"
		}
		value, ok = number(match[1] + match[2])
	}
	if !ok {
		return r, fmt.Errorf("--threshold %s: give a distance, as in 0.45, or a rule such as mean+1sd", c.Threshold)
	}
	return r, nil
}

func number(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, false
	}
	return value, true
}
