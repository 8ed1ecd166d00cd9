// Package domapi shows package dom to script: the interfaces of the DOM
// standard, the events, parsing and serializing, and custom elements.
//
// Importing it declares them all. Each file holds one interface, as a table of
// members that convert arguments and call package dom.
//
// Other packages of web interfaces build on it: [DefineElement] and
// [DefineEvent] declare elements and events, [Handlers] makes on… properties,
// and [LiveCollection] and [StaticNodeList] make lists of nodes.
package domapi
