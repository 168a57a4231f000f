package main

import (
	"fmt"
	"net/http"
	"os/exec"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/progress"
	"lexshift/store"
)

func TestServeAnswersUnderTheNamedHostAndStopsSlowQueries(t *testing.T) {
	t.Parallel()
	s := program.StartSite(t, "serve", smallCorpus.copy(t), "--addr", ":0", "--host", "lab.example", "--timeout", "300ms")
	s.Get(t, http.StatusOK, "/", "Host", "lab.example:8765")
	s.Get(t, http.StatusForbidden, "/", "Host", "other.example:8765")
	program.WantAll(t, s.Page(t, program.ConsoleURL("SELECT sum(hash(range)) FROM range(1e15::BIGINT)")), "stopped after 300ms")
}

func TestWaitBoundsTheTimeBehindALock(t *testing.T) {
	t.Parallel()
	path := smallCorpus.copy(t)
	program.Check(t, store.File{Path: path, Report: progress.Silent{}}.Use(t.Context(), store.Write, func(*store.DB) error {
		// Without the flag, this would wait for half an hour.
		notes, err := exec.CommandContext(t.Context(), "lexshift", "train", path, "--wait", "0.1").CombinedOutput()
		program.WantAll(t, fmt.Sprint(err, string(notes)), "exit status 1", "is in use by")
		return nil
	}))
}
