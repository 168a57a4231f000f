// Package wording translates the program's messages for the reader of a page.
//
// Errors, notes and warnings name what to change in the terms of the command line, as "--groups" or "lexshift analyse". A terminal
// prints them as they are. A page passes each through Page.Reword, which works on the text, as a message catalogue does,
// because a run's warnings are stored as text, also by earlier versions of the program.
package wording

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Page is what a message can refer to on one page.
type Page struct {
	// Fields has the label of each field of the page's form, by the flag that does the same, without its dashes.
	Fields map[string]string
}

// The words that mark what only a terminal can do.
const (
	CommandMark = "the terminal command "
	OptionMark  = "the terminal's option "
)

const (
	quotation = `"(?:[^"\\\n]|\\.)*"`
	flag      = `--[a-z][a-z-]*[a-z]`
	shellWord = `(?:'[^'\n]*'(?:\\''[^'\n]*')*|[^\s;,]+)`
	commands  = `analyse|annotate|compact|concordance|drop|eval|explain|export|import|info|ingest|keywords|rank|run|senses|serve|sql|train`
	// command matches a command with its arguments and flags. It may take in a further word or two of the sentence, which does no harm.
	command = `lexshift (?:` + commands + `)\b(?: DB)?(?:(?: ` + shellWord + `)? ` + flag + `(?:[ =]` + shellWord + `)??)*`
)

var (
	quotations = regexp.MustCompile(quotation)
	// mention matches a command, or else a flag with the character before it. Two hyphens within a word are a dash.
	mention = regexp.MustCompile(`(` + command + `)|(^|[\s(])(` + flag + `)`)
)

// Reword returns a message as the page says it. A remedy that the pages have their own way to is replaced by that, and a flag
// by the label of its field. Any other flag or command is marked as the terminal's. Text between quotation marks is the reader's own, and stays.
func (p Page) Reword(message string) string {
	if !strings.Contains(message, "--") && !strings.Contains(message, "lexshift ") && !strings.Contains(message, "PATH") {
		return message
	}
	message, restore := hideQuotations(message)
	for _, t := range translations {
		message = t.terminal.ReplaceAllString(message, t.page)
	}
	var worded strings.Builder
	end := 0
	for _, at := range mention.FindAllStringSubmatchIndex(message, -1) {
		isCommand := at[2] >= 0
		start := at[0]
		if !isCommand {
			start = at[6]
		}
		worded.WriteString(message[end:start])
		end = at[1]
		text := p.nameOf(message[start:end], isCommand)
		if beginsSentence(message, start) {
			text = capitalised(text)
		}
		worded.WriteString(text)
	}
	return restore.Replace(worded.String() + message[end:])
}

// nameOf returns what the page calls a command or a flag.
func (p Page) nameOf(text string, isCommand bool) string {
	if isCommand {
		return CommandMark + text
	}
	if label, hasField := p.Fields[strings.TrimPrefix(text, "--")]; hasField {
		return "“" + label + "”"
	}
	return OptionMark + text
}

// hideQuotations puts a numbered stand-in in the place of each quotation, and returns what puts them back.
func hideQuotations(message string) (hidden string, restore *strings.Replacer) {
	var pairs []string
	hidden = quotations.ReplaceAllStringFunc(message, func(quoted string) string {
		standIn := fmt.Sprintf(`"%d"`, len(pairs))
		pairs = append(pairs, standIn, quoted)
		return standIn
	})
	return hidden, strings.NewReplacer(pairs...)
}

// beginsSentence reports whether a place in a message follows a full stop, or is the start of a message that ends in one.
func beginsSentence(message string, at int) bool {
	if at == 0 {
		return strings.HasSuffix(message, ".")
	}
	return strings.HasSuffix(message[:at], ". ")
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
