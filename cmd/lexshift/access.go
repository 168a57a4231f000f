package main

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	// lockWait outlasts another command's reading or committing, but not a notebook left open.
	lockWait = 10 * time.Second
	// trainingWait is for commands that nobody watches.
	trainingWait = 30 * time.Minute
)

// duration is a pflag.Value. A bare number is seconds.
type duration time.Duration

func (d *duration) String() string { return strings.Replace(time.Duration(*d).String(), "m0s", "m", 1) }
func (d *duration) Type() string   { return "TIME" }

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if *d = duration(parsed); err != nil || parsed < 0 {
		return errors.New("give a time such as 90s, 30m or 12h")
	}
	return nil
}

// byteSize is a pflag.Value.
type byteSize int64

func (b *byteSize) String() string { return humanize.Bytes(uint64(*b)) }
func (b *byteSize) Type() string   { return "SIZE" }

func (b *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	if err != nil || size < 1e6 || strings.Contains(text, ",") { // ParseBytes would read 1,5GB as 15
		return errors.New("give a size of 1MB or more with its unit, such as 500MB or 1.5GB")
	}
	*b = byteSize(min(size, math.MaxInt64))
	return nil
}
