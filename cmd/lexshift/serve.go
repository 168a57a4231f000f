package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/web"
	"lexshift/store"
)

var serveCommand = command{
	name:      "serve",
	arguments: "DB",
	summary:   "Open the workbench in a browser",
	wait:      2 * time.Second,
	details: `Prints the address of pages with the rankings, figures, sentences and a SQL console, and serves them until Ctrl-C.
They only read, and hold the file only while a page is made, so other commands can write meanwhile.
The address ends in a token, and only those who have it can read the database. A browser remembers it, and it stays the
same for that database, so bookmarks last. A script adds token=... to the parameters of any address. To take a token back,
delete its file in lexshift/tokens, in your folder of settings (~/.config on Linux), and start the server again.
To serve from another machine, keep the default address and use a tunnel: ssh -L 8765:localhost:8765 HOST.`,
	examples: "lexshift serve speeches.duckdb\nlexshift serve speeches.duckdb --addr :9000 --timeout 2m",
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		options := web.Options{Timeout: 15 * time.Second}
		address := flags.String("addr", "127.0.0.1:8765", "listen at this `HOST:PORT`; without a host, only on this machine, and the port 0 takes a free one")
		flags.StringSliceVar(&options.Hosts.Names, "host", nil, "also answer under this host `NAME`")
		flags.Var((*duration)(&options.Timeout), "timeout", "stop a query in the console after this time")
		return func(ctx context.Context, args []string) error {
			if _, err := strconv.Atoi(*address); err == nil {
				*address = ":" + *address
			}
			host, port, err := net.SplitHostPort(*address)
			if err != nil {
				return usagef("--addr %q: give a host and a port, as in 127.0.0.1:8765", *address)
			}
			if options.Timeout <= 0 {
				return usagef("--timeout %v is out of range; give a time such as 30s", options.Timeout)
			}
			if host == "" {
				host = "127.0.0.1"
			}
			options.File, options.Hosts.Names = cl.database(args[0]), append(options.Hosts.Names, host)
			// A first read, which does not wait, refuses a file that cannot be served and tells of an upgrade.
			options.Readers = &store.Readers{File: options.File}
			options.Readers.File.Wait = 0
			defer func() { _ = options.Readers.Close() }()
			err = options.Readers.Read(ctx, func(*store.DB) error { return nil })
			if err != nil && !errors.Is(err, store.ErrBusy) {
				return err
			}
			return serve(ctx, cl, net.JoinHostPort(host, port), options)
		}
	},
}

func serve(ctx context.Context, cl *call, address string, options web.Options) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr, or a free port with --addr :0", err)
	}
	bound := *listener.Addr().(*net.TCPAddr)
	if !bound.IP.IsLoopback() {
		name, _ := os.Hostname()
		options.Hosts.AnyAddress, options.Hosts.Names = true, append(options.Hosts.Names, name)
		cl.report.Note("Other machines can reach this address, and nothing is encrypted: whoever overhears the token can read all of %s.", options.File.Path)
	}
	if bound.IP.IsUnspecified() {
		bound.IP = net.IPv4(127, 0, 0, 1)
	}
	if options.Token, err = web.KeptToken(options.File.Path); err != nil {
		cl.report.Note("The token cannot be kept (%v), so this address works only until the server stops.", err)
	}
	if bound.IP.IsLoopback() && !options.Hosts.AnyAddress {
		program, _ := os.Executable()
		path, _ := filepath.Abs(options.File.Path)
		options.Jobs = &jobs.Runner{Program: program, Database: path}
		if err := options.Jobs.Load(); err != nil {
			return err
		}
		defer options.Jobs.Close()
	}
	server := http.Server{Handler: web.New(options), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	cl.report.Note("Serving %s until Ctrl-C. Open this address in a browser:", options.File.Path)
	if err := cl.show("http://" + bound.String() + "/?token=" + options.Token + "\n"); err != nil {
		return errors.Join(err, listener.Close())
	}
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
