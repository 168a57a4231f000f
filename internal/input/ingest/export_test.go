package ingest

// DocumentsAtOnce lets a test spill the rows of a small table.
var DocumentsAtOnce = &documentsAtOnce
