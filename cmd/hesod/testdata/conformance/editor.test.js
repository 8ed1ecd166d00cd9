// Drives a whole session over the unix socket with the client that editor plugins use.
// conformance_test.go sets HESOD, SHOP_URL, SHOP_USERNAME and SHOP_PASSWORD.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { CancellationTokenSource, createMessageConnection, ErrorCodes, ResponseError } from 'vscode-jsonrpc/node';

const { HESOD, SHOP_URL, SHOP_USERNAME, SHOP_PASSWORD } = process.env;
const REQUEST_CANCELLED = -32800;

// Gives a socket connected to a new daemon, which ends with the test.
async function startDaemon(t) {
  const home = mkdtempSync(join(tmpdir(), 'hesod-'));
  const path = join(home, 'socket');
  const daemon = spawn(HESOD, ['serve', '--socket', path], { env: { ...process.env, HESOD_HOME: home }, stdio: 'inherit' });
  const exited = once(daemon, 'exit');
  t.after(async () => {
    daemon.kill();
    await exited;
    rmSync(home, { recursive: true });
  });
  for (;;) {
    assert.equal(daemon.exitCode, null, 'hesod exited before it listened');
    const socket = connect(path);
    if (await once(socket, 'connect').catch(() => false)) return socket;
    await sleep(10, null, { signal: t.signal });
  }
}

async function startSilentServer(t) {
  const server = createServer().listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return server;
}

function refusedWith(code, token) {
  return (error) => {
    assert.ok(error instanceof ResponseError, error);
    assert.deepEqual([error.code, error.data.code], [code, token]);
    return true;
  };
}

test('vscode-jsonrpc drives a session over the socket', { timeout: 120_000 }, async (t) => {
  const socket = await startDaemon(t);
  const connection = createMessageConnection(socket, socket);
  connection.onClose(() => connection.dispose());
  let ready;
  connection.onNotification('ready', (params) => (ready = params));
  connection.listen();

  const { session_id } = await connection.sendRequest('session.new', {});
  const call = (method, params, ...token) => connection.sendRequest(method, { session_id, ...params }, ...token);

  await t.test('ready precedes the first reply', () => {
    assert.ok(ready.methods.includes('session.stamp'));
  });

  await t.test('logs in and reads the orders', async () => {
    await call('open', { url: SHOP_URL });
    await call('fill', { locator: { label: 'Username' }, value: SHOP_USERNAME });
    await call('fill', { locator: { label: 'Password' }, value: SHOP_PASSWORD });
    await call('press', { locator: { label: 'Password' }, key: 'Enter' });
    assert.equal((await call('wait', { selector_exists: 'tbody tr' })).ok, true);
    const { text } = await call('read', { only: ['text'] });
    assert.match(text, /1002\s+Café press\s+1\s+\$38\.50/);
    assert.equal((await call('eval', { js: 'document.cookie' })).value, '');
  });

  await t.test('an error has a code and a token', async () => {
    await assert.rejects(call('click', { ref: '@e999' }), refusedWith(ErrorCodes.InvalidParams, 'ref_not_found'));
    await assert.rejects(call('levitate'), refusedWith(ErrorCodes.MethodNotFound, 'unknown_method'));
  });

  await t.test('a token cancels a hanging call and its request', async (t) => {
    const server = await startSilentServer(t);
    const source = new CancellationTokenSource();
    const hanging = call('navigate', { url: `http://127.0.0.1:${server.address().port}/` }, source.token);
    const [, response] = await Promise.race([once(server, 'request'), hanging]);
    const hungUp = once(response, 'close');
    source.cancel();
    await assert.rejects(hanging, refusedWith(REQUEST_CANCELLED, 'cancelled'));
    await hungUp;
  });

  await t.test('the session lives on, and its plat verifies and replays', async () => {
    await call('navigate', { url: `${SHOP_URL}/orders.html` });
    assert.equal((await call('wait', { text_contains: 'Enamel mug' })).ok, true);
    const plat = await call('session.stamp');
    const bodies = plat.cassette.records.map((record) => Buffer.from(record.request_body_b64, 'base64'));
    assert.ok(![JSON.stringify(plat), ...bodies].some((text) => text.includes(SHOP_PASSWORD)), 'the plat holds the password');
    const { fingerprint } = await connection.sendRequest('identity', { action: 'show' });
    const verdict = await connection.sendRequest('verify', { plat, expect_signer: fingerprint });
    assert.deepEqual([verdict.plat_hash, verdict.trust], [plat.plat_hash, 'trusted']);
    assert.equal((await connection.sendRequest('run', { plat })).plat_hash, plat.plat_hash);
  });
});
