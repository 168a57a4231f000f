package pieces

import (
	"fmt"
	"regexp"
	"unicode/utf8"
)

// whiteSpace is what \s means in tokenizers. In Go's regular expressions, it means only the spaces of ASCII.
const whiteSpace = `[\t-\r\x{85}\p{Z}]`

// knownPatterns gives the Go form of the regular expressions that checkpoints use. Others are refused, because tokenizers
// reads them with Oniguruma, whose dialect differs from Go's without giving an error.
var knownPatterns = map[string]string{
	` {2,}`:           ` {2,}`,
	` +`:              ` +`,
	`\s+`:             whiteSpace + `+`,
	`[\n\r\t]`:        `[\n\r\t]`,
	`\s{2,}|[\n\r\t]`: whiteSpace + `{2,}|[\n\r\t]`,
}

func newReplace(c *component) normalizer {
	var pattern struct{ String, Regex string }
	var content string
	c.required("pattern", &pattern)
	c.required("content", &content)

	expression := regexp.QuoteMeta(pattern.String)
	if pattern.String == "" {
		expression = knownPatterns[pattern.Regex]
	}
	compiled, err := regexp.Compile(expression)
	if expression == "" || err != nil {
		c.unsupported(fmt.Sprintf("the pattern %q", pattern.String+pattern.Regex))
	}
	return func(text []char) []char { return replace(text, compiled, content) }
}

// replace puts content in place of each match of a pattern, which cannot be empty. The content takes the offset of the match's last character.
func replace(text []char, pattern *regexp.Regexp, content string) []char {
	encoded := stringOf(text)
	matches := pattern.FindAllStringIndex(encoded, -1)
	if matches == nil {
		return text
	}
	replaced := make([]char, 0, len(text))
	doneChars, doneBytes := 0, 0
	for _, match := range matches {
		start := doneChars + utf8.RuneCountInString(encoded[doneBytes:match[0]])
		end := start + utf8.RuneCountInString(encoded[match[0]:match[1]])
		replaced = append(replaced, text[doneChars:start]...)
		for _, r := range content {
			replaced = append(replaced, char{r, text[end-1].offset})
		}
		doneChars, doneBytes = end, match[1]
	}
	return append(replaced, text[doneChars:]...)
}
