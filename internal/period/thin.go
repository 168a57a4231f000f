package period

import (
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// DropThin leaves out, and names, the periods that --by or --every made with fewer than minTokens tokens.
// Under --every alone a period must also be a sliver beside the largest, so that a small corpus keeps its periods.
// Periods that the user spelt out always stay.
func DropThin(spec Spec, periods []Period, minTokens int64, report progress.Reporter) (kept []Period, leftOut []string, err error) {
	const sliver = 20
	if spec.By == "" {
		if spec.Every == "" {
			return periods, nil, nil
		}
		largest := slices.MaxFunc(periods, func(a, b Period) int { return int(a.Tokens - b.Tokens) })
		minTokens = min(minTokens, largest.Tokens/sliver)
	}
	thin := func(p Period) bool { return p.Tokens < max(minTokens, 1) }
	sound := map[string]int{}
	for _, p := range periods {
		if !thin(p) {
			sound[p.Group]++
		}
	}
	for _, p := range periods {
		switch {
		case thin(p):
			leftOut = append(leftOut, fmt.Sprintf("%s (%s)", p.Name, say.Count(p.Tokens, "token")))
		case p.Name != p.Group && sound[p.Group] < 2:
			leftOut = append(leftOut, p.Name+" (nothing left to compare it with)")
		default:
			kept = append(kept, p)
		}
	}
	if len(kept) < 2 {
		return nil, nil, fmt.Errorf("no two periods are left to compare, as these are too thin to train on: %s; use fewer groups or longer periods, or a --min-tokens below %d", say.Some(leftOut), minTokens)
	}
	if len(leftOut) > 0 {
		report.Note("Too thin to train on (see --min-tokens), and left out: %s.", strings.Join(leftOut, ", "))
	}
	return kept, leftOut, nil
}
