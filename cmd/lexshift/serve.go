package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/desktop"
	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/studies"
	"lexshift/cmd/lexshift/internal/web"
	"lexshift/store"
)

var serveCommand = command{
	name:      "serve",
	arguments: "[DB]",
	summary:   "Open the workbench in a browser",
	wait:      2 * time.Second,
	details: `Prints the address of pages on which a whole study is done, from a folder of texts to a report, and serves them until Ctrl-C.
Without DB it opens the browser on a page that makes a study, opens one or tries the demo; a double click on the program does the same.
The pages hold the file only while one is made, so other commands can write meanwhile. They write by running commands, which they
show, and not at all under --read-only or on an address that other machines can reach.
The address ends in a token, and only those who have it can read or change the database. A browser remembers it, and it stays the
same for that database, so bookmarks last. A server that only reads has another, which never writes.
A script adds token=... to the parameters of any address. To take a token back,
delete its file in lexshift/tokens, in your folder of settings (~/.config on Linux), and start the server again.
To serve from another machine, keep the default address and use a tunnel: ssh -L 8765:localhost:8765 HOST.`,
	examples: "lexshift serve\nlexshift serve speeches.duckdb\nlexshift serve speeches.duckdb --addr :9000 --read-only --timeout 2m",
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		s := serving{cl: cl, options: web.Options{Timeout: 15 * time.Second, UploadLimit: 4e9}}
		flags.StringVar(&s.address, "addr", "127.0.0.1:8765", "listen at this `HOST:PORT`; without a host, only on this machine, and the port 0 takes a free one")
		flags.StringSliceVar(&s.options.Hosts.Names, "host", nil, "also answer under this host `NAME`, where the pages only read")
		flags.BoolVar(&s.isReadOnly, "read-only", false, "let no page write, as for an address that you pass on")
		flags.StringVar(&s.folder, "studies", "", "without DB, keep the studies in this `FOLDER` (default: lexshift-studies in your home folder)")
		flags.BoolVar(&s.noBrowser, "no-browser", false, "without DB, only print the address")
		flags.Var((*byteSize)(&s.options.UploadLimit), "upload-limit", "the most that a page can bring at once")
		flags.Var((*duration)(&s.options.Timeout), "timeout", "stop a query in the console after this time")
		return s.run
	},
}

// serving is one run of lexshift serve.
type serving struct {
	cl                    *call
	options               web.Options
	address, folder       string
	isReadOnly, noBrowser bool

	listener net.Listener
	link     string // the address to open, without its token
}

func (s *serving) run(ctx context.Context, args []string) error {
	if _, err := strconv.Atoi(s.address); err == nil {
		s.address = ":" + s.address
	}
	host, port, err := net.SplitHostPort(s.address)
	switch {
	case err != nil:
		return usagef("--addr %q: give a host and a port, as in 127.0.0.1:8765", s.address)
	case s.options.Timeout <= 0:
		return usagef("--timeout %v is out of range; give a time such as 30s", s.options.Timeout)
	case len(args) > 0 && s.folder != "":
		return usagef("--studies is for the start page; drop it, or DB")
	}
	host = cmp.Or(host, "127.0.0.1")
	s.address = net.JoinHostPort(host, port)
	s.options.Hosts.Names = append(s.options.Hosts.Names, host)
	if len(args) == 0 {
		return s.serveStudies(ctx)
	}
	return s.serveDatabase(ctx, args[0])
}

func (s *serving) file(path string) store.File {
	file := s.cl.database(path)
	file.KeepFormat = s.isReadOnly
	return file
}

func (s *serving) serveDatabase(ctx context.Context, path string) (err error) {
	s.options.File = s.file(path)
	// A first read, which does not wait, refuses a file that cannot be served and tells of an upgrade.
	readers := &store.Readers{File: s.options.File}
	readers.File.Wait = 0
	defer func() { _ = readers.Close() }()
	s.options.Readers = readers
	if err := readers.Read(ctx, func(*store.DB) error { return nil }); err != nil && !errors.Is(err, store.ErrBusy) {
		return err
	}
	if err := s.listen(ctx, path); err != nil {
		return err
	}
	defer func() { _ = s.listener.Close() }()
	if runner := s.options.Jobs; runner != nil {
		if runner.Database, err = filepath.Abs(path); err != nil {
			return err
		}
		if err := runner.Load(); err != nil {
			return err
		}
		defer runner.Close()
	}
	return s.serve(ctx, web.New(s.options))
}

func (s *serving) serveStudies(ctx context.Context) error {
	folder, err := studiesFolder(s.folder)
	if err != nil {
		return err
	}
	if link := desktop.Announced(folder); link != "" && len(s.cl.typed) == 0 {
		return s.rejoin(ctx, link, folder)
	}
	s.options.File = s.file("")
	err = s.listen(ctx, folder)
	if err != nil && s.cl.typed["addr"] == nil { // someone who double-clicked can choose no other port
		s.address = "127.0.0.1:0"
		err = s.listen(ctx, folder)
	}
	if err != nil {
		return err
	}
	if s.options.Jobs != nil {
		withdraw := desktop.Announce(folder, s.link)
		defer withdraw()
	}
	var opening sync.WaitGroup
	defer opening.Wait()
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	if !s.noBrowser {
		opening.Go(func() { s.browse(ctx, s.link+s.options.Token, folder) })
	}
	all := &web.Studies{Options: s.options, Folder: studies.Folder(folder), Quit: quit}
	err = s.serve(ctx, all.Handler())
	return errors.Join(err, all.Close())
}

// rejoin opens the browser on a server that is running already.
func (s *serving) rejoin(ctx context.Context, link, folder string) error {
	token, err := web.KeptToken(folder, web.ToWrite)
	if err != nil {
		return fmt.Errorf("lexshift serves %s already, and its token cannot be read (%w); use the address that it printed", folder, err)
	}
	s.cl.report.Note("lexshift serves %s already, at this address:", folder)
	if err := s.cl.show(link + token + "\n"); err != nil {
		return err
	}
	s.browse(ctx, link+token, folder)
	return nil
}

func (s *serving) browse(ctx context.Context, address, folder string) {
	if err := desktop.Browse(ctx, address, folder); err != nil {
		s.cl.report.Note("No browser could be started (%v), so open the address yourself.", err)
	}
}

// studiesFolder returns the absolute path of the folder that --studies names, which it makes if need be.
func studiesFolder(given string) (folder string, err error) {
	if given == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("%w; name a folder for the studies with --studies", err)
		}
		given = filepath.Join(home, "lexshift-studies")
	}
	if folder, err = filepath.Abs(given); err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("%w; name another folder for the studies with --studies", err)
	}
	return folder, nil
}

// listen takes the address, and completes the options for serving a database or a folder there.
func (s *serving) listen(ctx context.Context, served string) (err error) {
	if s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", s.address); err != nil {
		return fmt.Errorf("%w; choose another address with --addr, or a free port with --addr :0", err)
	}
	bound := *s.listener.Addr().(*net.TCPAddr)
	if !bound.IP.IsLoopback() {
		name, _ := os.Hostname()
		s.options.Hosts.AnyAddress = true
		s.options.Hosts.Names = append(s.options.Hosts.Names, name)
		s.cl.report.Note("Other machines can reach this address, and nothing is encrypted: whoever overhears the token can read all of %s. "+
			"So its pages only read.", served)
	} else if !s.isReadOnly {
		s.options.Jobs = s.newRunner()
	}
	right := web.ToRead
	if s.options.Jobs != nil {
		right = web.ToWrite
	}
	if bound.IP.IsUnspecified() {
		bound.IP = net.IPv4(127, 0, 0, 1)
	}
	s.link = "http://" + bound.String() + "/?token="
	if s.options.Token, err = web.KeptToken(served, right); err != nil {
		s.cl.report.Note("The token cannot be kept (%v), so this address works only until the server stops.", err)
	}
	s.cl.report.Note("Serving %s until Ctrl-C. Open this address in a browser:", served)
	return nil
}

// newRunner returns a runner without its database, whose commands get the server's own --memory. It is nil if the program cannot find itself.
func (s *serving) newRunner() *jobs.Runner {
	program, err := os.Executable()
	if err != nil {
		s.cl.report.Note("The pages only read, since they cannot run commands: %v.", err)
		return nil
	}
	return &jobs.Runner{Program: program, Flags: givenCommand(s.cl, "serve", nil, []string{"memory"}).Flags}
}

// serve prints the address, and answers there until the context ends.
func (s *serving) serve(ctx context.Context, handler http.Handler) error {
	server := http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := s.cl.show(s.link + s.options.Token + "\n"); err != nil {
		return err
	}
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
