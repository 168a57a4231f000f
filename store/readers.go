package store

import (
	"context"
	"errors"
	"sync"
)

// Readers lets goroutines read one file at the same time, and holds it only while one of them does.
// They share an instance, since closing a second one would drop the first one's lock.
type Readers struct {
	File File

	mutex  sync.Mutex
	shared *DB
	users  int
}

// Read calls do with a connection of its own, on which the distances are the stored macros, as in a notebook.
func (r *Readers) Read(ctx context.Context, do func(*DB) error) (err error) {
	shared, err := r.join(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.leave()) }()
	conn, err := shared.pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	db := &DB{file: r.File, conn: conn}
	if err := db.exec(ctx, "USE "+catalog); err != nil {
		return err
	}
	return do(db)
}

func (r *Readers) join(ctx context.Context) (*DB, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.users == 0 {
		if _, err := r.File.examine(Read); err != nil {
			return nil, err
		}
		db, err := start(ctx, r.File)
		if err != nil {
			return nil, err
		}
		if err := db.open(ctx, Read); err != nil {
			return nil, errors.Join(err, db.close())
		}
		r.shared = db
	}
	r.users++
	return r.shared, nil
}

func (r *Readers) leave() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.users--; r.users > 0 {
		return nil
	}
	return r.shared.close()
}
