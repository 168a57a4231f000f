package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"golang.org/x/net/http/httpproxy"
)

// client makes the requests for one repository.
type client struct {
	repository string
	endpoint   *url.URL
	token      string
	transport  *http.Transport
}

func newClient(repository string) (*client, error) {
	address, err := endpoint()
	if err != nil {
		return nil, err
	}
	proxies := httpproxy.FromEnvironment()
	general := cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
	proxies.HTTPProxy = cmp.Or(proxies.HTTPProxy, general)
	proxies.HTTPSProxy = cmp.Or(proxies.HTTPSProxy, general)
	proxyFor := proxies.ProxyFunc()
	// In HTTP/1.1 a request that is given up closes its connection. In HTTP/2 the next attempt could wait on the same dead one.
	transport := &http.Transport{
		Proxy:     func(request *http.Request) (*url.URL, error) { return proxyFor(request.URL) },
		Protocols: new(http.Protocols),
	}
	transport.Protocols.SetHTTP1(true)
	return &client{repository: repository, endpoint: address, token: token(), transport: transport}, nil
}

// address returns the URL of a file at a commit, or at main if the commit is "".
func (c *client) address(commit, name string) *url.URL {
	return c.endpoint.JoinPath(c.repository, "resolve", cmp.Or(commit, "main"), name)
}

// isHub reports whether a URL has the endpoint's own scheme, host and port.
func (c *client) isHub(address *url.URL) bool {
	return address.Scheme == c.endpoint.Scheme && strings.EqualFold(address.Host, c.endpoint.Host)
}

// RoundTrip adds the token to a request for the hub itself. It sees each step of a redirect, so no other host gets the token.
func (c *client) RoundTrip(request *http.Request) (*http.Response, error) {
	if c.token != "" && c.isHub(request.URL) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	return c.transport.RoundTrip(request)
}

// send asks for a file from an offset on, under a watchdog. If there is no answer, the error is an *UnreachableError.
func (c *client) send(watch *watchdog, method string, address *url.URL, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(watch.ctx, method, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "lexshift")
	request.Header.Set("Accept-Encoding", "identity") // so that sizes and offsets are those of the file itself
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	redirecting := http.Client{Transport: c, CheckRedirect: checkRedirect}
	response, err := redirecting.Do(request)
	if err != nil {
		return nil, c.unreachable(watch.explain(err))
	}
	return response, nil
}

// checkRedirect ends a HEAD request at a redirect that already describes the file, as the hub's redirects to its storage do.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Size") != "" {
		return http.ErrUseLastResponse
	}
	if len(earlier) >= 10 {
		return errors.New("the server redirects without end")
	}
	return nil
}

func (c *client) unreachable(cause error) error {
	return &UnreachableError{Repository: c.repository, Cause: cause}
}

// failure returns the error for an answer that is not the file. Only the hub can refuse a model:
// the same status from another host, such as its storage, is a failure to reach it.
func (c *client) failure(response *http.Response) error {
	status := response.StatusCode
	code := response.Header.Get("X-Error-Code")
	refuses := status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusNotFound
	if refuses && (code != "" || c.isHub(response.Request.URL)) {
		return &RefusedError{Repository: c.repository, Status: status, Gated: code == "GatedRepo"}
	}
	return c.unreachable(fmt.Errorf("%s answers %d %s", response.Request.URL.Host, status, http.StatusText(status)))
}
