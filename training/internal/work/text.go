package work

import (
	"fmt"
	"os"
	"path/filepath"

	"lexshift/internal/encoded"
)

func (f Folder) textFile() string { return filepath.Join(f.Path, "text") }

// KeepText leaves a run's text in the folder, so that the processes which do its tasks need not each read it from the database.
func (f Folder) KeepText(text encoded.Text) error {
	if err := f.writeSummed(f.textFile(), text.Save); err != nil {
		return fmt.Errorf("the text cannot be kept for the tasks; free some space beside the database, or check that you may write there: %w", err)
	}
	return nil
}

// LinkText gives the folder the text that another has, without a copy. Where that cannot be done, the folder has no text.
func (f Folder) LinkText(other Folder) {
	if f.Access.MakeFolder(f.Path) == nil {
		_ = os.Link(other.textFile(), f.textFile())
	}
}

// KeptText returns the text that is in the folder, if one is there and whole. Changes to it go to a file in scratch.
func (f Folder) KeptText(scratch string) (text encoded.Text, found bool) {
	file, err := os.Open(f.textFile())
	if err != nil {
		return text, false
	}
	if err = checkSum(file); err == nil {
		text, err = encoded.Open(file, scratch)
	}
	if err != nil {
		_ = file.Close()
		f.Report.Note("%s is damaged, so the text is read from the database.", file.Name())
	}
	return text, err == nil
}
