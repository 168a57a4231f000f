package pieces

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// maxNesting bounds the depth of a Sequence within others, each level of which is parsed again.
const maxNesting = 16

// options are the members of a JSON object, not yet parsed.
type options map[string]jsontext.Value

// A component is a stage's description in the file while it is being read. It keeps the first error, and crosses off each option
// as it is read, so that finish can refuse one that nothing has understood.
type component struct {
	role    string // Such as "normalizer".
	kind    string // Such as "NFC".
	options options
	err     error
}

// readComponents calls add for the component described, or for each component of a Sequence, whose list is the option listName.
func readComponents(role, listName string, described options, add func(*component)) error {
	var read func(described options, depth int) error
	read = func(described options, depth int) error {
		c := &component{role: role, options: described}
		c.required("type", &c.kind)
		if c.kind != "Sequence" {
			add(c)
			return c.finish()
		}
		if depth == maxNesting {
			c.unsupported("nesting this deep")
			return c.finish()
		}
		var members []options
		c.required(listName, &members)
		for _, member := range members {
			if err := read(member, depth+1); err != nil {
				return err
			}
		}
		return c.finish()
	}
	if described == nil {
		return nil
	}
	return read(described, 0)
}

// optional reads an option into value and reports whether it was given. One that is missing or null leaves value as it is.
func (c *component) optional(name string, value any) bool {
	raw, given := c.options[name]
	delete(c.options, name)
	if !given || raw.Kind() == 'n' {
		return false
	}
	if err := json.Unmarshal(raw, value); err != nil {
		c.fail("%s: %w", name, err)
	}
	return true
}

func (c *component) required(name string, value any) {
	if !c.optional(name, value) {
		c.fail("%s is missing", name)
	}
}

// flag returns a required option that is true or false.
func (c *component) flag(name string) bool {
	var value bool
	c.required(name, &value)
	return value
}

// skip crosses off options that cannot change what Split or Frame returns.
func (c *component) skip(names ...string) {
	for _, name := range names {
		delete(c.options, name)
	}
}

func (c *component) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s %q: %w", c.role, c.kind, fmt.Errorf(format, args...))
	}
}

func (c *component) unsupported(what string) {
	c.fail("%s is %w", what, ErrUnsupported)
}

// finish returns the first error, which may be that an option was left unread.
func (c *component) finish() error {
	for _, name := range slices.Sorted(maps.Keys(c.options)) {
		c.unsupported("the option " + name)
	}
	return c.err
}
