package ingest

// DocumentsAtOnce lets a test shelve the rows of a small table.
var DocumentsAtOnce = &documentsAtOnce
