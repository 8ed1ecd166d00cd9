//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// repeat joins n copies of a text, in which ¤ stands for the copy's number.
func repeat(n int, text string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(text, "¤", strconv.Itoa(i)))
	}
	return out.String()
}

const sentence = "Green tea keeps best in a closed tin, away from light, heat and the smell of spices. "

func article(kilobytes int) string {
	return "<article>" + repeat(kilobytes, `<p class=item>`+strings.Repeat(sentence, 11)+`<a href="/note/¤">Note ¤</a> <em>ends here</em>.</p>`) + "</article>"
}

func pageCases() group {
	return group{"pages", []benchmark{
		pageCase("prose", 1000, "kB", article),
		pageCase("flat", 10_000, "nodes", func(n int) string { return repeat(n/2, `<div class=item>Row ¤</div>`) }),
		pageCase("nested", 10_000, "nodes", func(n int) string {
			return repeat(n/2, `<div>Level ¤`) + `<p class=item>Floor</p>` + strings.Repeat("</div>", n/2)
		}),
		pageCase("nested lists", 10_000, "nodes", func(n int) string {
			return repeat(n/500, repeat(100, `<ul><li class=item><a href="/¤">Level</a> ¤`)+strings.Repeat("</ul>", 100))
		}),
		pageCase("nested quotes", 1000, "quotes", func(n int) string {
			return repeat(n, `<blockquote>Reply ¤`) + `<p class=item>Floor</p>` + strings.Repeat("</blockquote>", n)
		}),
		pageCase("ragged table", 1000, "rows and columns", func(n int) string {
			return "<table><tr>" + repeat(n, `<th>Column ¤</th>`) + repeat(n, `<tr><td class=item rowspan=¤>Cell ¤</td>`) + "</table>"
		}),
		pageCase("long table", 1000, "rows", func(n int) string { return table(n, 5) }),
		pageCase("wide table", 500, "columns", func(n int) string { return table(10, n) }),
		pageCase("style sheet", 2000, "rules and elements", func(n int) string {
			return "<style>" + repeat(n/4, `.a¤{display:block} .list .b¤>span{visibility:visible} [data-k="¤"]{color:red} #i¤:not(.x) b{display:none}`) +
				"</style><div class=list>" + repeat(n/2, `<div id=i¤ class="item a¤ b¤" data-k=¤><span>Row ¤</span></div>`) + "</div>"
		}),
		pageCase("style elements", 1000, "sheets and elements", func(n int) string {
			return repeat(n, `<style>.a¤{display:block}</style><span class="item a¤">Row ¤</span>`)
		}),
		pageCase("scoped rules", 1000, "elements", func(n int) string {
			return "<style>" + repeat(n, `.item[data-v-¤],p[_ng-¤],[data-k="¤"],:where(.a¤){display:block}`) + "</style>" +
				repeat(n, `<p class="item a¤" data-v-¤ _ng-¤ data-k=¤>Row ¤</p>`)
		}),
		pageCase("slots", 1000, "slots", func(n int) string {
			return "<div><template shadowrootmode=open>" + repeat(n, `<slot name=s¤></slot>`) + "</template>" + repeat(n, `<p class=item slot=s¤>Row ¤</p>`) + "</div>"
		}),
		pageCase("details", 1000, "groups", func(n int) string {
			return repeat(n, `<details class=item name=g¤ open><summary>Question ¤</summary>Answer ¤</details>`)
		}),
		pageCase("form", 1000, "controls", func(n int) string {
			return "<form>" + repeat(n/4, `<label class=item for=t¤>Text ¤</label><input id=t¤ name=t¤ required>`+
				`<label><input type=radio name=r value=¤ checked>Choice ¤</label><label><input type=checkbox name=c¤>Flag ¤</label><textarea name=a¤></textarea>`) + "</form>"
		}),
		pageCase("select", 5000, "options", func(n int) string {
			return "<form><select name=s>" + repeat(n, `<option class=item value=¤>Option ¤</option>`) + "</select></form>"
		}),
		pageCase("headings", 2000, "headings", func(n int) string {
			return repeat(n/2, `<h2>Chapter ¤</h2><p class=item>Text ¤ <a href="/¤">More</a></p><h2>Notes</h2><p>None.</p>`)
		}),
	}}
}

func table(rows, columns int) string {
	return "<table class=item><tr>" + repeat(columns, `<th>Column ¤</th>`) + strings.Repeat("<tr>"+repeat(columns, `<td>Cell ¤</td>`), rows) + "</table>"
}

// pageCase takes a page through every page verb. Its controls come last, so that a search passes all the rest.
func pageCase(name string, usual int, unit string, body func(n int) string) benchmark {
	return benchmark{name, usual, unit, func(t *trial, n int) {
		url := t.page("/", `<meta name=description content=Tea><h1>Start</h1>`+body(n)+
			`<h1>Finish</h1><label>Remark <input id=remark></label><button onclick="this.append(' done')">Order</button>`)
		t.measureCall("open", "open", object{"url": url}, "Finish")
		t.prepare = func() error { return t.daemon.call("navigate", object{"url": url}, "Scale") }
		t.measureCall("read", "read", nil, "Remark")
		t.measureCall("markdown", "read", object{"format": "markdown", "only": []string{"text"}}, "# Finish")
		t.measureCall("main", "read", object{"main": true, "only": []string{"text"}}, `"text"`)
		t.measureCall("view", "read", object{"only": []string{"view"}}, "# Start")
		t.measureCall("find", "find", object{"role": "button"}, "Order")
		t.measureCall("ls", "ls", object{"path": "/start"}, "entries")
		t.measureCall("cat", "cat", object{"target": "/start"}, "content")
		t.measureCall("tree", "tree", nil, "Finish")
		t.measureCall("meta", "meta", nil, "Tea")
		t.measureCall("extract", "extract", object{"fields": object{"items": []string{".item"}}}, `"items":[`)
		t.measureCall("fill", "fill", object{"locator": object{"label": "Remark"}, "value": "No milk"}, `"ok":true`)
		t.measureCall("click", "click", object{"locator": object{"text": "Order"}}, "done")
		t.measureCall("eval", "eval", object{"js": `[...document.querySelectorAll('*')].filter(e => e.id == 'remark')[0].value`}, "No milk")
		t.measureCall("wait", "wait", object{"text_contains": "Order done"}, `"ok":true`)
		t.measureCall("session.fork", "session.fork", nil, "session_id")
		t.measureCall("session.stamp", "session.stamp", object{"path": "page.plat"}, "plat_hash")
	}}
}

func value(n int) string { return fmt.Sprintf(`"value":%d`, n) }
