package prose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/units"
	"lexshift/internal/invocation"
	"lexshift/internal/params"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// tooFewUnits begins each warning that a period has too few units to test by.
const tooFewUnits = "Fewer than "

// Cautions returns, as sentences, the reasons to doubt a run's results: what it said when it was made, and what its contents show.
// The latter covers a run of format 1, whose warnings are not on record.
func Cautions(ctx context.Context, db *store.DB, run string) (cautions []string, err error) {
	said, err := evidence.RunWarnings(ctx, db, run)
	if err != nil {
		return nil, err
	}
	for _, warning := range said {
		cautions = append(cautions, strings.TrimPrefix(warning.Text, "Warning: "))
	}
	stored, err := db.Params(ctx, run)
	if err != nil {
		return nil, err
	}
	results, err := evidence.DescribeResults(ctx, db, run)
	if err != nil {
		return nil, err
	}
	if wasTried := stored.Shuffled != nil && !stored.NoTest; !results.Tested && !wasTried {
		cautions = append(cautions, "This run was never tested, so nothing tells its changes from chance. "+
			onlyIf(stored.Corpus == "", "Ingest its texts, and ")+"lexshift analyse adds the test.")
	}
	thin, err := thinPeriods(ctx, db, run)
	if err != nil {
		return nil, err
	}
	if thin != nil && !slices.ContainsFunc(cautions, func(caution string) bool { return strings.Contains(caution, tooFewUnits) }) {
		cautions = append(cautions, fmt.Sprintf("%s%d documents in %s; one text's habits can then pass for change.",
			tooFewUnits, units.Enough, strings.Join(thin, ", ")))
	}
	mendable, err := whatAnalyseMends(ctx, db, run, stored)
	if err != nil {
		return nil, err
	}
	cautions = append(cautions, mendable...)
	if stored.LeftOut != nil && len(said) == 0 {
		cautions = append(cautions, "Left out for too little text: "+strings.Join(stored.LeftOut, ", ")+".")
	}
	outdated, err := evidence.OutdatedTexts(ctx, db, run)
	for _, warning := range outdated {
		cautions = append(cautions, warning.String())
	}
	return cautions, err
}

// thinPeriods names the periods of a run that have fewer documents than a test needs.
func thinPeriods(ctx context.Context, db *store.DB, run string) (names []string, err error) {
	sizes, err := evidence.PeriodSizes(ctx, db, run)
	for _, size := range sizes {
		if size.Documents > 0 && size.Documents < units.Enough {
			names = append(names, size.Period)
		}
	}
	return names, err
}

// VerdictCautions returns those of the Cautions that a reader of a ranking or of a verdict needs: why the run's p and q are
// weak or too small, and that its causes are missing.
func VerdictCautions(ctx context.Context, db *store.DB, run string) (cautions []string, err error) {
	said, err := evidence.RunWarnings(ctx, db, run)
	if err != nil {
		return nil, err
	}
	for _, warning := range said {
		if warning.Step == "test" && strings.HasPrefix(warning.Text, tooFewUnits) {
			cautions = append(cautions, warning.Text)
		}
	}
	stored, err := db.Params(ctx, run)
	if err != nil {
		return nil, err
	}
	mendable, err := whatAnalyseMends(ctx, db, run, stored)
	return append(cautions, mendable...), err
}

// whatAnalyseMends returns a caution if a run was stored without its findings or with outdated causes, and one if it was tested by document, unasked,
// though its texts have authors who wrote several. That is so of an earlier lexshift's runs, and where the authors were named afterwards.
func whatAnalyseMends(ctx context.Context, db *store.DB, run string, stored params.Run) (cautions []string, err error) {
	if stored.LacksFindings() {
		cautions = append(cautions, fmt.Sprintf("This run's causes and onsets have not been stored. lexshift analyse DB %s adds them.",
			invocation.ShellWords("--run", run)))
	}
	outdated, err := db.HasOutdatedCauses(ctx, run)
	if err != nil {
		return nil, err
	}
	if outdated {
		cautions = append(cautions, fmt.Sprintf("An earlier lexshift gave this run the cause meaning wherever no other fitted. "+
			"lexshift analyse DB %s seeks the evidence for it.", invocation.ShellWords("--run", run)))
	}
	if stored.Unit != "" {
		return cautions, nil
	}
	field, err := sample.QuestionUnit(ctx, db, run, "")
	if err != nil || field == "" {
		return cautions, err
	}
	results, err := evidence.DescribeResults(ctx, db, run)
	if results.Tested {
		cautions = append(cautions, fmt.Sprintf("This run was tested by document, so one writer's habits can pass for change. "+
			"lexshift analyse DB %s makes a copy that is tested by writer.", invocation.ShellWords("--run", run, "--unit", field)))
	}
	return cautions, err
}
