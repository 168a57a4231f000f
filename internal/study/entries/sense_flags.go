package entries

import (
	"strconv"
	"strings"
)

// CutSense cuts the value of a flag at the separator after its first sense. A sense that holds the separator stands between double quotation marks.
func CutSense(typed, separator string) (sense, rest string, hasRest bool) {
	if quoted, err := strconv.QuotedPrefix(typed); err == nil && typed[0] == '"' {
		rest, hasRest = strings.CutPrefix(typed[len(quoted):], separator)
		if hasRest || rest == "" {
			sense, _ = strconv.Unquote(quoted) // which QuotedPrefix has checked
			return sense, rest, hasRest
		}
	}
	return strings.Cut(typed, separator)
}

// quoteSense returns a sense as CutSense reads it.
func quoteSense(sense, separator string) string {
	if strings.Contains(sense, separator) || strings.HasPrefix(sense, `"`) {
		return strconv.Quote(sense)
	}
	return sense
}

// SplitMerged returns the senses that a value of --merge names.
func SplitMerged(typed string) (senses []string) {
	for hasRest := true; hasRest; {
		var sense string
		sense, typed, hasRest = CutSense(strings.TrimSpace(typed), ",")
		senses = append(senses, sense)
	}
	return senses
}

// joinMerged returns the value of --merge for some senses.
func joinMerged(senses []string) string {
	quoted := make([]string, len(senses))
	for i, sense := range senses {
		quoted[i] = quoteSense(sense, ",")
	}
	return strings.Join(quoted, ",")
}
