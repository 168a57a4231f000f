package udf

import (
	"database/sql/driver"

	"lexshift/internal/stats"
)

// qValues is stats.BenjaminiHochberg for the driver's values: a list of ps, and the least number of tests.
func qValues(arguments []driver.Value) (any, error) {
	ps, err := numbersOf("_q_values", arguments[0])
	if err != nil {
		return nil, err
	}
	tests, _ := arguments[1].(float64)
	return listOf(stats.BenjaminiHochberg(ps, int(tests))), nil
}
