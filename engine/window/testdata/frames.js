// Each case is a name, the JSON that Chromium gives, and a function that runs in a fresh page.
// The server answers /page with the html and the header that its query names, under two sites.
const cases = [];
const check = (name, want, run) => cases.push({name, want, run});

const other = location.origin.replace('localhost', '127.0.0.1');
const page = (html, more) => '/page?' + new URLSearchParams({html, ...more});
const script = source => page(`<body><script>${source}<\/script>`);
const next = (target, type) => new Promise(resolve => target.addEventListener(type, resolve, {once: true}));
const message = async () => (await next(window, 'message')).data;
const pause = () => new Promise(resolve => setTimeout(resolve, 100));
const thrown = f => { try { f(); return 'nothing'; } catch (e) { return e.name; } };
const add = attributes => {
  const frame = document.createElement('iframe');
  for (const name in attributes) frame.setAttribute(name, attributes[name]);
  return document.body.appendChild(frame);
};
const loaded = async attributes => { const frame = add(attributes); await next(frame, 'load'); await pause(); return frame; };
const textOf = frame => frame.contentDocument.body.textContent;

check('a blank frame is there at once', '[1,"about:blank","complete","BackCompat",true,true,true,true,true,1,true,true]', () => {
  let loads = 0;
  const frame = Object.assign(document.createElement('iframe'), {name: 'kid', onload: () => loads++});
  document.body.append(frame);
  const w = frame.contentWindow, d = frame.contentDocument;
  return [loads, d.URL, d.readyState, d.compatMode, w.origin === origin, d.baseURI === document.baseURI, w.parent === window && w.top === window,
    w.frameElement === frame, d.defaultView === w, length, frames[0] === w && w.window === w, window.kid === w && document.kid === w];
});
check('frames load before their parent', '["inner","element","outer"]', async () => {
  window.order = [];
  const inner = page('<body onload="top.order.push(\'inner\')">');
  await loaded({src: page(`<body onload="top.order.push('outer')"><iframe src="${inner}" onload="top.order.push('element')"></iframe>`)});
  return order;
});
check('a parsed blank frame loads before the next script', '["load","script"]', async () => {
  window.order = [];
  await loaded({srcdoc: '<iframe onload="top.order.push(\'load\')"></iframe><script>top.order.push("script")<\/script>'});
  return order;
});
check('sources', '["doc","about:srcdoc","js","blob",null,""]', async () => {
  const url = URL.createObjectURL(new Blob(['blob'], {type: 'text/html'}));
  const srcdoc = await loaded({srcdoc: 'doc', src: page('src')}), js = add({src: 'javascript:"js"'}), none = add({src: 'javascript:false'});
  const blob = add({src: url});
  URL.revokeObjectURL(url);
  await next(blob, 'load');
  return [textOf(srcdoc), srcdoc.contentDocument.URL, textOf(js), textOf(blob), (await loaded({src: 'data:text/html,x'})).contentDocument, textOf(none)];
});
check('writing', '["a",7,1]', async () => {
  const frame = add(), d = frame.contentDocument;
  let loads = 0;
  frame.onload = () => loads++;
  d.open();
  d.write('<script>parent.seen = 7<\/script><p>a');
  d.close();
  await pause();
  return [textOf(frame), seen, loads];
});
check('a window proxy outlasts its documents', '[1,true,null,false,"two","SecurityError"]', async () => {
  const frame = add({src: page('one')}), w = frame.contentWindow;
  w.early = 1;
  await next(frame, 'load');
  const early = w.early, first = w.document;
  w.location = page('two');
  await next(frame, 'load');
  const seen = [early, w === frame.contentWindow, w.early ?? null, first === w.document, textOf(frame)];
  w.location.href = other + page('three');
  await next(frame, 'load');
  return [...seen, thrown(() => w.document)];
});
check('targets', '["link","form","parent"]', async () => {
  const frame = await loaded({name: 'kid', src: page('start')}), seen = [];
  Object.assign(document.createElement('a'), {href: page('link'), target: 'kid'}).click();
  await next(frame, 'load');
  seen.push(textOf(frame));
  document.body.insertAdjacentHTML('beforeend', '<form action=/page target=kid><input name=html value=form></form>');
  document.forms[0].submit();
  await next(frame, 'load');
  seen.push(textOf(frame));
  frame.src = page(`<iframe srcdoc="<a target=_parent href='${page('parent')}'>up</a>"></iframe>`);
  await next(frame, 'load');
  frames[0][0].document.links[0].click();
  await next(frame, 'load');
  return [...seen, textOf(frame)];
});
check('removal', '[["pagehide"],null,true,null,0,true]', async () => {
  window.heard = [];
  const frame = await loaded({src: script('onpagehide = e => parent.heard.push(e.type); const up = parent; up.addEventListener("x", () => up.heard.push("x"))')});
  const w = frame.contentWindow;
  w.setTimeout(() => heard.push('timer'), 10);
  frame.remove();
  const seen = [heard, frame.contentWindow, w.closed, w.parent, length];
  dispatchEvent(new Event('x'));
  await pause();
  document.body.append(frame);
  return [...seen, frame.contentWindow !== w];
});
check('frames share one history', '[1,"one","two",false]', async () => {
  const frame = await loaded({src: page('one')}), before = history.length;
  frame.contentWindow.location = page('two');
  await next(frame, 'load');
  const added = history.length - before;
  history.back();
  await next(frame, 'load');
  const back = textOf(frame);
  frame.contentWindow.history.forward();
  await next(frame, 'load');
  frame.contentWindow.history.replaceState(1, '');
  return [added, back, textOf(frame), history.state === 1];
});
check('a frameset', '[2,"right",true]', async () => {
  const w = (await loaded({src: page(`<frameset cols="*,*"><frame src="${page('left')}"><frame name=r src="${page('right')}"></frameset>`)})).contentWindow;
  return [w.length, w.r.document.body.textContent, w.document.querySelector('frame').contentWindow === w[0]];
});
check('a page that frames itself', '2', async () => {
  let depth = 0;
  for (let w = (await loaded({src: page('<script>document.write(`<iframe src="${location}"></iframe>`)<\/script>')})).contentWindow; w?.location.search; w = w[0]) depth++;
  return depth;
});

check('objects keep their identity', '[true,true,true,false,true,"[1,{\\"a\\":2}]",3,true,"function",true]', () => {
  const w = add().contentWindow, mine = {}, list = w.eval('[1, {a: 2}]'), symbol = Symbol.for('shared');
  w.held = mine;
  return [w.held === mine, w.eval('x => x')(mine) === mine, Array.isArray(list), list instanceof Array, list instanceof w.Array, JSON.stringify(list),
    new w.Map([[mine, 3]]).get(mine), w.Symbol.for('shared') === symbol, typeof w.Object, w.eval('this') === w];
});
check('classes and exceptions', '[5,true,true,false,"[object Error]","[object Date]",true,"RangeError"]', () => {
  const w = add().contentWindow, Base = w.eval('(class { #n = 5; get n() { return this.#n } })'), mine = {};
  class Derived extends Base {}
  const caught = f => { try { f(); } catch (e) { return e; } }, error = caught(() => w.eval('null.x'));
  const tag = value => Object.prototype.toString.call(value), bounce = w.eval('f => f()'), forever = () => bounce(forever);
  return [new Derived().n, new Derived() instanceof Derived, error instanceof w.TypeError, error instanceof TypeError, tag(error), tag(new w.Date()),
    caught(() => bounce(() => { throw mine; })) === mine, caught(forever).name];
});
check('frozen objects and descriptors', '[true,["0","length"],"TypeError",{"value":1,"writable":false,"enumerable":true,"configurable":false},true,["a"]]', () => {
  const w = add().contentWindow, frozen = w.eval('Object.freeze([1])'), plain = Object.preventExtensions(w.eval('globalThis.o = {a: 1, b: 2}'));
  w.eval('delete o.b');
  return [Object.isFrozen(frozen), Reflect.ownKeys(frozen), thrown(() => frozen.push(2)), Object.getOwnPropertyDescriptor(frozen, 0),
    Object.getPrototypeOf(frozen) === w.Array.prototype, Object.keys(plain)];
});
check('promises wait for the caller to finish', '["script","job",4]', async () => {
  const w = add().contentWindow, order = [];
  w.Promise.resolve().then(() => order.push('job'));
  order.push('script');
  const value = await w.eval('async x => await x * 2')(Promise.resolve(2));
  return [...order, value];
});
check('nodes belong to their window', '[false,true,true,1,true,true,"DIV",true]', () => {
  const {contentWindow: w, contentDocument: d} = add(), mine = document.createElement('div');
  mine.mark = 1;
  d.body.append(mine);
  const theirs = document.body.appendChild(d.createElement('p'));
  return [d.body instanceof HTMLElement, d.body instanceof w.HTMLElement, d.querySelector('div') === mine, w.eval('document.body.firstChild.mark'),
    mine.ownerDocument === d, document.body.lastChild === theirs && theirs instanceof w.Node,
    Object.getOwnPropertyDescriptor(w.Node.prototype, 'nodeName').get.call(mine), Node.prototype.contains.call(d.body, mine)];
});
check('listeners', '[[true,true,true]]', () => {
  const {contentDocument: d} = add(), detail = {}, event = new CustomEvent('x', {detail, bubbles: true}), seen = [];
  const listener = function (e) { seen.push([e === event && window.event === e, e.detail === detail, this === d]); };
  d.addEventListener('x', listener);
  d.addEventListener('x', listener);
  d.body.dispatchEvent(event);
  d.removeEventListener('x', listener);
  d.body.dispatchEvent(event);
  return seen;
});
check('platform objects as arguments', '["hi","blob",true,[1]]', async () => {
  const w = add().contentWindow, copy = structuredClone(w.eval('({d: new Date(0), s: new Set([1])})'));
  return [new TextDecoder().decode(new w.Uint8Array([104, 105])), await new Response(new w.Blob(['blob']).stream()).text(), copy.d instanceof Date, [...copy.s]];
});

check('another origin shows little', '[null,["SecurityError"],[1,false,true,true,true,"function",null,"[object Object]"]]', async () => {
  const frame = await loaded({src: other + page('<iframe name=inner></iframe>')}), w = frame.contentWindow;
  const attempts = [() => w.document, () => w.name, () => w.x = 1, () => 'x' in w, () => delete w.length, () => w.location.href, () => w.location.reload,
    () => w.eval, () => w.frameElement, () => w[1], () => w[0].document, () => w[Symbol.iterator], () => Object.defineProperty(w, 'x', {value: 1}),
    () => w.postMessage.constructor('return this')().frames[0].document, () => setTimeout.call(w, '1'), () => window.__lookupGetter__('document').call(w)];
  return [frame.contentDocument, [...new Set(attempts.map(thrown))],
    [w.length, w.closed, w.parent === window, w.inner === w[0], await w === w, typeof w.location.replace, Object.getPrototypeOf(w), Object.prototype.toString.call(w)]];
});
check('messages', '[true,true,"pong",["same",true]]', async () => {
  const frame = await loaded({src: other + script('onmessage = e => { e.source.postMessage(e.data, e.origin); e.ports[0].postMessage("pong") }')});
  const {port1, port2} = new MessageChannel();
  frame.contentWindow.postMessage('lost', location.origin);
  frame.contentWindow.postMessage('lost');
  frame.contentWindow.postMessage('ping', other, [port2]);
  const reply = await next(window, 'message');
  port1.start();
  const pong = (await next(port1, 'message')).data, same = add({src: script('parent.postMessage("same")')}), second = await next(window, 'message');
  return [reply.data === 'ping' && reply.origin === other, reply.source === frame.contentWindow, pong, [second.data, second.source === same.contentWindow]];
});
check('sandbox', '["",["null","SecurityError","SecurityError","SecurityError",null,false],null]', async () => {
  const quiet = await loaded({sandbox: 'allow-same-origin', srcdoc: '<script>document.write("ran")<\/script>'});
  const frame = add({sandbox: 'allow-scripts', src: script(`const thrown = ${thrown};
    parent.postMessage([origin, thrown(() => document.cookie), thrown(() => localStorage), thrown(() => top.location = '/page'), open(), confirm()], '*')`)});
  return [textOf(quiet), await message(), frame.contentDocument];
});
check('refusals to be framed', '[false,true,false,false,true,true,false]', async () => {
  const shown = [];
  for (const [site, header] of [['', 'X-Frame-Options: DENY'], ['', 'X-Frame-Options: sameorigin'], [other, 'X-Frame-Options: SAMEORIGIN'],
    ['', "Content-Security-Policy: frame-ancestors 'none'"], ['', "Content-Security-Policy: frame-ancestors 'self'"],
    [other, 'Content-Security-Policy: frame-ancestors localhost:*'], [other, 'Content-Security-Policy: frame-ancestors *.localhost:* https:']]) {
    let ran = false;
    onmessage = () => ran = true;
    await loaded({src: site + page('<script>parent.postMessage(1, "*")<\/script>', {header})});
    shown.push(ran);
  }
  return shown;
});
check('storage events and broadcasts', '[[["k",null,"v",true],["k","v",null,true]],0,"hello"]', async () => {
  const w = add().contentWindow, seen = [], channel = new w.BroadcastChannel('c');
  let own = 0;
  w.onstorage = e => seen.push([e.key, e.oldValue, e.newValue, e.storageArea === w.localStorage]);
  onstorage = () => own++;
  w.localStorage.length;
  localStorage.k = 'v';
  localStorage.k = 'v';
  delete localStorage.k;
  await pause();
  new BroadcastChannel('c').postMessage('hello');
  return [seen, own, (await next(channel, 'message')).data];
});
check('popups', '[true,true,"copied",true,"pop",true,null]', async () => {
  sessionStorage.k = 'copied';
  const w = open(page('one'), 'pop'), copied = w.sessionStorage.k;
  await next(w, 'load');
  const seen = [w.opener === window, open('', 'pop') === w, copied];
  w.location = other + script('opener.postMessage(name, "*"); close()');
  const reply = await next(window, 'message');
  await pause();
  return [...seen, reply.source === w, reply.data, w.closed, open(page(''), '', 'noopener')];
});
