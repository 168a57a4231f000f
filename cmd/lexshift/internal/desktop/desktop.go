// Package desktop is what lexshift needs to be used without a terminal.
package desktop

import (
	"context"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/cli/browser"
	"github.com/inconshreveable/mousetrap"
)

// WasDoubleClicked reports whether a program without arguments was started from a file manager.
// Those of macOS and Linux call it by its whole path. The Finder opens a Terminal for it, and the others give it a screen but no terminal.
func WasDoubleClicked() bool {
	switch {
	case runtime.GOOS == "windows":
		return mousetrap.StartedByExplorer()
	case !filepath.IsAbs(os.Args[0]):
		return false
	case runtime.GOOS == "darwin":
		return os.Getenv("TERM_PROGRAM") == "Apple_Terminal"
	}
	hasScreen := os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	return hasScreen && !hasTerminal()
}

func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		_ = terminal.Close()
	}
	return err == nil
}

// Browse opens an address that holds a secret in the user's browser, and returns once that has had time to start.
// Other users can see a program's arguments, so the browser is given a file that only this user can read, and which leads on to the address.
// That file lies in a folder meanwhile. A confined browser, such as a snap, can read neither a hidden folder nor the temporary one.
func Browse(ctx context.Context, address, folder string) error {
	file, err := os.CreateTemp(folder, "opening-*.html")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	const page = `<!doctype html><title>lexshift</title><meta http-equiv="refresh" content="0;url=%[1]s"><a href="%[1]s">Open lexshift</a>`
	_, err = fmt.Fprintf(file, page, html.EscapeString(address))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	browser.Stdout, browser.Stderr = nil, nil
	link := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file.Name()), "/")}
	failed := make(chan error, 1)
	go func() {
		// This may return at once, or only when the browser is closed.
		if err := browser.OpenURL(link.String()); err != nil {
			failed <- err
		}
	}()
	const timeToOpen = time.Minute
	select {
	case err = <-failed:
	case <-time.After(timeToOpen):
	case <-ctx.Done():
	}
	return err
}
