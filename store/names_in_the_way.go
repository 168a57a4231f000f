package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	sqlfiles "lexshift/sql"
)

// catalogEntry is a table, view or macro in the file's main schema.
type catalogEntry struct {
	Kind string `db:"kind"` // table, view or macro
	Name string `db:"name"`
	// Comment is the digest of its comment, as in sqlfiles.Additions, or "" if it has none.
	Comment string `db:"comment"`
}

// catalogEntries returns all tables, views and macros of the file's main schema, which is the only one that lexshift uses.
func (db *DB) catalogEntries(ctx context.Context) ([]catalogEntry, error) {
	return Select[catalogEntry](ctx, db, `
		SELECT DISTINCT kind, name, md5(comment)[:6] AS comment FROM (
			SELECT 'table' AS kind, table_name AS name, comment, database_name, schema_name FROM duckdb_tables()
			UNION ALL SELECT 'view', view_name, comment, database_name, schema_name FROM duckdb_views()
			UNION ALL SELECT 'macro', function_name, comment, database_name, schema_name FROM duckdb_functions()
		) WHERE database_name = ? AND schema_name = 'main' ORDER BY lower(name), kind`, catalog)
}

// isNamedIn reports whether some formats need the entry's name. DuckDB ignores the case of letters in a name.
// Tables and views share their names, whereas a macro can have the same name as either.
func (e catalogEntry) isNamedIn(formats sqlfiles.Additions) bool {
	name := strings.ToLower(e.Name)
	if e.Kind == "macro" {
		return slices.Contains(formats.Macros, name)
	}
	return slices.Contains(formats.Tables, name) || slices.Contains(formats.Views, name)
}

// allOf joins the additions of several formats.
func allOf(formats []sqlfiles.Additions) (all sqlfiles.Additions) {
	for _, format := range formats {
		all.Tables = append(all.Tables, format.Tables...)
		all.Views = append(all.Views, format.Views...)
		all.Macros = append(all.Macros, format.Macros...)
		all.Comments = append(all.Comments, format.Comments...)
	}
	return all
}

// inTheWay returns those entries of a file of the given format that are its user's, and that a migration would overwrite or
// fail on. They have a name that a later format adds, or have taken the place of one of lexshift's views and macros,
// all of which a migration defines again.
func inTheWay(entries []catalogEntry, format int) (found []catalogEntry) {
	present := allOf(sqlfiles.Formats[:format])
	added := allOf(sqlfiles.Formats[format:])
	redefined := sqlfiles.Additions{Views: present.Views, Macros: present.Macros}

	// CREATE OR REPLACE removes a comment, so only lexshift's own views and macros still have theirs. That tells nothing in a file
	// without any, as EXPORT DATABASE and IMPORT DATABASE leave it, or of a format whose comments are not listed yet.
	hasReleasedComment := func(e catalogEntry) bool { return slices.Contains(present.Comments, e.Comment) }
	commentsTell := slices.ContainsFunc(entries, hasReleasedComment) && format < len(sqlfiles.Formats)

	for _, entry := range entries {
		isUsers := entry.Kind == "table" || commentsTell && !hasReleasedComment(entry)
		if entry.isNamedIn(added) || entry.isNamedIn(redefined) && isUsers {
			found = append(found, entry)
		}
	}
	return found
}

// checkNames refuses a file of the given format if its user has a table, view or macro under a name that the current format needs.
func (db *DB) checkNames(ctx context.Context, format int) error {
	entries, err := db.catalogEntries(ctx)
	if err != nil {
		return err
	}
	found := inTheWay(entries, format)
	if len(found) == 0 {
		return nil
	}
	return namesInTheWay{path: db.file.Path, entries: found}
}

// namesInTheWay is the error of checkNames.
type namesInTheWay struct {
	path    string
	entries []catalogEntry
}

func (e namesInTheWay) Error() string {
	var names, remedies []string
	for _, entry := range e.entries {
		names = append(names, fmt.Sprintf("your %s %s", entry.Kind, entry.Name))
		remedies = append(remedies, "  "+entry.remedy())
	}
	return fmt.Sprintf("%s uses a name that lexshift needs: %s. The file is untouched.\n"+
		"Rename or drop what is yours in a DuckDB client, and repeat the command:\n%s",
		e.path, strings.Join(names, ", "), strings.Join(remedies, "\n"))
}

// remedy returns the SQL that frees the entry's name.
func (e catalogEntry) remedy() string {
	if e.Kind == "macro" { // which DuckDB cannot rename
		return fmt.Sprintf("DROP MACRO %s; -- once you have defined it under another name", e.Name)
	}
	if e.Kind == "view" {
		return fmt.Sprintf("ALTER VIEW %s RENAME TO my_%[1]s;", e.Name)
	}
	return fmt.Sprintf("ALTER TABLE %s RENAME TO my_%[1]s; -- once you have dropped any index on it, or foreign key to it", e.Name)
}
