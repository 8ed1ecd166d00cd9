import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as hesod from '../index.js';

const { SITE, HESOD } = process.env;
const start = `${SITE}/start`;
const home = process.cwd();
const node = (...args) => execFileSync(process.execPath, args, { cwd: home, encoding: 'utf8' });
const moveOn = () => process.chdir(fs.mkdtempSync(`${home}/cwd-`));
async function collect(items, all = []) {
  for await (const item of items) all.push(item);
  return all;
}
const upTo = (length) => Array.from({ length }, (_, n) => n);
const longPages = (name) => upTo(120).map((n) => `${SITE}/long/${name}/${n}`);
const served = async (name) => (await fetch(`${SITE}/count/${name}`)).json();

async function checkThatABatchWaits(client, name) {
  const pages = client.iterBatch('read', longPages(name), { parallel: 4 });
  const first = await pages.next();
  assert.equal((await client.batch('read', longPages('beside'), { parallel: 4 })).length, 120); // time enough for the other to end
  assert.ok((await served(name)) < 60);
  assert.deepEqual((await collect(pages, [first.value])).map((page) => Number(page.title)).sort((a, b) => a - b), upTo(120));
}

test('one-shot calls give what the command line does, each in a fresh session', async () => {
  assert.equal(createRequire(import.meta.url)('../index.js').HesoError, hesod.HesoError);
  assert.deepEqual(await hesod.read(start, { seed: 1, jsFetch: true, timeout: 30_000 }), await hesod.run(['read', start, '--seed', '1']));
  for (let i = 0; i < 2; i++) assert.equal((await hesod.verify(await hesod.open(`${SITE}/echo`))).ok, true);
  assert.equal((await hesod.open(`${SITE}/echo`)).title, '|');
  assert.equal((await hesod.fill(start, '--help', { label: 'Name' })).value, '--help');
  assert.match((await hesod.submit(start, '@form1', { field: { name: 'a=b' } })).postUrl, /name=a%3Db/);
  assert.deepEqual((await hesod.extract(start, { h: 'h1' })).data, { h: 'Start' });
  assert.equal((await hesod.evalJs('"é\\u2028".repeat(1e6)')).value, 'é\u2028'.repeat(1e6));
});

test('errors', async () => {
  await assert.rejects(hesod.click(start, '@e99'), { name: 'HesoError', code: 2, token: 'ref_not_found', rpcCode: -32602, stderr: /@e99/, stdout: /"ok": false/ });
  await assert.rejects(hesod.open(start, { complet: true }), { code: 2, message: /complet/ });
  await assert.rejects(hesod.open(`${SITE}/hold/slow`, { timeout: 50 }), { code: 1, token: 'timeout' });
  await assert.rejects(hesod.open(start, { binary: `${home}/none` }), { token: 'binary_not_found' });
  await assert.rejects(hesod.run(['open', 'nonsense']), { code: 2, token: 'invalid_url' });
  assert.throws(() => hesod.session({ noPrivateNetwork: true }), { token: 'invalid_argument' });
});

test('a session forks, stamps in the current directory, and ends', async () => {
  await hesod.ping();
  moveOn();
  const id = await hesod.session(async (s) => {
    await s.open(start);
    await s.fill('a', { label: 'Name' });
    const fork = await s.fork();
    assert.ok(fork instanceof hesod.Session);
    await s.click({ text: 'More' });
    assert.deepEqual([(await s.read()).title, (await fork.eval('document.forms[0].name.value')).value], ['More', 'a']);
    await fork[Symbol.asyncDispose]();
    assert.equal((await s.stamp('s.plat')).plat_hash, (await hesod.runPlat('s.plat')).plat_hash);
    return s.id;
  });
  assert.ok(id && fs.existsSync('s.plat'));
  assert.deepEqual((await hesod.sessionList()).sessions, []);
});

test('aborting cancels the call, and leaving a batch cancels the rest', async () => {
  const stop = new AbortController();
  const call = hesod.open(`${SITE}/hold/abort`, { signal: stop.signal, timeout: 0 });
  await fetch(`${SITE}/arrived/abort`);
  stop.abort();
  await assert.rejects(call, { name: 'AbortError' });
  await fetch(`${SITE}/abandoned/abort`);
  for await (const page of hesod.iterBatch('read', [`${SITE}/hold/batch`, start], { timeout: 0 })) {
    assert.equal(page.title, 'Start');
    await fetch(`${SITE}/arrived/batch`);
    break;
  }
  await fetch(`${SITE}/abandoned/batch`);
  assert.equal((await hesod.batch('open', [start, 'nonsense'])).length, 2);
  await assert.rejects(hesod.batch('open', ['nonsense']), { code: 1, stdout: /invalid_url/ });
});

test('a batch waits for its caller, and holds up no other call', () => checkThatABatchWaits(hesod, 'waits'));

test('a batch that waits can be left, aborted, closed or forgotten', async () => {
  for (const name of ['left', 'aborted', 'closed']) {
    const [client, stop] = [new hesod.Client(), new AbortController()];
    const pages = client.iterBatch('read', [`${SITE}/hold/${name}`, ...longPages(name)], { parallel: 4, timeout: 0, signal: stop.signal });
    await pages.next();
    await fetch(`${SITE}/arrived/${name}`);
    while ((await served(name)) < 19) await setTimeout(10);
    await { left: () => pages.return(), aborted: () => stop.abort(), closed: () => client.close() }[name]();
    await fetch(`${SITE}/abandoned/${name}`);
    if (name !== 'left') await assert.rejects(collect(pages), name === 'closed' ? { token: 'cancelled' } : { name: 'AbortError' });
  }
  assert.match(node('-e', `require('hesod').iterBatch('read', process.argv.slice(1)).next().then((first) => console.log(first.value.ok))`, ...longPages('forgotten')), /true/);
});

test('events that are not taken leave memory, and none is lost', async (t) => {
  moveOn();
  fs.writeFileSync('flood', '');
  setFlagsFromString('--expose-gc');
  const held = () => (runInNewContext('gc')(), process.memoryUsage().heapUsed);
  const [client, before] = [new hesod.Client(), held()];
  const run = await client.agent('codex', 'go', { profile: 'fake' });
  const { event_count } = await run.wait();
  assert.ok(held() - before < 8e6);
  fs.rmSync('flood');
  const events = await collect(run);
  assert.deepEqual(events.map((event) => event.sequence), upTo(event_count));
  assert.equal(events.filter((event) => JSON.stringify(event).includes('é000')).length, 2000); // a call and a result each

  process.env.TMPDIR = `${home}/none`;
  t.after(() => delete process.env.TMPDIR);
  const [again, taken] = [await client.attach(run.id), []];
  assert.equal((await again.wait()).status, 'completed');
  await assert.rejects(collect(again, taken), (error) => error.token === 'storage_failed' && error.message.endsWith(` ${taken.length}`));
  delete process.env.TMPDIR;
  assert.deepEqual(await collect(await client.attach(run.id, { fromSequence: taken.length }), taken), events);
});

test('an agent gives events, and can be attached to, stamped and cancelled', async () => {
  await hesod.session(async (session) => {
    await session.open(start);
    const run = await hesod.agent('codex', 'go', { profile: 'fake', session });
    const events = await collect(run);
    assert.deepEqual([run.exit.status, run.exit.text, run.exit.event_count], ['completed', 'done', events.length]);
    assert.deepEqual(await collect(await hesod.attach(run.id, { fromSequence: 1 })), events.slice(1));
    assert.equal((await hesod.verify(await run.stamp())).ok, true);
  });
  moveOn();
  fs.writeFileSync('linger', '');
  const stop = new AbortController();
  const run = await hesod.agent('codex', 'go', { profile: 'fake', signal: stop.signal });
  await run[Symbol.asyncIterator]().next();
  stop.abort();
  assert.equal((await run.wait()).status, 'cancelled');
});

test('a daemon on a socket keeps no session of a client that left, and is found again after a restart', async () => {
  const socket = `${home}/d.sock`;
  const client = new hesod.Client({ socket });
  for (let i = 0; i < 2; i++) {
    const daemon = spawn(HESOD, ['serve', '--socket', socket], { stdio: 'ignore' });
    try {
      while (!(await client.ping().catch(() => setTimeout(10))));
      node('-e', `new (require('hesod').Client)({socket: process.argv[1]}).session().open(process.argv[2])`, socket, start);
      while ((await client.sessionList()).sessions.length > 0) await setTimeout(10);
      assert.equal((await client.open(start)).title, 'Start');
      if (i === 0) await checkThatABatchWaits(client, 'socket');
    } finally {
      daemon.kill();
      await once(daemon, 'exit');
    }
  }
});

test("the package's command runs the binary", () => {
  assert.match(node(fileURLToPath(new URL('../cli.js', import.meta.url)), '--version'), /^hesod \d/);
});
