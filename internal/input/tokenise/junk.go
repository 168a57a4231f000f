package tokenise

import (
	"html"
	"regexp"
	"strings"
	"unicode/utf8"
)

// MaxWord is the most characters in a word. What is longer is encoded data or text that has lost its spaces.
const MaxWord = 200

// Junk counts what was kept from becoming words.
type Junk struct {
	Tags, Entities, Links, ColourCodes int
	LongWords                          int
	// Unsegmented counts the passages in a script without spaces between words, which the rules cannot divide rightly.
	Unsegmented int
}

// Add adds another's counts.
func (j *Junk) Add(other Junk) {
	*j = Junk{
		j.Tags + other.Tags, j.Entities + other.Entities, j.Links + other.Links,
		j.ColourCodes + other.ColourCodes, j.LongWords + other.LongWords, j.Unsegmented + other.Unsegmented,
	}
}

// Only HTML's own tags count, and their attributes need values, since editors write <et> or <a deo> for words that they supply.
const (
	inlineTags = `a|abbr|b|big|cite|code|del|em|font|i|ins|mark|s|small|span|strike|strong|sub|sup|tt|u|wbr`
	blockTags  = `article|blockquote|body|center|dd|div|dl|dt|figcaption|figure|h[1-6]|head|hr|html|iframe|li|ol|p|pre|section|table|tbody|td|th|thead|title|tr|ul`
	attributes = `(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'|[^\s>]+))*\s*/?>`
)

var (
	colourCode   = regexp.MustCompile("\x1b(?:\\[[0-?]*[ -/]*[@-~]|\\([A-Z])")
	entity       = regexp.MustCompile(`&(?:amp;)*(?:#\d+|#[xX][\da-fA-F]+|[a-zA-Z][a-zA-Z\d]+);`)
	hiddenMarkup = regexp.MustCompile(`(?is)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>`)
	tag          = regexp.MustCompile(`(?i)</?(?:(` + blockTags + `)|(br|img)|` + inlineTags + `)` + attributes)
	// A link is Markdown's, whose label stays, or a bare address.
	link = regexp.MustCompile(`\[([^\[\]]*)\]\((?:https?://|www\.|/)[^\s()]*(?:\([^\s()]*\)[^\s()]*)*\)|` +
		`(?:\b(?:https?|ftp)://|\bwww\.[a-z\d-]+\.)[^\s<>"]*[^\s<>".,;:!?)\]]`)
)

// cleaned returns a text without its junk, which it counts. Of tokenized text it removes only the colour codes.
func (t *Tokeniser) cleaned(text string) string {
	if t.rules.Version < junkVersion {
		return text
	}
	// replace looks for a pattern only if the text has one of some signs of it, which is many times faster.
	replace := func(pattern *regexp.Regexp, count *int, by func(found string) string, signs ...string) {
		for _, sign := range signs {
			if strings.Contains(text, sign) {
				text = pattern.ReplaceAllStringFunc(text, func(found string) string {
					replacement := by(found)
					if replacement != found {
						*count++
					}
					return replacement
				})
				return
			}
		}
	}
	nothing := func(string) string { return "" }
	if replace(colourCode, &t.Junk.ColourCodes, nothing, "\x1b"); t.rules.Tokenized {
		return text
	}
	replace(entity, &t.Junk.Entities, decodeEntity, "&")
	replace(hiddenMarkup, &t.Junk.Tags, nothing, "<!--", "</")
	supplied := t.suppliedLetters(text)
	replace(tag, &t.Junk.Tags, func(found string) string {
		if supplied[strings.ToLower(found)] {
			return found
		}
		return spaceOfTag(found)
	}, "<")
	replace(link, &t.Junk.Links, func(found string) string {
		if label := link.FindStringSubmatch(found)[1]; !link.MatchString(label) {
			return label
		}
		return ""
	}, "://", "www.", "](/")
	if needsSegmenting(text) {
		t.Junk.Unsegmented++
	}
	return t.withPlainHyphens(text)
}

var bareTag = regexp.MustCompile(`<(?:` + inlineTags + `)>`)

// suppliedLetters returns, in lower case, what looks like a tag but is an editor's. It is never closed, and follows a letter,
// as in w<a>s, or stands as a word. In Latin it may begin a word too.
func (t *Tokeniser) suppliedLetters(text string) map[string]bool {
	if t.rules.Version < scriptsVersion || !strings.Contains(text, "<") {
		return nil
	}
	text = strings.ToLower(text)
	supplied := map[string]bool{"<wbr>": false}
	for _, match := range bareTag.FindAllStringIndex(text, -1) {
		found := text[match[0]:match[1]]
		before, _ := utf8.DecodeLastRuneInString(text[:match[0]])
		after, _ := utf8.DecodeRuneInString(text[match[1]:])
		standsAlone := before != '>' && after != '<' && !IsWord(string(after))
		if _, known := supplied[found]; !known && (inWord(before) || standsAlone || t.rules.Language == "la" && inWord(after)) {
			supplied[found] = !strings.Contains(text, "</"+found[1:])
		}
	}
	return supplied
}

// decodeEntity also decodes one that was escaped again, as &amp;nbsp; is. It leaves alone what only looks like one.
func decodeEntity(found string) string {
	single := "&" + strings.ReplaceAll(found[1:], "amp;", "")
	if decoded := html.UnescapeString(single); utf8.RuneCountInString(decoded) <= 2 {
		return strings.ReplaceAll(decoded, "\u200b", "")
	}
	return found
}

// spaceOfTag returns what stands for a tag: the end of a paragraph, a space, or inside a line nothing.
func spaceOfTag(found string) string {
	switch m := tag.FindStringSubmatch(found); {
	case m[1] != "":
		return "\n\n"
	case m[2] != "":
		return "\n"
	}
	return ""
}

// Transcribers of blackletter type = for its double hyphen. Inside a line that is taken for one only in German.
var (
	equalsAtEnd  = regexp.MustCompile(`(\pL\pM*)=([ \t]*\n\s*\pL)`)
	equalsInWord = regexp.MustCompile(`(\pL\pM*\pL\pM*)=(\pL\pM*\pL)`)
)

func (t *Tokeniser) withPlainHyphens(text string) string {
	if strings.Contains(text, "=") {
		if text = equalsAtEnd.ReplaceAllString(text, "$1-$2"); t.rules.Language == "de" {
			// Twice, since two matches cannot share the short middle of a compound.
			text = equalsInWord.ReplaceAllString(equalsInWord.ReplaceAllString(text, "$1-$2"), "$1-$2")
		}
	}
	return strings.ReplaceAll(text, "⸗", "-")
}

func isTooLong(word string) bool {
	return len(word) > MaxWord && utf8.RuneCountInString(word) > MaxWord
}

// withoutLongWords returns a sentence in which an ellipsis stands for each stretch without a space that is too long for a word.
func withoutLongWords(text string) string {
	parts := strings.Fields(text)
	for i, part := range parts {
		if isTooLong(part) {
			parts[i] = "[…]"
		}
	}
	return strings.Join(parts, " ")
}
