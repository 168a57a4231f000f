package hub

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptrace"
	"net/url"
	"time"
)

// connectLimit covers the look-up of the name, the connection, a proxy's tunnel and the TLS handshake together.
// It is a little more than the five seconds after which a resolver turns to its second server. Tests shorten it.
var connectLimit = 6 * time.Second

// watchdog cancels a request that cannot connect within connectLimit, or whose server then stays silent for too long.
type watchdog struct {
	ctx                 context.Context
	cancel              context.CancelCauseFunc
	limit               time.Duration
	connecting, silence *time.Timer
}

// newWatchdog returns a watchdog whose limit on silence is set by an environment variable. Stop it when the answer has been read.
func newWatchdog(ctx context.Context, variable string) *watchdog {
	ctx, cancel := context.WithCancelCause(ctx)
	w := &watchdog{cancel: cancel, limit: timeLimit(variable)}
	unconnected := fmt.Errorf("no connection within %v", connectLimit)
	silent := fmt.Errorf("the server was silent for %v (%s sets this limit)", w.limit, variable)
	w.connecting = time.AfterFunc(connectLimit, func() { cancel(unconnected) })
	w.silence = time.AfterFunc(connectLimit+w.limit, func() { cancel(silent) })
	w.ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) {
			w.silence.Stop()
			w.connecting.Reset(connectLimit)
		},
		GotConn: func(httptrace.GotConnInfo) {
			w.connecting.Stop()
			w.heard()
		},
	})
	return w
}

// heard starts the limit on silence anew.
func (w *watchdog) heard() { w.silence.Reset(w.limit) }

func (w *watchdog) stop() {
	w.connecting.Stop()
	w.silence.Stop()
	w.cancel(nil)
}

// explain returns the reason for which a request failed. It leaves out the URL, which after a redirect holds a signature.
func (w *watchdog) explain(err error) error {
	if w.ctx.Err() != nil {
		return context.Cause(w.ctx)
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	return err
}
