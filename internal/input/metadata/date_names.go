package metadata

import (
	"regexp"
	"strings"
	"sync"

	"lexshift/internal/input/sheet"
)

// dateNames are the usual names of a column of dates, the likeliest first.
var dateNames = []string{
	"date", "year", "publication date", "publication year", "pub date", "pub year", "published", "published at", "reference year",
	"date created", "date from", "created at", "created", "created utc", "timestamp", "datetime", "datum", "jahr", "anul", "an", "année", "fecha", "año",
	"web publication date", "timestamp ms",
}

var usualDates = sheet.NewHeader(dateNames)

// IsDateName reports whether a field has one of the usual names of a document's date.
func IsDateName(name string) bool { return usualDates.Find(name) >= 0 }

// kindNames has, for each kind, the words that name it in a column, an attribute or a label, without their spaces.
var kindNames = []struct {
	kind  Kind
	names func() *regexp.Regexp
}{
	{Written, withWordForDate(`written|writing|composed|composition|orig|origin|entstehung|entstehungs`)},
	{Performed, withWordForDate(`(?:first)?(?:premiere|première|premiered|performed|performance)|uraufführung`)},
	{Printed, withWordForDate(`(?:first|original|originally)?(?:print|printed|printing|published|publication|pub)|firstedition|erstdruck`)},
	{Edition, withWordForDate(`(?:this|source)?edition|reprint|reprinted`)},
	{Downloaded, withWordForDate(`(?:last|down|up)?(?:load|loaded|retrieved|retrieval|access|accessed|crawl|crawled|scraped|fetched|indexed|` +
		`harvested|archived|export|exported|added|modified|update|updated|scanned|digitized|digitised|digitization)`)},
	{AccountMade, withWordForDate(`\w*(?:user|author|account|owner|profile|actor|sender|channel)(?:created|creation|joined|registered)`)},
	{Born, withWordForDate(`(?:\w*author)?(?:born|birth)`)},
	{Died, withWordForDate(`(?:\w*author)?(?:died|death)`)},
}

// withWordForDate matches names such as written, date written, year of writing and written_on.
// It is compiled when first needed, since most commands read no dates.
func withWordForDate(names string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:date|year)(?:of)?)?(?:` + names + `)(?:date|year|time|at|on|utc|jahr|datum)?$`)
	})
}

var withoutSeparators = strings.NewReplacer(" ", "", "_", "", "-", "", ".", "")

// KindOf returns the kind of date that a name speaks of, or "" if it names none.
func KindOf(name string) Kind {
	joined := withoutSeparators.Replace(strings.ToLower(name))
	for _, known := range kindNames {
		if known.names().MatchString(joined) {
			return known.kind
		}
	}
	if IsDateName(name) {
		return Stated
	}
	return ""
}
