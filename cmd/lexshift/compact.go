package main

import (
	"context"
	"io/fs"
	"os"

	"lexshift/internal/disk"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"
)

var compactCommand = command{
	name:      "compact",
	arguments: "DB",
	summary:   "Give back the space of what was dropped",
	details: `Copies the database into a new file beside it, which needs that much free space, and puts the copy in its place.
Until then the old file is untouched, so it is safe to interrupt. Your own tables are copied too.`,
	examples: "lexshift drop speeches.duckdb --run half-centuries\nlexshift compact speeches.duckdb",
	define: func(cl *call, _ *pflag.FlagSet) func(context.Context, []string) error {
		return func(ctx context.Context, args []string) error {
			before, after, err := cl.database(args[0]).Compact(ctx)
			if err != nil {
				return err
			}
			if after < before {
				cl.report.Note("%s went from %s to %s.", args[0], humanize.Bytes(uint64(before)), humanize.Bytes(uint64(after)))
			} else {
				cl.report.Note("%s has no space to give back, at %s.", args[0], humanize.Bytes(uint64(before)))
			}
			if folder := disk.WorkFolder(args[0]); folderSize(folder) > 0 {
				cl.report.Note("%s holds %s of unfinished trainings or their logs. Repeat their commands, or delete it if none is under way.", folder, humanize.Bytes(folderSize(folder)))
			}
			return nil
		}
	},
}

func folderSize(folder string) (bytes uint64) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			bytes += uint64(info.Size())
		}
		return nil
	})
	return bytes
}
