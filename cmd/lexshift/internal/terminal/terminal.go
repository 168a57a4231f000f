// Package terminal shows notes and progress: a bar on a terminal, a few plain lines elsewhere.
package terminal

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/progress"
)

// Reporter is a progress.Reporter that writes to a stream, usually standard error.
type Reporter struct {
	out   io.Writer
	mutex sync.Mutex
	notes io.Writer // out, or the bar's container while there is one
}

// New returns a Reporter.
func New(out io.Writer) *Reporter { return &Reporter{out: out, notes: out} }

// Is reports whether a reader or a writer is a terminal.
func Is(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// Note prints a line.
func (r *Reporter) Note(format string, args ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_, _ = fmt.Fprintln(r.notes, output.Printable(fmt.Sprintf(format, args...)))
}

func (r *Reporter) sendNotesTo(w io.Writer) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.notes = w
}

// Start begins a stage. One of unknown size has the total 0.
func (r *Reporter) Start(name string, total int64) progress.Stage {
	if !Is(r.out) {
		return &lines{report: r, name: name, total: total, began: time.Now()}
	}
	b := &bar{report: r, container: mpb.New(mpb.WithOutput(r.out), mpb.WithWidth(40))}
	b.Rename(name)
	label := mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return *b.name.Load() + " " }))
	if total > 0 {
		b.Bar = b.container.AddBar(total, label, mpb.BarRemoveOnComplete(),
			mpb.AppendDecorators(decor.NewPercentage("%d", decor.WCSyncSpaceR), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")))
	} else {
		b.Bar = b.container.New(0, mpb.SpinnerStyle().PositionLeft(), label)
	}
	r.sendNotesTo(b.container)
	return b
}

type bar struct {
	*mpb.Bar
	report    *Reporter
	container *mpb.Progress
	name      atomic.Pointer[string]
}

func (b *bar) Rename(name string) { b.name.Store(&name) }

func (b *bar) Advance(units int64) { b.IncrInt64(units) }

func (b *bar) End() {
	b.Abort(true)
	b.container.Wait()
	b.report.sendNotesTo(b.report.out)
}

// lines reports each fifth of a stage and each new name, once the stage has run long enough for anyone to wonder.
type lines struct {
	report      *Reporter
	name        string
	began       time.Time
	mutex       sync.Mutex
	total, done int64
	fifths      int64
	renamed     bool // since the last line
}

const worthReporting = 2 * time.Second

func (l *lines) Advance(units int64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.done += units
	elapsed := time.Since(l.began)
	if l.done == 0 || l.done >= l.total || elapsed < worthReporting || 5*l.done/l.total == l.fifths && !l.renamed {
		return
	}
	l.fifths, l.renamed = 5*l.done/l.total, false
	l.report.Note("%s: %d%%, about %v left.", l.name, 100*l.done/l.total, progress.TimeLeft(elapsed, l.done, l.total))
}

func (l *lines) Rename(name string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.renamed = l.renamed || name != l.name
	l.name = name
}

func (l *lines) End() {}
