package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"lexshift/internal/disk"
)

// Readers lets goroutines read one file at the same time, and holds it only while one of them does.
// They share an instance, since closing a second one would drop the first one's lock.
// A process that waits to write goes first: new readers then wait until it has had its turn.
//
// An older file that cannot be upgraded is read from an upgraded copy, which is kept until the file changes or Close is called.
type Readers struct {
	File File

	door        sync.Mutex // held by the reader that is joining
	ignoreUntil time.Time  // a writer that another process keeps out is not waited for again before then

	mutex  sync.Mutex
	shared *DB
	users  int
	copied *upgradedCopy
	closed bool
}

// Read calls do with a connection of its own, on which the distances are the stored macros, as in a notebook.
// Inside do, use DB.Beside and not Read, which might wait for do to end.
func (r *Readers) Read(ctx context.Context, do func(*DB) error) (err error) {
	if err := r.join(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.leave()) }()
	return r.shared.Beside(ctx, do)
}

// Beside calls do with a further connection to the same instance, on which it can read meanwhile. The distances there are
// the stored macros, and what an open transaction has written is not seen.
func (db *DB) Beside(ctx context.Context, do func(*DB) error) (err error) {
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	further := &DB{file: db.file, pool: db.pool, conn: conn}
	if err := further.exec(ctx, "USE "+catalog); err != nil {
		return err
	}
	return do(further)
}

func (r *Readers) join(ctx context.Context) error {
	arrived := time.Now()
	r.door.Lock()
	defer r.door.Unlock()
	if err := r.yield(ctx); err != nil {
		return err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.closed {
		return fmt.Errorf("%s: %w", r.File.Path, os.ErrClosed)
	}
	if r.users == 0 {
		file := r.File
		file.Wait -= time.Since(arrived) // or the tenth in a queue would wait ten times as long
		db, err := start(ctx, file)
		if err != nil {
			return err
		}
		if err := r.attach(ctx, db); err != nil {
			return errors.Join(err, db.close())
		}
		r.shared = db
	}
	r.users++
	return nil
}

// attach gives a new instance the file, or the upgraded copy of it.
func (r *Readers) attach(ctx context.Context, db *DB) (err error) {
	if r.copied.isCurrent(r.File) {
		return db.attachCopy(ctx, r.copied)
	}
	_ = r.copied.remove() // which can fail only while another process has it open, on Windows
	r.copied = nil
	if _, err := r.File.examine(Read); err != nil {
		return err
	}
	r.copied, err = db.openToRead(ctx)
	return err
}

// Path returns the path from which the latest Read was answered: the file's own, or that of its upgraded copy.
// Another process that reads this path does not have to make a copy of its own.
func (r *Readers) Path() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.copied != nil {
		return r.copied.path()
	}
	return r.File.Path
}

// Close removes the upgraded copy, if there is one. Every later Read fails.
func (r *Readers) Close() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.closed = true
	return r.copied.remove()
}

// yield waits, if a writer does, until the present readers have left and the writer has had time to take the file.
func (r *Readers) yield(ctx context.Context) error {
	const turn, patience = time.Second, 3 * time.Second
	for free := time.Now(); writerWaits(r.File.Path) && time.Now().After(r.ignoreUntil); time.Sleep(10 * time.Millisecond) {
		r.mutex.Lock()
		if r.users > 0 {
			free = time.Now()
		}
		r.mutex.Unlock()
		if ctx.Err() != nil {
			return ctx.Err()
		} else if time.Since(free) > turn {
			r.ignoreUntil = time.Now().Add(patience)
		}
	}
	return nil
}

func (r *Readers) leave() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.users--; r.users > 0 {
		return nil
	}
	return r.shared.close()
}

// UntilWriter returns a context that ends, with ErrBusy as its cause, once a writer has waited two seconds for the work under it to finish.
func (f File) UntilWriter(ctx context.Context) (context.Context, func()) {
	const step, steps = 100 * time.Millisecond, 20
	ctx, end := context.WithCancelCause(ctx)
	go func() {
		for waited := 0; waited < steps; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(step):
			}
			if waited++; !writerWaits(f.Path) {
				waited = 0
			}
		}
		end(fmt.Errorf("%s %w by a command that has to write, which goes first", f.Path, ErrBusy))
	}()
	return ctx, func() { end(nil) }
}

// Stamp returns a text that changes whenever the database does. It does not open the file. It is "" if that cannot be examined,
// or was written so lately that a file system with a coarse clock might give a further write the same time.
func (f File) Stamp() string {
	path := disk.Target(f.Path)
	stamp := ""
	for _, name := range []string{path, path + ".wal"} {
		info, err := os.Stat(name)
		if err != nil {
			return stamp
		} else if time.Since(info.ModTime()).Abs() < 2*time.Second {
			return ""
		}
		stamp += fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano(), " ")
	}
	return stamp
}

// waitingMark ends the name of the empty file that a waiting writer keeps touching. One that a killed process left is soon too old to count.
const waitingMark = ".waiting"

func askReadersToYield(path string) {
	_ = disk.AccessOf(path).MakeFile(path + waitingMark) // without it, the writer waits for a gap between the readers
	if err := os.Chtimes(path+waitingMark, time.Now(), time.Now()); err != nil {
		_ = os.Truncate(path+waitingMark, 0) // which is how to touch the file of another user
	}
}

// stopAsking may remove another writer's mark, which that one then makes again.
func stopAsking(path string) {
	if info, err := os.Lstat(path + waitingMark); err == nil && info.Size() == 0 {
		_ = os.Remove(path + waitingMark)
	}
}

func writerWaits(path string) bool {
	info, err := os.Stat(disk.Target(path) + waitingMark)
	return err == nil && time.Since(info.ModTime()).Abs() < 2*time.Second
}
