package process

import (
	"errors"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// TestADoubleClickOpensTheStartPage starts the program as a file manager does: by its whole path, with a screen and without a terminal.
func TestADoubleClickOpensTheStartPage(t *testing.T) {
	build(t)
	home := t.TempDir()
	opener := "#!/bin/sh\necho \"$@\" > \"$HOME/arguments\"\ncp -p \"${1#file://}\" \"$HOME/copy\"\nmv \"$HOME/copy\" \"$HOME/opened\"\n"
	program.Check(t, os.WriteFile(filepath.Join(home, "xdg-open"), []byte(opener), 0o755))
	clicked := func(screen string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), filepath.Join(folder, "lexshift"))
		command.Env = []string{"HOME=" + home, "DISPLAY=" + screen, "PATH=" + home + ":" + os.Getenv("PATH")}
		command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		return command
	}
	usage, _ := clicked("").CombinedOutput()
	program.WantAll(t, string(usage), "name a command")

	server := clicked(":99")
	program.Check(t, server.Start())
	opened := awaitFile(t, filepath.Join(home, "opened"))
	page, err := os.ReadFile(opened)
	program.Check(t, err)
	link := regexp.MustCompile(`url=(http://[\d.:]+)/\?token=(\w+)`).FindStringSubmatch(string(page))
	if link == nil {
		t.Fatalf("the browser was given %s", page)
	}
	arguments, err := os.ReadFile(filepath.Join(home, "arguments"))
	program.Check(t, err)
	info, err := os.Stat(opened)
	program.Check(t, err)
	if strings.Contains(string(arguments), link[2]) || info.Mode().Perm() != 0o600 {
		t.Errorf("other users can see the token, in %s or in a file of mode %v", arguments, info.Mode())
	}
	site := program.Site{URL: link[1], Token: link[2]}
	program.WantAll(t, site.Page(t, "/"), "Try the demo", filepath.Join(home, "lexshift-studies"))

	program.Check(t, os.Remove(opened))
	second := clicked(":99")
	program.Check(t, second.Start())
	again, err := os.ReadFile(awaitFile(t, opened))
	program.Check(t, errors.Join(err, second.Process.Signal(os.Interrupt), second.Wait()))
	if string(again) != string(page) {
		t.Errorf("a second double click leads to %s", again)
	}

	site.Post(t, http.StatusSeeOther, "/", "/start/quit", url.Values{})
	program.Check(t, server.Wait())
	if left, _ := filepath.Glob(filepath.Join(home, "lexshift-studies", "*.html")); len(left) > 0 {
		t.Errorf("it leaves %v", left)
	}
}
