package pages

import (
	"strings"
	"testing"
)

func TestRemnants(t *testing.T) {
	r := Remnants{Shortest: 3, LeavesWhole: true}
	r.Add("Green Tea", "tea pot", "abcXabc")
	for excerpt, want := range map[string]string{
		"I like Gre": "I like [secret]", "I like Gr": "I like Gr", "Gre at": "Gre at",
		"I like Green Tea": "I like Green Tea", "see abcXabc": "see abcXabc",
	} {
		if got := r.MaskEnd(excerpt); got != want {
			t.Errorf("the excerpt %q gave %q", excerpt, got)
		}
	}
	long := strings.Repeat("x", cutSlug)
	for path, want := range map[string]string{
		"/my-green-tea-2/green": "/my-[secret]-2/green", "/green-tea-pot-lid": "/[secret]-lid",
		"/tea-pottea-pot": "/[secret][secret]", "/" + long + "green": "/" + long + "[secret]",
	} {
		if got := r.MaskSlugs(path); got != want {
			t.Errorf("the path %q gave %q", path, got)
		}
	}
	if r.LeavesWhole = false; r.MaskEnd("I like Green Tea") != "I like [secret]" {
		t.Error("a whole secret was left")
	}
}
