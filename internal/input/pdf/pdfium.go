package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// The limits for a page. A usual one takes a few megabytes and a few hundredths of a second.
const (
	memoryBytes = 512 << 20
	pageTime    = time.Minute
)

// engine is PDFium, the PDF library of Chrome. It runs as WebAssembly, so it needs nothing installed, sees no file but the one that it
// is given, and can be stopped. It is compiled when the first PDF is met, which takes some seconds.
var engine = sync.OnceValues(func() (pdfium.Pool, error) {
	const wasmPageBytes = 1 << 16
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		RuntimeConfig: config.WithMemoryLimitPages(memoryBytes / wasmPageBytes).WithCloseOnContextDone(true),
		FSConfig:      wazero.NewFSConfig(),
		MaxTotal:      -1,
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
})

// document is a file that is open in an instance of PDFium.
type document struct {
	pdfium pdfium.Pdfium
	file   countedFile
	size   int64
	handle references.FPDF_DOCUMENT
	pages  int
}

type countedFile struct {
	io.ReadSeeker
	read int
}

func (f *countedFile) Read(p []byte) (int, error) {
	n, err := f.ReadSeeker.Read(p)
	f.read += n
	return n, err
}

func open(file io.ReadSeeker, size int64) (*document, error) {
	d := &document{file: countedFile{ReadSeeker: file}, size: size}
	pool, err := engine()
	if err == nil {
		d.pdfium, err = pool.GetInstanceWithContext(context.Background())
	}
	if err != nil {
		return nil, fmt.Errorf("the reader of PDF cannot start on this machine (%w); save the file as plain text", err)
	}
	if err := d.withinLimits(d.load); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

func (d *document) close() { _ = d.pdfium.Close() }

// withinLimits does some work in PDFium, and gives a Problem for its failure. Where PDFium runs out of memory, it stops with a trap.
func (d *document) withinLimits(work func() error) error {
	timer := time.AfterFunc(pageTime, func() { _ = d.pdfium.Kill() })
	err := work()
	switch inTime := timer.Stop(); {
	case !inTime:
		return TooMuch
	case err == nil:
		return nil
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return Locked
	case strings.Contains(err.Error(), "wasm error") || strings.Contains(err.Error(), "wasm stack trace"):
		return TooMuch
	}
	return Damaged
}

// load opens the file, or opens it again, which frees all that PDFium has kept of it.
func (d *document) load() error {
	if d.handle != "" {
		if _, err := d.pdfium.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: d.handle}); err != nil {
			return err
		}
	}
	opened, err := d.pdfium.OpenDocument(&requests.OpenDocument{FileReader: &d.file, FileReaderSize: d.size})
	if err != nil {
		return err
	}
	d.handle, d.file.read = opened.Document, 0
	count, err := d.pdfium.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.handle})
	if err != nil {
		return err
	}
	d.pages = count.PageCount
	return nil
}
