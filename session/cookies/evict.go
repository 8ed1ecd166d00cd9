package cookies

import (
	"cmp"
	"slices"
	"time"
)

// Chromium's limits. Eviction goes well below a limit so that it is rare.
const (
	maxPerSite, keptPerSite = 180, 150
	maxInJar, keptInJar     = 3300, 3000
)

func (j *Jar) enforceLimits(site string, now time.Time) {
	if len(j.bySite[site]) > maxPerSite {
		doomed := leastWanted(slices.Clone(j.bySite[site]), keptPerSite)
		j.remove(site, doomed)
	}
	if j.count <= maxInJar {
		return
	}
	var alive []*Cookie
	for site := range j.bySite {
		j.removeExpired(site, now)
		alive = append(alive, j.bySite[site]...)
	}
	if len(alive) > maxInJar {
		doomed := leastWanted(alive, keptInJar)
		for site := range j.bySite {
			j.remove(site, doomed)
		}
	}
}

// leastWanted sorts cookies, and gives a test for all but the best keep of them.
func leastWanted(cookies []*Cookie, keep int) func(*Cookie) bool {
	slices.SortFunc(cookies, byWorth)
	lastKept := cookies[keep-1]
	return func(cookie *Cookie) bool { return byWorth(cookie, lastKept) > 0 }
}

// byWorth puts Secure cookies first, so that an insecure page cannot push them
// out, and then the most recently used.
func byWorth(a, b *Cookie) int {
	switch {
	case a.Secure == b.Secure:
		return cmp.Or(b.LastUsed.Compare(a.LastUsed), cmp.Compare(b.Order, a.Order))
	case a.Secure:
		return -1
	}
	return 1
}
