// Measures a complete snapshot of each saved page through `hesod mcp` and through @playwright/mcp.
// Usage: HESOD=bin/hesod node bench/mcp/snapshots.js PAGES_FOLDER [PATTERN_OF_NAMES]
// It exits 1 unless hesod's total is at most half of the other's.
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [folder, pattern = ''] = process.argv.slice(2);
const chromium = process.env.CHROMIUM ?? onPath('chromium-headless-shell') ?? onPath('chromium');
if (!folder || !process.env.HESOD || !chromium) {
  console.error('Give the folder of saved pages, set HESOD to the binary, and have a Chromium on PATH or in CHROMIUM.');
  process.exit(2);
}

/** @param {string} name */
function onPath(name) {
  return (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)).find((path) => existsSync(path));
}

/** @param {string} name */
const saved = (name) => gunzipSync(readFileSync(join(folder, name)));
const names = readdirSync(folder).filter((name) => name.endsWith('.html.gz')).map((name) => name.slice(0, -'.html.gz'.length))
  .filter((name) => new RegExp(pattern).test(name));
if (names.length === 0) {
  console.error(`No page in ${folder} matches '${pattern}'.`);
  process.exit(2);
}
const site = createServer((request, response) => {
  const name = request.url?.slice(1) ?? '';
  response.writeHead(names.includes(name) ? 200 : 204, { 'content-type': 'text/html; charset=utf-8' });
  response.end(names.includes(name) ? saved(`${name}.html.gz`) : undefined);
}).listen(0, '127.0.0.1');
await once(site, 'listening');
const origin = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (site.address()).port}`;
const home = mkdtempSync(join(tmpdir(), 'hesod-bench-'));

/** @param {string} command @param {string[]} args */
async function start(command, args) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, cwd: home, env: { HOME: home, HESOD_HOME: home } }));
  return client;
}

/** @param {Client} client @param {string} name @param {Record<string, unknown>} args */
async function call(client, name, args) {
  const result = await client.callTool({ name, arguments: args });
  const text = result.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  if (result.isError) throw new Error(`${name}: ${text}`);
  return text;
}

/** Every result that it takes to see the whole page. @param {Client} client @param {string} url */
async function hesodSnapshot(client, url) {
  let part = await call(client, 'navigate', { url });
  let whole = part;
  for (let more; (more = /^:: \d+ more bytes: read with cursor "([^"]+)"/m.exec(part)); whole += part) {
    part = await call(client, 'read', { cursor: more[1] });
  }
  return whole;
}

/** Only the snapshot counts, and not the navigation's own result. @param {Client} client @param {string} url */
async function playwrightSnapshot(client, url) {
  await call(client, 'browser_navigate', { url });
  const snapshot = await call(client, 'browser_snapshot', {});
  if (!snapshot.includes('[ref=')) throw new Error(`no snapshot of ${url}: ${snapshot}`);
  return snapshot;
}

const config = join(home, 'config.json');
const launchOptions = { executablePath: chromium, headless: true, chromiumSandbox: false, args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] };
writeFileSync(config, JSON.stringify({ browser: { browserName: 'chromium', isolated: true, launchOptions }, network: { allowedOrigins: [origin] } }));
const hesod = await start(resolve(process.env.HESOD), ['mcp', '--allow-host', '127.0.0.1']);
const playwright = await start(process.execPath, [fileURLToPath(new URL('node_modules/@playwright/mcp/cli.js', import.meta.url)), '--config', config]);

/** @param {string} name @param {number[]} sizes */
const row = (name, [text, ours, theirs]) => console.log(name.padEnd(24), ...[text, ours, theirs, (ours / theirs).toFixed(2)].map((cell) => String(cell).padStart(11)));
try {
  console.log('bytes'.padEnd(24), ...['text alone', 'hesod', 'playwright', 'ratio'].map((cell) => cell.padStart(11)));
  const totals = [0, 0, 0];
  for (const name of names) {
    const url = `${origin}/${name}`;
    const text = JSON.parse(saved(`${name}.json.gz`).toString()).text.replace(/\s+/g, ' ');
    const sizes = [text, await hesodSnapshot(hesod, url), await playwrightSnapshot(playwright, url)].map((part) => Buffer.byteLength(part));
    sizes.forEach((size, i) => (totals[i] += size));
    row(name, sizes);
  }
  row('total', totals);
  const lists = await Promise.all([hesod, playwright].map(async (client) => JSON.stringify((await client.listTools()).tools).length));
  row('the list of tools', [0, ...lists]);
  process.exitCode = totals[1] * 2 <= totals[2] ? 0 : 1;
} finally {
  await Promise.all([hesod.close(), playwright.close()]);
  site.close();
  rmSync(home, { recursive: true, force: true });
}
