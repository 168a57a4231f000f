package web

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
)

// A cache keeps so many values, and a reply of up to so many bytes. Most pages have a tenth of that.
const (
	mostKept    = 512
	largestKept = 1 << 20
)

// cache keeps what was made from the database for as long as that has the same stamp. Requests for one thing at one time share the work.
type cache[T any] struct {
	kept  *lru.Cache[string, T]
	under singleflight.Group
	keeps func(T) bool
}

func newCache[T any](keeps func(T) bool) *cache[T] {
	kept, _ := lru.New[string, T](mostKept) // which fails only for a size below 1
	return &cache[T]{kept: kept, keeps: keeps}
}

// get returns the value of a key, and calls build if it has none. Under the empty stamp nothing is kept or shared. Callers must not change the value.
func (c *cache[T]) get(ctx context.Context, stamp, key string, build func() (T, error)) (T, error) {
	if stamp == "" {
		return build()
	}
	key = stamp + key
	for {
		if value, found := c.kept.Get(key); found {
			return value, nil
		}
		own := false
		value, err, _ := c.under.Do(key, func() (any, error) {
			own = true
			value, err := build()
			if err == nil && c.keeps(value) {
				c.kept.Add(key, value)
			}
			return value, err
		})
		if err == nil || own || ctx.Err() != nil { // otherwise another request's work failed, perhaps because its reader left
			return value.(T), err
		}
	}
}
