package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/sheet"
)

// jsonMember is a value of a JSON record that is not taken apart any further: anything but a small object.
type jsonMember struct {
	parent string // the keys above it, each with a dot after it
	key    string
	depth  int
	value  any
	role
}

func (m jsonMember) path() string { return m.parent + m.key }

func (m jsonMember) isMap() bool {
	_, isObject := m.value.(map[string]any)
	return isObject
}

// role is what a member's path says of it.
type role struct {
	textRank int // of its name among those of a text, the likeliest 0; -1 if it is no text
	// hasTextName and hasDateName are true also where it is not the record's own text or date, as an account's is not.
	hasTextName, hasDateName bool
	isOwnDate, isAskedDate   bool // by the usual names, and by --date-column
	isID, isOfAccount        bool
	isReplies, isBorrowed    bool // by repliesPath and borrowedPath
}

// account matches the path of an object about who posted a text. Its date, id and text are not the post's.
var account = regexp.MustCompile(`(?i)(?:^|[._])(?:user|author|account|owner|profile|actor|sender|channel|creator)\.`)

// roleOf is asked for every member of every record, and so remembers its answers.
func (s *source) roleOf(parent, key string) role {
	const mostKept = 10_000
	if r, known := s.roles[[2]string{parent, key}]; known {
		return r
	} else if len(s.roles) == 0 || len(s.roles) > mostKept {
		s.roles = map[[2]string]role{}
	}
	var endings []string // of the path, by any of which a flag may name it
	for path, more := parent+key, true; more && path != key; _, path, more = strings.Cut(path, ".") {
		endings = append(endings, path)
	}
	names := sheet.NewHeader(append(endings, key))
	r := role{isOfAccount: account.MatchString(parent), hasDateName: metadata.IsDateName(key)}
	r.isID, r.isAskedDate = names.Find(idNames...) >= 0, names.Find(s.Dates.Column) >= 0
	r.isOwnDate = r.hasDateName && (parent == "" || !r.isOfAccount && metadata.KindOf(parent+key) == "") // crawl.date has a kind
	r.isReplies, r.isBorrowed = repliesPath.MatchString(parent+key), borrowedPath.MatchString(parent+key)
	wanted := textNames
	if s.TextColumn != "" {
		wanted = []string{s.TextColumn}
	}
	r.textRank = slices.IndexFunc(wanted, func(name string) bool { return names.Find(name) >= 0 })
	if r.hasTextName = r.textRank >= 0; r.isOfAccount && s.TextColumn == "" {
		r.textRank = -1
	}
	s.roles[[2]string{parent, key}] = r
	return r
}

// newRecord takes an object apart, the shallower members first.
func (s *source) newRecord(object map[string]any, line int) jsonRecord {
	r := jsonRecord{source: s, line: line}
	for queue := []jsonMember{{value: object, depth: -1}}; len(queue) > 0; queue = queue[1:] {
		outer := queue[0]
		values, parent := outer.value.(map[string]any), strings.TrimPrefix(outer.path()+".", ".")
		for _, key := range slices.Sorted(maps.Keys(values)) {
			m := jsonMember{parent, key, outer.depth + 1, unwrapped(values[key]), s.roleOf(parent, key)}
			if inner, isObject := m.value.(map[string]any); isObject && !isMap(inner) {
				queue = append(queue, m)
			} else {
				r.members, r.hasAskedDate = append(r.members, m), r.hasAskedDate || m.isAskedDate
			}
		}
	}
	return r
}

// unwrapped returns the value inside an object such as MongoDB's {"$date": …}, and any other value as it is.
func unwrapped(value any) any {
	if object, _ := value.(map[string]any); len(object) == 1 {
		for key, inner := range object {
			if key == "$date" || key == "$oid" || strings.HasPrefix(key, "$number") {
				return unwrapped(inner)
			}
		}
	}
	return value
}

// isMap reports whether an object's keys are data, such as words or ids, and not the names of fields.
// Many values of one type tell that, sooner than many of mixed types, and so do a few records under keys with digits.
func isMap(object map[string]any) bool {
	const mostAlike, mostStrings, mostMixed = 24, 100, 500
	types, areIDs := map[reflect.Type]bool{}, true
	for key, value := range object {
		types[reflect.TypeOf(value)] = true
		areIDs = areIDs && strings.ContainsAny(key, "0123456789")
	}
	switch {
	case len(types) != 1:
		return len(object) > mostMixed
	case types[reflect.TypeFor[string]()]:
		return len(object) > mostStrings
	default:
		return len(object) > mostAlike || areIDs && types[reflect.TypeOf(object)]
	}
}

// objectsIn returns the objects in a list, in lists within it, or in a map. Those in a map get their key for an id, if they have none.
func objectsIn(value any) (objects []map[string]any) {
	items, _ := value.([]any)
	if keyed, isObject := value.(map[string]any); isObject {
		for _, key := range slices.Sorted(maps.Keys(keyed)) {
			if object, isObject := keyed[key].(map[string]any); isObject && object["id"] == nil {
				object["id"] = key
			}
			items = append(items, keyed[key])
		}
	}
	for _, item := range items {
		if object, isObject := item.(map[string]any); isObject {
			objects = append(objects, object)
		} else {
			objects = append(objects, objectsIn(item)...)
		}
	}
	return objects
}

// jsonRecord finds the text and the date among the members of a record.
type jsonRecord struct {
	*source
	members      []jsonMember
	line         int
	hasAskedDate bool
}

// text returns the index of the shallowest member with the name of a text, and of equally shallow ones the likeliest name's, or -1.
func (r jsonRecord) text() (at int, err error) {
	at, tied := -1, -1
	for i, m := range r.members {
		switch {
		case m.textRank < 0 || m.isMap() || at >= 0 && m.depth > r.members[at].depth:
		case at < 0 || m.textRank < r.members[at].textRank:
			at, tied = i, -1
		case m.textRank == r.members[at].textRank && cellOf(m.value) != cellOf(r.members[at].value):
			tied = i
		}
	}
	if tied >= 0 {
		return at, r.tie("text", r.members[at], r.members[tied])
	}
	return at, nil
}

func (r jsonRecord) tie(what string, a, b jsonMember) error {
	return r.errorAt(r.line, "both %.60s and %.60s could be the %s; choose one, as in --%[3]s-column %.60[1]s", a.path(), b.path(), what)
}

// isDate reports whether a member can be the date of the record's text.
func (r jsonRecord) isDate(m jsonMember) bool {
	return m.isAskedDate || m.isOwnDate && !r.hasAskedDate
}

// date returns a member that holds the date: one beside the text, else the shallowest that is not beside another text.
func (r jsonRecord) date(text jsonMember) (best jsonMember, err error) {
	var dates []jsonMember
	for _, m := range r.members {
		if !r.isDate(m) || sheet.Missing(cellOf(m.value)) {
			continue
		}
		if m.parent == text.parent {
			return m, nil
		}
		isOfAnother := !strings.HasPrefix(text.parent, m.parent) && slices.ContainsFunc(r.members, func(other jsonMember) bool {
			return other.key == text.key && other.parent != text.parent && other.parent != "" && strings.HasPrefix(m.parent, other.parent)
		})
		if (!isOfAnother || r.hasAskedDate) && (dates == nil || m.depth == dates[0].depth) {
			dates = append(dates, m)
		}
	}
	year := func(m jsonMember) int {
		reading, _ := new(date.Column).Parse(cellOf(m.value))
		return reading.Year()
	}
	for _, m := range dates {
		if m.parent != dates[0].parent && year(m) != year(dates[0]) {
			return best, r.tie("date", dates[0], m)
		}
	}
	return append(dates, best)[0], nil
}

// fields returns the record as a row. A member has its own key for a name, or its path where that key is taken or would mislead.
func (r jsonRecord) fields(text int) (f fields, err error) {
	var own jsonMember
	if text >= 0 {
		own = r.members[text]
	}
	dated, err := r.date(own)
	if err != nil {
		return f, err
	}
	taken := map[string]bool{}
	for i, m := range r.members {
		if m.isMap() {
			r.noteOnce(fmt.Sprintf("Left out the field %.60s of JSON records, since it is a map of many keys and no set of fields.", m.key))
			continue
		}
		name, cell := m.key, cellOf
		misleads := m.hasTextName && m.parent != own.parent || m.isAskedDate || m.hasDateName && !r.hasAskedDate || m.isID && m.isOfAccount
		switch isDate := r.isDate(m) && m.parent == dated.parent; {
		case i == text:
			name, cell = cmp.Or(r.TextColumn, name), r.textOf
		case isDate && m.isAskedDate:
			name = r.Dates.Column
		case !isDate && (misleads || taken[strings.ToLower(name)]):
			name = cmp.Or(m.parent, "outer.") + m.key
		}
		taken[strings.ToLower(name)] = true
		f.names, f.values = append(f.names, name), append(f.values, cell(m.value))
	}
	f.names = sheet.NewHeader(f.names)
	return f, nil
}

// textOf is cellOf for a text, in which an object, such as a line or a link, stands for its own text.
func (r jsonRecord) textOf(value any) string {
	switch v := value.(type) {
	case map[string]any:
		part := r.newRecord(v, r.line)
		if at, _ := part.text(); at >= 0 {
			return r.textOf(part.members[at].value)
		}
		items, _ := part.collection()
		return r.textOf(items)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = r.textOf(item)
		}
		return cellOf(items)
	}
	return cellOf(value)
}

// holdsText reports whether an object has a text, or a list of others that have one.
func (r jsonRecord) holdsText(object map[string]any) bool {
	inner := r.newRecord(object, r.line)
	at, _ := inner.text()
	if at >= 0 {
		return true
	}
	items, _ := inner.collection()
	return items != nil
}

// collection returns the objects of the shallowest lists or maps that hold texts, and the record's other members.
func (r jsonRecord) collection() (items []any, others []jsonMember) {
	depth := -1
	for _, m := range r.members {
		objects := objectsIn(m.value)
		if depth >= 0 && m.depth > depth || !slices.ContainsFunc(objects, r.holdsText) {
			others = append(others, m)
			continue
		}
		depth = m.depth
		for _, object := range objects {
			items = append(items, object)
		}
	}
	return items, others
}

// isDated reports whether an item of a collection has a date.
func (r jsonRecord) isDated(item any) bool {
	object, _ := item.(map[string]any)
	inner := r.newRecord(object, r.line)
	return slices.ContainsFunc(inner.members, inner.isDate)
}

// cellOf joins a list of words with spaces, and any other list with line breaks.
func cellOf(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return strings.TrimSpace(v)
	case []any:
		items, joint := make([]string, len(v)), " "
		for i, item := range v {
			if items[i] = cellOf(item); strings.Contains(items[i], " ") {
				joint = "\n"
			}
		}
		return strings.Join(items, joint)
	}
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}
