package encoder

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"lexshift/internal/encoder/hub"
)

// WithRemedy returns an error in finding or running the model of a name, with what the user can do about it.
// For a model that only Python runs, that depends on the command, and is the caller's to word.
func WithRemedy(err error, name, ifNeedsPython string) error {
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return err
	case errors.As(err, new(*hub.UnreachableError)):
		return fmt.Errorf("%w\n%s", err, byHand(name))
	case IsSmall(name) && isLacking(err):
		return fmt.Errorf("--model %s: %w\n%s", name, err, byHand(name))
	case errors.As(err, new(DroppedError)):
		return fmt.Errorf("%w; leave that word out, or choose another --model", err)
	case NeedsPython(err):
		return fmt.Errorf("--model %s cannot be run by lexshift itself: %w\n%s", name, err, ifNeedsPython)
	case errors.Is(err, ErrNoFolder) || errors.As(err, new(*hub.RefusedError)):
		return fmt.Errorf("--model %s: %w; give %s, the folder that holds a model's files, "+
			"or an encoder's name on huggingface.co, such as FacebookAI/roberta-base", name, err, Small)
	}
	return fmt.Errorf("--model %s: %w", name, err)
}

// isLacking reports whether an error is about a file that is withheld, missing or damaged.
func isLacking(err error) bool {
	return errors.As(err, new(*hub.RefusedError)) || errors.As(err, new(*hub.MissingFileError)) || errors.As(err, new(*hub.HashError))
}

// byHand says how to bring a model to a machine that cannot download it.
func byHand(name string) string {
	folder := path.Base(name)
	if IsSmall(name) {
		folder = Small
	}
	return fmt.Sprintf("To bring the model by hand, download these files, on another machine if need be:\n  %s\n"+
		"Put them in a folder named %s, and give its path as --model", strings.Join(Addresses(name), "\n  "), folder)
}
