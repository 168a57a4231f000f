package udf

import (
	"database/sql"
	"fmt"
	"math"
	"strings"
	"testing"

	"lexshift/internal/metric"
	sqlfiles "lexshift/sql"
)

// connections returns a database with the stored macros, as a notebook has it, and one with the Go functions over them.
func connections(t *testing.T) map[string]*sql.Conn {
	conns := map[string]*sql.Conn{}
	for _, name := range []string{"macro", "go"} {
		db, err := sql.Open("duckdb", "")
		if err != nil {
			t.Fatal(err)
		}
		conn, err := db.Conn(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = conn.Close(), db.Close() })
		if _, err := conn.ExecContext(t.Context(), strings.Join(sqlfiles.Migrations(), "")+sqlfiles.Definitions()); err != nil {
			t.Fatal(err)
		}
		conns[name] = conn
	}
	if err := Register(t.Context(), conns["go"]); err != nil {
		t.Fatal(err)
	}
	return conns
}

func column(t *testing.T, conn *sql.Conn, query string, args ...any) (values []sql.NullFloat64) {
	t.Helper()
	rows, err := conn.QueryContext(t.Context(), query, args...)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		values = append(values, sql.NullFloat64{})
		if err := rows.Scan(&values[len(values)-1]); err != nil {
			t.Fatal(err)
		}
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestValuesWorkedByHand(t *testing.T) {
	null := math.NaN()
	cases := map[string]float64{
		"cosine_distance([3, 4], [4, 3])":                                      1 - 24.0/25,
		"euclidean_distance([1, 1], [4, 5])":                                   5,
		"manhattan_distance([1, 1]::DOUBLE[], [4, 5]::FLOAT[2])":               7,
		"canberra_distance([0, 1, -1], [0, 3, 1])":                             1.5,
		"braycurtis_distance([1, -3], [2, 1])":                                 1,
		"correlation_distance([1, 2, 3], [30, 20, 10])":                        2,
		"cosine_distance((SELECT [1, 0]), (SELECT [0, 1]))":                    1,
		"canberra_distance((SELECT [1, 0]), (SELECT [0, 1]))":                  2,
		"cosine_distance([1e30, 1e30], [1e-30, 0])":                            1 - math.Sqrt(0.5),
		"jensen_shannon([2, 0], [0, 5])":                                       1,
		"jensen_shannon([1, 0], [1, 1])":                                       1.5 - 0.75*math.Log2(3),
		"jensen_shannon([0, 0], [1, 1])":                                       null,
		"jensen_shannon([-1, 2], [1, 1])":                                      null,
		"apd([[0, 0], [3, 0]], [[0, 4], [3, 0], [6, 4]], 'manhattan')":         (4.0 + 3 + 10 + 7 + 0 + 7) / 6,
		"apd((SELECT [[1, 0]]), (SELECT [[0, 1], [2, 0]]), (SELECT 'cosine'))": 0.5,
		"apd([[1, 0]], [[0, 0], [2, 0]], 'cosine')":                            null,
		"prt([[1, 0], [0, 1]], (SELECT [[3, 1], [1, -1]]))":                    1 - math.Sqrt(0.5),
		"cosine_distance([0, 0], [1, 2])":                                      null,
		"correlation_distance([0.1, 0.1, 0.1], [1, 2, 3])":                     null,
		"braycurtis_distance([1, -1], [-1, 1])":                                null,
		"cosine_distance(a, b) FROM (SELECT [0, 1] AS b, [1, 1] AS a) LIMIT 1": 1 - math.Sqrt(0.5),
	}
	for _, distance := range metric.All() {
		for _, arguments := range []string{"NULL, [1, 2]", "[1, 2], NULL", "[1, NULL], [1, 2]", "[], []", "[1, 'nan'::FLOAT], [1, 2]", "[1, 2], [1, 'inf'::FLOAT]"} {
			cases[fmt.Sprintf("%s_distance(%s)", distance.Name, arguments)] = null
		}
	}
	for _, set := range []string{"NULL", "[]", "[NULL, [1, 2]]", "[[1, 2], [1, NULL]]", "[[1, 'nan'::FLOAT]]"} {
		cases["apd([[1, 2]], "+set+", 'euclidean')"], cases["prt("+set+", [[1, 2]])"] = null, null
	}
	for name, conn := range connections(t) {
		for call, want := range cases {
			got := column(t, conn, "SELECT "+call)[0]
			if got.Valid == math.IsNaN(want) || got.Valid && !(math.Abs(got.Float64-want) < 1e-7) {
				t.Errorf("%s: %s = %v, want %v", name, call, got, want)
			}
		}
	}
}

func TestUnequalLengthsAreAnError(t *testing.T) {
	for name, conn := range connections(t) {
		for _, distance := range metric.All() {
			_, err := conn.ExecContext(t.Context(), "SELECT "+distance.Name+"_distance([1, 2], [1, 2, 3])")
			if err == nil || !strings.Contains(err.Error(), "the vectors have 2 and 3 values") {
				t.Errorf("%s: %s gave %v", name, distance.Name, err)
			}
		}
	}
}

func TestSetsThatDoNotFitAreAnError(t *testing.T) {
	for name, conn := range connections(t) {
		for call, want := range map[string]string{
			"apd([[1, 2]], [[1, 2], [1, 2, 3]], 'cosine')": "2 and 3 values", "prt([[1, 2], [1, 2, 3]], [[1, 2]])": "2 and 3 values", "apd([[1]], [[2]], 'far')": "the metric is one of",
		} {
			if _, err := conn.ExecContext(t.Context(), "SELECT "+call); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %s gave %v", name, call, err)
			}
		}
	}
}

func TestClustersOfThreeDistantGroups(t *testing.T) {
	conn, set := connections(t)["go"], "(SELECT list([100 * (i %% 3 = 0)::INTEGER + sin(i), 100 * (i %% 3 = 1)::INTEGER + cos(i * i)]) FROM range(30) t(i) WHERE %s)"
	for call, want := range map[string]float64{
		fmt.Sprintf("cluster_count("+set+")", "true"):                        3,
		fmt.Sprintf("sense_jsd("+set+", "+set+")", "i % 3 = 0", "i % 3 > 0"): 1,
		fmt.Sprintf("sense_jsd("+set+", "+set+")", "i < 15", "i >= 15"):      0,
	} {
		if got := column(t, conn, "SELECT "+call)[0]; !got.Valid || math.Abs(got.Float64-want) > 1e-9 {
			t.Errorf("%s = %v, want %v", call, got, want)
		}
	}
}

// The queries hand the functions flat, constant, filtered, joined and sliced vectors, over several chunks.
func TestGoFunctionsAgreeWithStoredMacros(t *testing.T) {
	conns := connections(t)
	for _, conn := range conns {
		if _, err := conn.ExecContext(t.Context(), `CREATE TABLE v AS
			SELECT i, CASE WHEN i % 97 > 0 THEN list_transform(range(9), lambda j:
				CASE WHEN i % 89 = 0 THEN 0 WHEN (i + j) % 211 > 0 THEN sin(i * 7 + j * j * i) END)::FLOAT[] END AS x
			FROM range(5000) t(i)`); err != nil {
			t.Fatal(err)
		}
	}
	for _, distance := range metric.All() {
		for _, query := range []string{
			"SELECT %s(a.x, b.x) FROM v a JOIN v b ON b.i = (a.i * 31) %% 5000 ORDER BY a.i",
			"SELECT %s(x, [1, 2, 3, 4, 5, 6, 7, 8, 0]) FROM v WHERE i %% 3 = 0 ORDER BY i",
			"SELECT %s(a.x[2:5], b.x[5:8]) FROM v a, v b WHERE a.i < 3 ORDER BY a.i, b.i",
			"SELECT %s(x, lag(x) OVER (ORDER BY i)) FROM v ORDER BY i",
		} {
			query = fmt.Sprintf(query, distance.Name+"_distance")
			got, want, nulls := column(t, conns["go"], query), column(t, conns["macro"], query), 0
			for i := range want {
				if got[i].Valid != want[i].Valid || math.Abs(got[i].Float64-want[i].Float64) > 1e-9 {
					t.Fatalf("%s: row %d is %v in Go and %v by macro", query, i, got[i], want[i])
				}
				if !want[i].Valid {
					nulls++
				}
			}
			if nulls == 0 || nulls > len(want)/2 {
				t.Errorf("%s: %d of %d rows are NULL", query, nulls, len(want))
			}
		}
	}
}

func TestGoFunctionsWinInsideStoredViews(t *testing.T) {
	conn := connections(t)["go"]
	if _, err := conn.ExecContext(t.Context(), `
		CREATE OR REPLACE MACRO memory.main.cosine_distance(a, b) AS -1;
		CREATE VIEW stored AS SELECT cosine_distance([1, 0], [0, 1])`); err != nil {
		t.Fatal(err)
	}
	if got := column(t, conn, "FROM stored")[0].Float64; got != 1 {
		t.Errorf("the view gave %v", got)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	if err := (&function{name: "f"}).execute(t.Context(), nil); err == nil {
		t.Error("no error")
	}
}
