// Package messageapi declares the ways in which pages send each other
// messages: window.postMessage, channels with their ports, and broadcast channels.
//
// A message is cloned when it is sent and arrives in a task of its own, with no
// timer's delay. That is why schedulers such as React's yield through a channel.
package messageapi
