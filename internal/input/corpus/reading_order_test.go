package corpus

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func TestScannedPagesAreReadInTheirOrder(t *testing.T) {
	equiv := func(text string) string { return "<TextEquiv><Unicode>" + text + "</Unicode></TextEquiv>" }
	region := func(id, text string) string {
		return fmt.Sprintf(`<TextRegion id=%q><TextLine>%s</TextLine>%s</TextRegion>`, id, equiv(text), equiv(text))
	}
	ref := func(index int, id string) string {
		return fmt.Sprintf(`<RegionRefIndexed index="%d" regionRef=%q/>`, index, id)
	}
	page := func(order, regions string) string {
		return "<PcGts><Page><ReadingOrder>" + order + "</ReadingOrder>" + regions + "</Page></PcGts>"
	}
	block := func(id, next string) string {
		return fmt.Sprintf(`<TextBlock ID=%q IDNEXT=%q><TextLine ID="line-%[1]s"><String ID="word-%[1]s" CONTENT=%[1]q/></TextLine></TextBlock>`, id, next)
	}
	alto := func(order, blocks string) string {
		return "<alto>" + order + "<Layout><Page><PrintSpace>" + blocks + "</PrintSpace></Page></Layout></alto>"
	}
	regions := region("d", "d") + region("c", "c") + region("b", "b") + region("a", "a")
	for name, content := range map[string]string{
		"groups in a group": page(`<OrderedGroup><OrderedGroupIndexed index="1">`+ref(1, "d")+ref(0, "c")+`</OrderedGroupIndexed>`+
			`<OrderedGroupIndexed index="0">`+ref(0, "a")+ref(1, "b")+`</OrderedGroupIndexed></OrderedGroup>`, regions),
		"unordered groups": page(`<UnorderedGroup><RegionRef regionRef="a"/><OrderedGroup>`+ref(5, "c")+ref(2, "b")+ref(7, "gone")+`</OrderedGroup></UnorderedGroup>`, regions),
		"regions in a region": page(`<OrderedGroup>`+ref(0, "a")+`<OrderedGroupIndexed index="1" regionRef="x">`+ref(0, "b")+`</OrderedGroupIndexed></OrderedGroup>`,
			`<TextRegion id="d">`+equiv("d")+`</TextRegion><TextRegion id="x">`+region("c", "c")+region("b", "b")+equiv("c b")+`</TextRegion>`+region("a", "a")),
		"a table":         page(`<OrderedGroup>`+ref(0, "x")+ref(1, "c")+`</OrderedGroup>`, region("d", "d")+region("c", "c")+`<TableRegion id="x">`+region("a", "a")+region("b", "b")+`</TableRegion>`),
		"chains":          alto("", block("b", "")+block("a", "b")+block("d", "elsewhere")+block("c", "d")),
		"a circle":        alto("", block("a", "b")+block("c", "d")+block("b", "c")+block("d", "a")),
		"composed blocks": alto("", block("d", "")+`<ComposedBlock ID="x" IDNEXT="d">`+block("c", "")+block("b", "c")+`</ComposedBlock>`+block("a", "x")),
		"ALTO's order": alto(`<ReadingOrder><OrderedGroup><ElementRef REF="a line-b"/><UnorderedGroup><ElementRef REF="word-c"/></UnorderedGroup></OrderedGroup></ReadingOrder>`,
			block("d", "c")+block("c", "")+block("b", "")+block("a", "d")),
	} {
		if got := outline(t, "p.xml", content, ""); got != "() a b c d" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestRegionsThatAreNoRunningTextAreCounted(t *testing.T) {
	region := func(attributes, text string) string {
		return "<TextRegion " + attributes + "><TextEquiv><Unicode>" + text + "</Unicode></TextEquiv></TextRegion>"
	}
	block := func(tags, text string) string {
		return fmt.Sprintf(`<TextBlock TAGREFS=%q><TextLine><String CONTENT=%q/></TextLine></TextBlock>`, tags, text)
	}
	for _, content := range []string{
		"<PcGts><Page>" + region(`custom="readingOrder {index:0;} structure {type:page-number;}"`, "iv") +
			region(`custom="structure {type:paragraph;}"`, "kept") + region(`custom="structure {type:MarginTextZone#2;}"`, "gloss") + "</Page></PcGts>",
		`<alto><Tags><OtherTag ID="a" LABEL="MainZone"/><OtherTag ID="b" LABEL="MarginTextZone:note"/><LayoutTag ID="c" LABEL="page-number"/></Tags>` +
			"<Layout><Page><PrintSpace>" + block("c", "iv") + block("a", "kept") + block("x b", "gloss") + "</PrintSpace></Page></Layout></alto>",
	} {
		reader := readerFor("")
		got := strings.Join(must(readWith(t, "p.xml", content, reader))[0].tokens, " ")
		if got != "kept" || !maps.Equal(reader.Regions, map[string]int{"page-number": 1, "MarginTextZone": 1}) {
			t.Errorf("%.6s: got %q, and counted %v", content, got, reader.Regions)
		}
	}
}
