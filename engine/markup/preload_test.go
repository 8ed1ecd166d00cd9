package markup

import (
	"slices"
	"testing"
)

func TestPreloads(t *testing.T) {
	got := slices.Collect(Preloads(`<base href=/b/><script src="a.js?x&amp;y" crossorigin></script>
		<!-- <script src=no></script> --><script>"<script src=no>"</script><textarea><script src=no></script></textarea>
		<template><template></template><script src=no></script></template><noscript><link rel=stylesheet href=no></noscript>
		<script nomodule src=no></script><script type=text/plain src=no></script><script language=vbscript src=no></script><script src=""></script>
		<link rel="alternate stylesheet" href=no><link rel=stylesheet disabled href=no><link rel=icon href=no><svg><title/></svg>
		<SCRIPT TYPE=Module nomodule SRC=m.js crossorigin=use-credentials></SCRIPT><link rel=modulepreload href=p.js>
		<div><template shadowrootmode=open><link rel=StyleSheet href=" s.css "></template></div>`))
	want := []Preload{
		{"base", "/b/", ""}, {"script", "a.js?x&y", "anonymous"},
		{"module", "m.js", "use-credentials"}, {"module", "p.js", ""}, {"style", "s.css", ""},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
