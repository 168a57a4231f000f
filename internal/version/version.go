// Package version names this build of the program.
package version

import "runtime/debug"

// release is set by the linker in a release archive.
var release = "0.1.0-dev"

// String returns the release, with the commit where the build recorded one.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" && len(setting.Value) >= 12 {
				return release + "+" + setting.Value[:12]
			}
		}
	}
	return release
}
