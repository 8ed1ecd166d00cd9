// Math.random is seeded, so every run makes the same calls.
(async () => {
  const pick = list => list[Math.floor(Math.random() * list.length)];
  let objects, depth = 0, succeeded = 0;
  const keep = value => {
    if (value instanceof Promise) value.then(keep, () => {});
    else if (Array.isArray(value)) value.forEach(keep);
    else if (/Stream|Upload/.test(value?.[Symbol.toStringTag])) objects.push(value);
  };
  const meddle = (...args) => { args.forEach(keep); act(); return pick([1, 1, 1, Promise.resolve(), -1]) };
  const hooks = type => ({ type, start: meddle, pull: c => { keep(c); act() }, cancel: meddle, write: meddle, close: meddle, abort: meddle, transform: meddle, flush: meddle });
  const detached = new Uint8Array(8).subarray(4);
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  const values = () => [
    undefined, null, 0, 1, -1, NaN, 1e30, '', 'GET', '/a', '\ud800', Symbol(), 1n, {}, [], [[]], bytes(1, 2, 3), new Uint16Array(2), detached,
    { mode: 'byob' }, { stream: true }, { toString() { act(); return 'a' } }, { get then() { act() } }, meddle, pick(objects), pick(objects),
  ];
  const families = [
    () => [new ReadableStream(hooks(), { size: meddle }), new WritableStream(hooks(), { size: meddle })],
    () => [new ReadableStream({ ...hooks('bytes'), autoAllocateChunkSize: 4 })],
    () => [new ReadableStream(hooks('bytes')).getReader({ mode: 'byob' })],
    () => [new WritableStream(hooks()).getWriter()],
    () => [new TransformStream(hooks()), new TextDecoderStream(), new TextEncoderStream()],
    () => [Object.assign(new XMLHttpRequest(), { onreadystatechange: meddle, onloadstart: meddle })].map(x => (x.open('POST', '/a'), x)),
    () => [new Request('/a', { method: 'POST', body: 'a' }), new Response('a'), new Headers(), new FormData()],
    () => [new URL('http://localhost/?a').searchParams, new URL('a:b'), new File(['a'], 'a'), new FileReader(), new TextDecoder('utf-16'), new TextEncoder()],
  ];
  let budget;
  function act() {
    if (depth > 2 || budget-- < 0 || !objects.length) return;
    depth++;
    try {
      const object = pick(objects), prototype = Object.getPrototypeOf(object), name = pick(Object.getOwnPropertyNames(prototype));
      const { value, get, set } = Object.getOwnPropertyDescriptor(prototype, name), args = values();
      const call = [pick(args), pick(args), pick(args)].slice(pick([0, 1, 2, 2, 3]));
      if (name === 'constructor') keep(new value(...call));
      else keep(pick([value, get, set].filter(Boolean)).apply(object, call));
      succeeded++;
    } catch {}
    depth--;
  }
  for (let round = 0; round < 400; round++) {
    objects = [], budget = 40;
    objects.push(...families[round % families.length]());
    while (budget > 0) {
      act();
      if (Math.random() < 0.3) await (Math.random() < 0.2 ? tick() : null);
    }
  }
  return succeeded > 4000;
})()
