package corpus

import (
	"slices"
	"strings"
)

// textBlock is lines of a scanned page that are read one after the other, and the element that holds them.
type textBlock struct {
	holder *node
	lines  []*node
}

// readingOrder puts the lines of a scanned page in order.
type readingOrder struct {
	isLine func(*node) bool
	byID   map[string]*node // a word's id leads to its line
	holder map[*node]*node
	placed map[*node]bool // whether a reference says where it is read, so that its place in the file does not
	taken  map[*node]bool
	blocks []textBlock
}

// blocksInOrder returns the lines in some areas of a page. First come those that its <ReadingOrder> names, which ALTO and PAGE
// both have. The others follow as they stand in the file, except that a block of ALTO is followed by the one in its IDNEXT.
func blocksInOrder(areas []*node, stated *node, isLine func(*node) bool) []textBlock {
	o := readingOrder{isLine: isLine, byID: map[string]*node{}, holder: map[*node]*node{}, placed: map[*node]bool{}, taken: map[*node]bool{}}
	var all []*node
	for _, area := range areas {
		all = o.index(all, area, nil)
	}
	var named []*node
	for _, id := range referencesIn(stated) {
		named = append(named, o.byID[id])
		o.placed[o.byID[id]] = true
	}
	for _, n := range named {
		o.take(n)
	}
	for _, n := range all {
		o.placed[o.next(n)] = true
	}
	for _, n := range slices.Concat(areas, all) { // the second list has what a circle of references left out
		o.takeChain(n)
	}
	return o.blocks
}

// index records an element and those inside it, and appends them to a list. Line is the line that it lies in, if any.
func (o *readingOrder) index(all []*node, n, line *node) []*node {
	if line == nil {
		all = append(all, n)
		if o.isLine(n) {
			line = n
		}
	}
	if id := attributeOf(n.StartElement, "ID", "id"); id != "" && line != nil {
		o.byID[id] = line
	} else if id != "" {
		o.byID[id] = n
	}
	for _, child := range n.children() {
		o.holder[child] = n
		all = o.index(all, child, line)
	}
	return all
}

// referencesIn returns the ids in a group of a reading order and in the groups inside it.
// A group that stands for a region names that last, for whatever its members have left of it.
func referencesIn(group *node) (ids []string) {
	if group == nil {
		return nil
	}
	for _, member := range byIndex(group.children()) {
		ids = append(ids, referencesIn(member)...)
	}
	return append(ids, strings.Fields(attributeOf(group.StartElement, "regionRef", "REF"))...)
}

// byIndex sorts elements by the index that PAGE gives them, which counts only among those of one parent.
func byIndex(elements []*node) []*node {
	slices.SortStableFunc(elements, func(a, b *node) int { return indexOf(a) - indexOf(b) })
	return elements
}

func (o *readingOrder) next(block *node) *node {
	return o.byID[attributeOf(block.StartElement, "IDNEXT")]
}

func (o *readingOrder) takeChain(n *node) {
	for ; n != nil && !o.taken[n]; n = o.next(n) {
		o.take(n)
	}
}

// take adds the lines of an element, but for those that have their place elsewhere.
func (o *readingOrder) take(n *node) {
	if n == nil || o.taken[n] {
		return
	}
	o.taken[n] = true
	if !o.isLine(n) {
		for _, child := range byIndex(n.children()) {
			if !o.placed[child] {
				o.takeChain(child)
			}
		}
		return
	}
	holder := o.holder[n]
	if n.Name.Local != "TextLine" {
		holder = n
	}
	if len(o.blocks) == 0 || o.blocks[len(o.blocks)-1].holder != holder {
		o.blocks = append(o.blocks, textBlock{holder: holder})
	}
	last := &o.blocks[len(o.blocks)-1]
	last.lines = append(last.lines, n)
}
