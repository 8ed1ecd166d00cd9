// Package idbapi is IndexedDB.
//
// Databases live in the session's storage areas, so they last as localStorage
// does. An origin has one area for its [catalog], which holds the schemas, and
// one for each object store, with an item for each record. A store is read into
// a [table] when it is first used.
//
// A [transaction] changes tables in place and notes how to undo that. The host
// hears of the changes only at the commit. Transactions take their turns by the
// locks of a [database], which all the windows and workers of a group share.
// Other groups of the session run between calls; a connection that finds its
// database upgraded or deleted by one of them is closed, with a close event.
package idbapi
