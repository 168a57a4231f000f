package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/say"
	"lexshift/store"
)

// UnknownValue is the error for a value that no document has in a field.
type UnknownValue struct {
	Field, Value string
	Values       []string // that documents have, those most like it first
}

// Problem returns the message without the values, for a caller that shows those itself.
func (u UnknownValue) Problem() string {
	return fmt.Sprintf("no document has the %s %q", u.Field, u.Value)
}

func (u UnknownValue) Error() string {
	const shown = 12
	listed := strings.Join(u.Values[:min(shown, len(u.Values))], "; ")
	if more := len(u.Values) - shown; more > 0 {
		listed += " and " + say.Number(more) + " more"
	}
	return u.Problem() + ". Choose from: " + listed
}

// unknownValue returns the UnknownValue for a typed one. A field's values are like it by any of their words.
func unknownValue(ctx context.Context, db *store.DB, field, typed string, values []string) error {
	nearestFirst, err := db.Strings(ctx, `
		SELECT value FROM (
			SELECT value, lower(strip_accents(value)) AS bare, lower(strip_accents(trim($2))) AS typed
			FROM (SELECT unnest($1::VARCHAR[]) AS value))
		ORDER BY NOT contains(bare, typed),
			list_max(list_transform(
				[bare] || regexp_extract_all(bare, '[\pL\pN]+'),
				lambda part: jaro_winkler_similarity(part, typed))) DESC,
			value`,
		append([]string{}, values...), typed)
	if err != nil {
		return err
	}
	return UnknownValue{Field: field, Value: typed, Values: nearestFirst}
}

// ChooseGroups is SpellGroups for groups that must exist. The error is an Unanswerable with a line for each that is no value of the field.
func ChooseGroups(ctx context.Context, db *store.DB, field string, typed, values []string) ([]string, error) {
	groups := SpellGroups(typed, values)
	var unknown []error
	for _, group := range groups {
		if !slices.Contains(values, group) {
			unknown = append(unknown, fmt.Errorf("--groups: %w", unknownValue(ctx, db, field, group, values)))
		}
	}
	if unknown != nil {
		return nil, Unanswerable{errors.Join(unknown...)}
	}
	return groups, nil
}

// SpellGroups returns, once each, some typed groups as a field's values spell them, and any other as it was typed.
// Case does not matter. A value with commas may come in pieces, since a list is cut at every comma.
func SpellGroups(typed, values []string) (groups []string) {
	isUnknown := func(text string) bool { return findValue(values, text) == "" }
	if slices.ContainsFunc(typed, isUnknown) {
		typed = rejoinValues(values, typed)
	}
	for _, text := range typed {
		group := cmp.Or(findValue(values, text), strings.TrimSpace(text))
		if !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

// findValue returns the value that was typed, or else the first that differs from it only in case and in spaces around its commas, or "".
func findValue(values []string, typed string) string {
	if slices.Contains(values, typed) {
		return typed
	}
	isSamePiece := func(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }
	pieces := strings.Split(typed, ",")
	for _, value := range values {
		if slices.EqualFunc(strings.Split(value, ","), pieces, isSamePiece) {
			return value
		}
	}
	return ""
}

// rejoinValues puts the commas back between the pieces of a list that together make a value, the longest first.
func rejoinValues(values, pieces []string) (joined []string) {
	for len(pieces) > 0 {
		length := len(pieces)
		for length > 1 && findValue(values, strings.Join(pieces[:length], ",")) == "" {
			length--
		}
		joined = append(joined, strings.Join(pieces[:length], ","))
		pieces = pieces[length:]
	}
	return joined
}

// FieldValues returns, in order, the values that a corpus's documents have in one of GroupFields.
func FieldValues(ctx context.Context, db *store.DB, corpus, field string) ([]string, error) {
	return db.Strings(ctx, `
		SELECT DISTINCT (meta::MAP(VARCHAR, VARCHAR))[$2::VARCHAR] AS value FROM (SELECT DISTINCT meta FROM documents WHERE corpus = $1)
		WHERE value <> '' ORDER BY value`, corpus, field)
}
