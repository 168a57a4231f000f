package corpus

import (
	"fmt"
	"slices"
	"testing"
)

func TestASampleHasAFileOfEachPath(t *testing.T) {
	var listing Listing
	for i := range 100 {
		listing.Files = append(listing.Files, File{Root: "/many", Path: fmt.Sprintf("/many/%d.txt", i)})
	}
	letter := File{Root: "/one", Path: "/one/letter.txt"}
	listing.Files = append(listing.Files, letter)
	if sample := listing.Sample().Files; !slices.Contains(sample, letter) || len(sample) > 50 {
		t.Errorf("the sample is %v", sample)
	}
}
