// `node serve.js APP` serves a built app on a free loopback port and prints its URL. It ends with its input.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

/** @param {string} path */
const built = (path) => import(new URL(path, import.meta.url).href);

/** @type {Record<string, (origin: URL) => Promise<import('node:http').RequestListener>>} */
const handlers = {
  async next({ hostname, port }) {
    const { default: next } = await import('next');
    const app = next({ dir: fileURLToPath(new URL('next', import.meta.url)), hostname, port: Number(port) });
    await app.prepare();
    return app.getRequestHandler();
  },
  async nuxt() {
    return (await built('nuxt/.output/server/index.mjs')).listener;
  },
  async sveltekit({ origin }) {
    // Form posts from any other origin are refused.
    process.env.ORIGIN = origin;
    return (await built('sveltekit/build/handler.js')).handler;
  },
};

process.stdin.resume().on('end', () => process.exit());
const server = createServer().listen(0, '127.0.0.1');
await once(server, 'listening');
const { address, port } = /** @type {import('node:net').AddressInfo} */ (server.address());
const url = new URL(`http://${address}:${port}`);
server.on('request', await handlers[process.argv[2]](url));
console.log(url.origin);
