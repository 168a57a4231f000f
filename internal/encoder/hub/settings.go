package hub

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// homeFolder returns the folder of all that Hugging Face's libraries keep, which by default is under ~/.cache on every system.
func homeFolder() string {
	caches := cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache")
	return expand(cmp.Or(os.Getenv("HF_HOME"), filepath.Join(caches, "huggingface")))
}

// cacheFolder returns the absolute path of the folder that holds the models.
func cacheFolder() (string, error) {
	folder := expand(cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE")))
	if folder == "" {
		folder = filepath.Join(homeFolder(), "hub")
	}
	if startsAtHome(folder) {
		return "", errors.New("there is no home folder to keep models in: set HF_HOME to a folder for them")
	}
	return filepath.Abs(folder)
}

// expand replaces the environment variables in a path, and a leading tilde. What it cannot replace stays.
func expand(path string) string {
	path = os.Expand(path, func(name string) string { return cmp.Or(os.Getenv(name), "$"+name) })
	home, err := os.UserHomeDir()
	if err != nil || !startsAtHome(path) {
		return path
	}
	return filepath.Join(home, path[1:])
}

func startsAtHome(path string) bool {
	return path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")
}

// endpoint returns the address of the hub. Its error does not quote the variable, which may hold a password.
func endpoint() (*url.URL, error) {
	address, err := url.Parse(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("HF_ENDPOINT is not an address such as https://huggingface.co")
	}
	return address, nil
}

// token returns the user's access token, or "" if there is none or it is not to be sent.
func token() string {
	if isOn(os.Getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		return ""
	}
	given := strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), os.Getenv("HUGGING_FACE_HUB_TOKEN")))
	if given != "" {
		return given
	}
	path := cmp.Or(expand(os.Getenv("HF_TOKEN_PATH")), filepath.Join(homeFolder(), "token"))
	stored, _ := os.ReadFile(path) // most users have no such file
	return strings.TrimSpace(string(stored))
}

func isOffline() bool {
	return isOn(cmp.Or(os.Getenv("HF_HUB_OFFLINE"), os.Getenv("TRANSFORMERS_OFFLINE")))
}

func isOn(value string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(value))
}

// timeLimit reads a variable that holds seconds. It returns 10 seconds unless that is a positive number,
// and at most a day, since a very large number would overflow a Duration.
func timeLimit(variable string) time.Duration {
	seconds, _ := strconv.ParseFloat(strings.TrimSpace(os.Getenv(variable)), 64)
	if seconds > 0 {
		return time.Duration(min(seconds, 24*60*60) * float64(time.Second))
	}
	return 10 * time.Second
}
