//go:build linux

package main

// styleCases are loops that change what style depends on, and read style or geometry after each change.
func styleCases() group {
	// rows runs setup, gives the list n rows, and then takes a step for each as item.
	rows := func(name, sheet, setup, step string) script {
		return script{name, `document.head.insertAdjacentHTML('beforeend', '<style>` + sheet + `</style>');
			const sheet = document.head.lastChild.sheet, rule = i => '#i' + i + '{color:red}';
			list.innerHTML = Array.from({length: n}, (_, i) => '<li class=item id=i' + i + '>Row').join('');` + setup + `;
			for (const [i, item] of [...list.children].entries()) {` + step + `} return n`}
	}
	const (
		read      = `; getComputedStyle(item).color`
		listen    = `addEventListener('animationend', () => {})`
		newStyle  = `const style = document.head.appendChild(document.createElement('style'))`
		fields    = `const form = document.body.appendChild(document.createElement('form')); form.innerHTML = '<input required value=a>'.repeat(n)`
		oneSheet  = `document.head.insertAdjacentHTML('afterbegin', '<style>' + rule(i) + '</style>')`
		allSheets = `for (let i = 0; i < n; i++) ` + oneSheet
		ghost     = `const ghost = document.body.appendChild(document.createElement('p')); ghost.style = 'position:fixed; pointer-events:none'`
	)
	return group{"styles", []benchmark{
		scriptCase("ancestors", 1000, "reads",
			rows("class", ``, ``, `document.body.classList.toggle('busy')`+read),
			rows("inherited", ``, ``, `list.classList.toggle('on'); item.offsetWidth`),
			rows("variable", ``, ``, `list.style.setProperty('--at', i); item.offsetWidth`),
			rows("over transitions", `.item{transition:opacity 1s} .busy .spinner{opacity:0}`, ``, `list.classList.toggle('busy'); item.offsetWidth`),
			rows("with a listener", `.item:hover{transition:opacity 1s}`, listen, `list.dataset.at = i; item.offsetWidth`),
		),
		scriptCase("sheets", 1000, "edits",
			rows("append text", ``, newStyle, `style.append(rule(i) + '/* end */')`+read),
			rows("prepend", ``, ``, oneSheet+read),
			rows("remove", ``, allSheets, `document.head.firstChild.remove()`+read),
			rows("edit the first", ``, allSheets, `document.head.firstChild.sheet.insertRule(rule(i))`+read),
			rows("inside @media", `@media screen{}`, ``, `sheet.cssRules[0].insertRule(rule(i), i)`+read),
		),
		scriptCase("rules", 10_000, "rules",
			rows("insert first", ``, ``, `sheet.insertRule(rule(i))`),
			rows("insert and read", ``, ``, `sheet.insertRule(rule(i), i)`+read),
			rows("edit", ``, `for (let i = 0; i < n; i++) sheet.insertRule(rule(i), i)`, `sheet.cssRules[i].style.top = 0`),
		),
		scriptCase("selectors", 1000, "matches",
			rows("~", `.first ~ li{color:red}`, `list.firstChild.className = 'first'`, `item.title = i`+read),
			rows(":has(~)", `li:has(~ .last){color:red}`, `list.lastChild.className = 'last'`, `item.title = i`+read),
			rows(":nth-child(of)", `li:nth-child(odd of .item){color:red}`, ``, `item.classList.add('on')`+read),
			rows("form:invalid", `form:invalid{color:red}`, fields, `form[i].value = i; getComputedStyle(form).color`),
		),
		scriptCase("motion", 1000, "animations",
			rows("restart a transition", `ul{transition:opacity 1s}`, ``, `list.style.opacity = i % 10 / 10; list.offsetWidth`),
			rows("one target", ``, ``, `list.animate({opacity: [0, 1]}, {duration: 100, fill: 'forwards'})`),
			rows("getAnimations", ``, ``, `item.animate({opacity: [0, 1]}, 100); item.getAnimations()`),
		),
		scriptCase("geometry", 1000, "measures",
			rows("point", `li{pointer-events:none}`, ``, `document.elementFromPoint(15, 10)`),
			rows("drag", ``, ghost, `ghost.style.left = i % 500 + 'px'; document.elementFromPoint(15, i % 700)`),
			rows("resize", ``, `const observer = new ResizeObserver(() => {}); for (const item of list.children) observer.observe(item)`,
				`if (i % 100 == 0) { item.style.width = '9px'; await new Promise(requestAnimationFrame) }`),
		),
	}}
}
