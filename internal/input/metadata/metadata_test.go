package metadata

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lexshift/internal/input/date"
	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
)

type notes struct {
	progress.Silent
	text string
}

func (n *notes) Note(format string, args ...any) { n.text += fmt.Sprintf(format, args...) + "\n" }

// documents returns one for each source. What follows a # is the id of a document within its file.
func documents(sources ...string) (all []*Document) {
	for _, source := range sources {
		d := &Document{Source: filepath.FromSlash(source)}
		if _, id, found := strings.Cut(source, "#"); found {
			d.ID, d.Mark = id, "#"+id
		}
		all = append(all, d)
	}
	return all
}

// join applies a table to some documents, and returns its notes.
func join(t *testing.T, table string, options DateOptions, all []*Document) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte(table), 0o644); err != nil {
		t.Fatal(err)
	}
	report := new(notes)
	read, err := ReadTable(path, textfile.Encoding{}, &options, report)
	if err == nil {
		err = read.Apply(all, report)
	}
	if err == nil {
		err = options.Check()
	}
	return report.text, err
}

func mustJoin(t *testing.T, table string, all []*Document) string {
	t.Helper()
	said, err := join(t, table, DateOptions{}, all)
	if err != nil {
		t.Fatal(err)
	}
	return said
}

// outline gives each document's date and fields, as in "1901 author=Ann | 1902".
func outline(all []*Document) string {
	var lines []string
	for _, d := range all {
		facts := d.Merged()
		parts := []string{cmp.Or(facts.Date.String(), "undated")}
		for _, field := range slices.Sorted(maps.Keys(facts.Meta)) {
			parts = append(parts, field+"="+facts.Meta[field])
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return strings.Join(lines, " | ")
}

func expectOutline(t *testing.T, all []*Document, want string) {
	t.Helper()
	if got := outline(all); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func expectMentions(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in: %s", part, text)
		}
	}
}

func TestALaterSourceWinsAndALookupOnlyFillsIn(t *testing.T) {
	var r Record
	for _, step := range []struct {
		facts *Facts
		year  int
		from  string
	}{
		{&r.Name, 1901, FromName},
		{&r.Content, 1902, "the file's content"},
		{&r.Pattern, 1903, "--date-pattern"},
		{&r.Table, 1904, "--metadata"},
	} {
		*step.facts = Facts{Date: date.InYear(step.year), Meta: map[string]string{"from": step.from}}
		if got := r.Merged(); got.Date.Year != step.year || got.From != step.from || got.Meta["from"] != step.from {
			t.Errorf("with %s: %+v", step.from, got)
		}
	}
	r.Table = Facts{Doubt: DayOrMonth}
	r.Lookups = map[string]Facts{"author": {Date: date.InYear(1800)}}
	if got := r.Merged(); got.Date.Year != 1903 || got.Doubt != "" {
		t.Errorf("an undated table or a lookup changed the date: %+v", got)
	}
	if got := (Record{Lookups: r.Lookups}).Merged(); got.Date.Year != 1800 {
		t.Errorf("a lookup alone gives %+v", got)
	}
}

func TestARowFindsItsDocumentHoweverTheNameIsWritten(t *testing.T) {
	for _, key := range []string{
		"Café.txt.gz", "Café.txt", "Café", "CAFÉ.TXT", "Cafe\u0301.txt", " Café ",
		"old/Café.txt", `C:\My texts\old\Café.txt`, "/another/machine/Café",
	} {
		all := documents("/texts/old/Café.txt.gz", "/texts/old/tea.txt")
		mustJoin(t, "file,year\n"+key+",1901\n", all)
		if got := outline(all); got != "1901 | undated" {
			t.Errorf("%q gives %s", key, got)
		}
	}
}

func TestJoins(t *testing.T) {
	for _, c := range []struct {
		about, table string
		sources      []string
		want         string
	}{
		{"by id", "id,year\np2,1902\nP1,1901", []string{"a.csv#p1", "a.csv#p2"}, "1901 | 1902"},
		{"a file's row is for all in it", "file,year\na,1901", []string{"a.csv#p1", "a.csv#p2", "b.csv#p3"}, "1901 | 1901 | undated"},
		{"folders tell like names apart", "path,year\nx/a,1901\ny/a,1902", []string{"/y/a.txt", "/x/a.txt"}, "1902 | 1901"},
		{"case tells like names apart", "file,year\nA,1901\na,1902", []string{"a.txt", "A.txt"}, "1902 | 1901"},
		{"the column that names most", "id,name,year\n7,a,1901\nb,b,1902", []string{"a.txt", "b.txt"}, "1901 id=7 | 1902 id=b"},
		{"a column of any name", "year,shelf\n1901,a", []string{"a.txt"}, "1901"},
		{"a usual name before years that match by chance", "file,year\na,1901\nb,1902", []string{"a.txt", "1901.txt", "1902.txt"},
			"1901 | undated | undated"},
		{"the year where the date is empty", "file,date,year\na,1901-03-04,1900\nb,,1902", []string{"a.txt", "b.txt"}, "1901-03-04 | 1902"},
		{"month and day in their own columns", "file,year,month,day\na,1901,3,4\nb,1902,13,", []string{"a.txt", "b.txt"},
			"1901-03-04 day=4 month=3 | 1902 month=13"},
		{"a month and day before Christ", "file,year,month,day\na,-44,3,15", []string{"a.txt"}, "-44-03-15 day=15 month=3"},
		{"a month without a year", "file,year,month\na,,3", []string{"a.txt"}, "undated month=3"},
		{"a month by name", "file,year,month,day\na,1901,March,4", []string{"a.txt"}, "1901-03-04 day=4 month=March"},
		{"a row for no document settles the order", "file,date\na,03/04/1901\nz,03/25/1901", []string{"a.txt"}, "1901-03-04"},
		{"an open order leaves the year", "file,date\na,03/04/1901", []string{"a.txt"}, "1901"},
		{"the same row twice", "file,year\na,1901\na.txt,1901", []string{"a.txt"}, "1901"},
	} {
		t.Run(c.about, func(t *testing.T) {
			all := documents(c.sources...)
			mustJoin(t, c.table, all)
			expectOutline(t, all, c.want)
		})
	}
}

func TestTheOptionsChooseTheColumnAndTheOrder(t *testing.T) {
	all := documents("a.txt")
	_, err := join(t, "file,year,Sent on\na,1950,03/04/1901", DateOptions{Column: "sent_on", Order: date.DayFirst}, all)
	if err != nil {
		t.Fatal(err)
	}
	expectOutline(t, all, "1901-04-03 year=1950")

	_, err = join(t, "file,year\na,1950", DateOptions{Column: "sent"}, all)
	expectMentions(t, fmt.Sprint(err), `no column "sent"`, "file, year")
}

func TestBadTablesAreRefusedWithTheCause(t *testing.T) {
	for table, want := range map[string]string{
		"file,year\nb,1901\nb.txt,1902":    "lines 2 and 3 say different things of b.txt",
		"file,year\na,1901":                `line 2: "a" could be`,
		"file,year\n":                      "has a header and no rows",
		"file,year\nz,1901":                "no column holds the documents' file names or ids, such as a.txt",
		"b,1901\n":                         "has no header",
		"land,part\nPeru,south\nperu,west": "lines 2 and 3 say different things of peru",
	} {
		all := documents("/x/a.txt", "/y/a.txt", "/y/b.txt")
		all[0].Content.Set("land", "Peru")
		_, err := join(t, table, DateOptions{}, all)
		expectMentions(t, fmt.Sprint(err), want)
		expectOutline(t, all, "undated land=Peru | undated | undated")
	}
}

func TestWhatDoesNotMatchIsNamed(t *testing.T) {
	all := documents("a_1850.txt", "b.txt")
	all[0].Name.Date = date.InYear(1850)
	said := mustJoin(t, "file,year\na_1850,1901\nz,1902", all)
	expectMentions(t, said, "joined 1 document by the column file", `"z" (line 3)`, "1 document: b.txt", "a_1850.txt (1901, not 1850)")
}

func TestTablesAddUpAndAnEmptyCellRemovesAFact(t *testing.T) {
	all := documents("a.txt", "b.txt")
	mustJoin(t, "file,year,author,title\na,1901,Ann,Tides\nb,1902,Bo,Mills", all)
	mustJoin(t, "file,author,party\na,,green", all)
	expectOutline(t, all, "1901 party=green | 1902 author=Bo")
	mustJoin(t, "file,year\na,\nb,1950", all)
	expectOutline(t, all, "undated party=green | 1950 author=Bo")
	if title := all[0].Merged().Title; title != "Tides" {
		t.Errorf("the title is %q", title)
	}
}

func TestALookupTableJoinsOnAField(t *testing.T) {
	all := documents("a.txt", "b.txt", "c.txt")
	mustJoin(t, "file,year,land\na,1901,Peru\nb,,PERU\nc,,Mali", all)
	said := mustJoin(t, "Land,region,year\nperu,south,1821\nChad,middle,1960", all)
	expectOutline(t, all, "1901 land=Peru region=south | 1821 land=PERU region=south | undated land=Mali")
	expectMentions(t, said, "joined 2 documents by their field land", `"Chad" (line 3)`, "of that field: Mali", "not to 1 other")

	mustJoin(t, "land,coast\nPeru,yes", all)
	mustJoin(t, "land,region\nMali,west", all)
	expectOutline(t, all, "1901 coast=yes land=Peru | 1821 coast=yes land=PERU | undated land=Mali region=west")
}

func TestATableGivesTheSameFactsHoweverItIsSaved(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 100 {
		layout := pick("2006-01-02", "02/01/2006", "01/02/2006", "2.1.2006", "2 January 2006", "Jan 2 2006", "2006/01/02 15:04")
		separator := pick(",", ";", "\t", "|")
		order := random.Perm(3)
		line := func(cells ...string) string {
			return strings.Join([]string{cells[order[0]], cells[order[1]], cells[order[2]]}, separator)
		}
		var sources, rows, want []string
		for i := range 2 + random.IntN(8) {
			day := time.Date(1800+random.IntN(200), time.Month(1+random.IntN(12)), 1+random.IntN(28), 0, 0, 0, 0, time.UTC)
			if i == 0 { // one date must show the order of day and month
				day = time.Date(1900, 3, 25, 0, 0, 0, 0, time.UTC)
			}
			sources = append(sources, fmt.Sprintf("/texts/t%d.txt", i))
			name := fmt.Sprintf(pick("t%d", "T%d.TXT", "texts/t%d.txt"), i)
			rows = append(rows, line(name, day.Format(layout), fmt.Sprintf(`"Lee, A%d"`, i))+pick("", "", "\n"))
			want = append(want, fmt.Sprintf("%s author=Lee, A%d", day.Format(time.DateOnly), i))
		}
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		header := line(pick("file", "File Name", "ID"), pick("date", "DATE", "publication_date"), pick("author", " Author"))
		table := pick("", "\ufeff", "Our texts\n\n") + header + "\n" + strings.Join(rows, "\n")
		table = strings.ReplaceAll(table, "\n", pick("\n", "\r\n"))

		all := documents(sources...)
		mustJoin(t, table, all)
		if got := outline(all); got != strings.Join(want, " | ") {
			t.Fatalf("%s\ngives %s", table, got)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern string
		sources []string
		want    string
	}{
		{`(?P<Land>[A-Z]+)_\d+_(?P<year>\d{4})`, []string{"/1800/ARG_01_1946.txt", "notes.txt"}, "1946 land=ARG | undated"},
		{`_(\d+)$`, []string{"a_1_1850.txt.gz"}, "1850"},
		{`(\d{4})/[^/]*$`, []string{"/texts/1850/a_1999.txt"}, "1850"},
		{`^([^/]{4})`, []string{"/texts/1850_a.txt"}, "1850"},
		{`(?P<year>\d{4})(?P<month>\d\d)`, []string{"185003.txt"}, "1850-03 month=03"},
		{`(\d\d-\d\d-\d{4})`, []string{"03-04-1901.txt", "25-04-1901.txt"}, "1901-04-03 | 1901-04-25"},
		{`(?P<shelf>[a-z]+)_`, []string{"ab_1.txt"}, "undated shelf=ab"},
		{`_(\w+)`, []string{"a_1850.txt", "b_nd.txt"}, "1850 | undated"},
		{`(\d{4})`, []string{"posts_1850.csv#1999"}, "1850"},
	} {
		var p Pattern
		all := documents(c.sources...)
		if err := errors.Join(p.Set(c.pattern), p.Apply(all, &DateOptions{}, progress.Silent{})); err != nil {
			t.Fatal(err)
		}
		expectOutline(t, all, c.want)
	}
}

func TestACenturyCompletesAPatternsTwoDigits(t *testing.T) {
	var p Pattern
	all := documents("news95.txt", "news04.txt", "news500102.txt")
	if err := errors.Join(p.Set(`news(\d+)`), p.Apply(all, &DateOptions{Century: 1950}, progress.Silent{})); err != nil {
		t.Fatal(err)
	}
	expectOutline(t, all, "1995 | 2004 | 1950-01-02")
}

func TestBadPatternsAreRefusedWithTheCause(t *testing.T) {
	for pattern, want := range map[string]string{
		`\d{4}`:       "name the group that holds the year",
		`(\w)_(\d+)`:  "name the group that holds the year",
		`(`:           "missing closing )",
		`x(\d{4})`:    "matches none of the file names, such as a_1850.txt",
		`^([a-z]+)_1`: `in a_1850.txt it cannot read "a"`,
		`(\d\d)\.txt`: "--century 1900",
	} {
		var p Pattern
		err := p.Set(pattern)
		if err == nil {
			err = p.Apply(documents("a_1850.txt"), &DateOptions{}, progress.Silent{})
		}
		expectMentions(t, fmt.Sprint(err), want)
	}
}

func TestACopyInheritsWhatItWasNotToldItself(t *testing.T) {
	all := documents("/old/a.txt", "/new/a.txt", "/new/b.txt")
	mustJoin(t, "path,year,author,party\nold/a,1901,Ann,green\nnew/b,1950,Bo,", all)
	all[0].Pattern.Set("shelf", "7")
	all[1].Inherit(all[0])
	all[2].Inherit(all[0])
	expectOutline(t, all, "1901 author=Ann party=green shelf=7 | 1901 author=Ann party=green shelf=7 | 1950 author=Bo party=green")
}
