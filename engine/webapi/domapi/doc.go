// Package domapi shows package dom to script: the interfaces of the DOM
// standard, the events, parsing and serializing, and custom elements.
//
// Importing it declares them all. Most files hold an interface or a family of them,
// as tables of members that convert arguments and call package dom. Custom
// elements have their rules here, since only script can define one: registry.go
// and definition.go declare them, waiting.go finds the elements that a new
// definition applies to, customelement.go constructs them, and reactions.go calls them back.
//
// Other packages of web interfaces build on it: [DefineElement] and
// [DefineEvent] declare elements and events, [Handlers] makes on… properties,
// and [LiveCollection] and [StaticNodeList] make lists of nodes.
package domapi
