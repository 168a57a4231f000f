package udf

import (
	"database/sql"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func withHelpers(t *testing.T) *sql.Conn {
	conn := connections(t)["macro"]
	if err := RegisterHelpers(conn); err != nil {
		t.Fatal(err)
	}
	return conn
}

// DuckDB keeps a BLOB of up to 12 bytes inside its row, and hands a function 2,048 rows at a time.
func TestFloatsComeBackFromTheirBytes(t *testing.T) {
	conn, floats := withHelpers(t), []float32{1.5, -2, 1e-40, 3e38, 0, 7}
	blob, _ := binary.Append(nil, binary.NativeEndian, floats)
	var wrong int
	if err := conn.QueryRowContext(t.Context(), `SELECT count_if(_floats(($1::BLOB)[1:4 * (i % 7)]) IS DISTINCT FROM ($2::FLOAT[])[1:i % 7]) FROM range(5000) r(i)`,
		blob, floats).Scan(&wrong); err != nil || wrong != 0 {
		t.Errorf("%d lists are wrong, error %v", wrong, err)
	}
}

func TestStandardScoresEqualThoseOfDuckDBsMedians(t *testing.T) {
	conn, random := withHelpers(t), rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{1, 2, 3, 20, 21, 220, 221, 900, 1013} {
		for _, levels := range []float64{1, 1.3, 4, 1e9} { // the first are all, or mostly, equal
			for _, floor := range []float64{0, 0.6} {
				values := make([]float64, count)
				for i := range values {
					values[i] = math.Floor(levels * random.Float64())
				}
				const peers = `WITH placed AS (SELECT unnest($1::DOUBLE[]) AS x, generate_subscripts($1::DOUBLE[], 1) - 1 AS i), peers AS (
					SELECT i // 20 + step AS block, median(x) AS centre, coalesce(nullif(1.4826 * mad(x), 0), (max(x) - min(x)) / 4) AS deviation
					FROM placed, range(-10, 11) steps(step) GROUP BY ALL)
					SELECT (x - centre) / nullif(greatest(deviation, $2), 0) FROM placed JOIN peers ON block = i // 20 ORDER BY i`
				got := column(t, conn, "SELECT unnest(_standard_scores($1::DOUBLE[], $2::DOUBLE))", values, floor)
				if want := column(t, conn, peers, values, floor); !slices.Equal(got, want) {
					t.Fatalf("%d values below %v, floor %v:\n got %v\nwant %v", count, levels, floor, got, want)
				}
			}
		}
	}
}

// scipy.stats.false_discovery_control([0.001, 0.05, 0.012] + [1] * 9) begins 0.012, 0.2, 0.072.
func TestQValuesKeepTheOrderOfTheirPs(t *testing.T) {
	got := column(t, withHelpers(t), "SELECT round(unnest(_q_values([0.001, 0.05, 0.012], 12)), 12)")
	want := column(t, withHelpers(t), "SELECT unnest([0.012, 0.2, 0.072]::DOUBLE[])")
	if !slices.Equal(got, want) {
		t.Errorf("q is %v, want %v", got, want)
	}
}

func TestHelpersRefuseWhatIsMissing(t *testing.T) {
	conn := withHelpers(t)
	for _, call := range []string{"_standard_scores([1, NULL], 0)", "_standard_scores([1, 'nan'::DOUBLE], 0)", "_floats(if(i = 0, NULL, 'abcd'::BLOB))", "_bytes([i, NULL]::FLOAT[])"} {
		name, _, _ := strings.Cut(call, "(")
		if _, err := conn.ExecContext(t.Context(), "SELECT "+call+" FROM range(2) r(i)"); err == nil || !strings.Contains(err.Error(), name+": ") {
			t.Errorf("%s gives the error %v", call, err)
		}
	}
}
