package hub

import (
	"errors"
	"fmt"
	"net/http"
)

// ErrOffline is the cause of an UnreachableError when the environment forbids the use of the network.
var ErrOffline = errors.New("offline mode is on (HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE)")

// UnreachableError says that the cache lacks some files, and that the hub did not deliver them: there is no network,
// the server is failing, or offline mode is on.
type UnreachableError struct {
	Repository string
	Cause      error
}

func (e *UnreachableError) Error() string {
	return fmt.Sprintf("cannot download %s: %v", e.Repository, e.Cause)
}

func (e *UnreachableError) Unwrap() error { return e.Cause }

// MissingFileError says that a model lacks a file which is not optional.
type MissingFileError struct {
	Repository string // or the folder, when the error comes from Check
	Name       string
}

func (e *MissingFileError) Error() string {
	return fmt.Sprintf("%s has no file %s", e.Repository, e.Name)
}

// RefusedError says that the hub has no such repository or revision, or does not let this user read it.
// The hub gives the same answer for a private repository as for one that does not exist.
type RefusedError struct {
	Repository string
	Status     int  // the HTTP status
	Gated      bool // whether the user must first accept the model's terms
}

func (e *RefusedError) Error() string {
	reason := "there is no such model or revision, or it is private"
	if e.Gated {
		reason = "its terms must be accepted first"
	}
	return fmt.Sprintf("the hub refuses %s (%d %s): %s", e.Repository, e.Status, http.StatusText(e.Status), reason)
}

// HashError says that a file's content is not what was pinned, or not what the hub announced.
type HashError struct {
	Name      string
	Got, Want string // in hexadecimal
}

func (e *HashError) Error() string {
	return fmt.Sprintf("%s is damaged or is another version: its hash is %s, and should be %s", e.Name, e.Got, e.Want)
}
