package corpus

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// repliesPath matches the path of a list of replies, which need no dates to be known as such.
	repliesPath = regexp.MustCompile(`(?i)(?:replies|comments|answers|responses)(?:\.|$)`)
	// borrowedPath matches the path of texts that a record only shows: another's post, or its own text in another state.
	borrowedPath = regexp.MustCompile(`(?i)quot|retweet|repost|reblog|referenc|forward|shared|embed|attach|related|parent|ancestor|reply_?to|` +
		`history|edits|version|revision|snapshot|translat`)
)

// takeReplies removes from a record the lists of texts that answer its own, and returns these with the new index of that.
// They are named as replies, or have dates and words of their own. The words of a text's links or sentences are in that text.
func (r *jsonRecord) takeReplies(text int) (replies []map[string]any, at int) {
	own := r.members[text]
	isOwnPost := func(object map[string]any) bool {
		return r.isDated(object) && r.holdsText(object) && !strings.Contains(r.textOf(own.value), r.textOf(object))
	}
	var kept []jsonMember
	for i, m := range r.members {
		objects := objectsIn(m.value)
		switch {
		case i == text:
			at = len(kept)
		case objects == nil || m.isOfAccount:
		case !slices.ContainsFunc(objects, isOwnPost) && (!m.isReplies || !slices.ContainsFunc(objects, r.holdsText)):
		case m.isBorrowed:
			r.noteOnce(fmt.Sprintf("The texts in the field %.60s of JSON records are taken for quotations or versions, and make no documents.", m.key))
		default:
			replies = append(replies, slices.DeleteFunc(objects, func(object map[string]any) bool { return !r.holdsText(object) })...)
			continue
		}
		kept = append(kept, m)
	}
	r.members = kept
	return replies, at
}
