package textfile

import (
	"regexp"
	"strings"
)

// mojibake matches what the bytes of UTF-8 become when they are read as Latin-1 or Windows-1252: a quotation mark or a dash,
// a letter before a control character, an accent after a small letter, or two letters of another alphabet.
var mojibake = regexp.MustCompile(`â€|[Â-Þàâãð][\x{80}-\x{9F}]|[a-z][ÃÄÅÈ][\x{A0}-\x{BF}]|(?:[ÎÏÐÑ×ØÙ][\x{A0}-\x{BF}]){2}`)

// HasMojibake reports whether a text was once UTF-8 that a program took for Latin-1, as in cafÃ©. Such a text passes Check.
func HasMojibake(text string) bool {
	for at := 0; ; at++ { // The pattern is slow, so it is tried only where a sign follows a letter from À to ÿ.
		next := strings.IndexByte(text[at:], 0xC3)
		if next < 0 {
			return false
		}
		at += next
		after := text[min(at+2, len(text)):]
		isSign := strings.HasPrefix(after, "\xC2") || strings.HasPrefix(after, "€")
		if isSign && mojibake.MatchString(text[max(at-1, 0):min(at+8, len(text))]) {
			return true
		}
	}
}
