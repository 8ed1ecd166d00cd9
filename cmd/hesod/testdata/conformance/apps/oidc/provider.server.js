// An OpenID provider with one client and one account. It prints its address once it listens.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const [issuer, client, username, password] = process.argv.slice(2);
console.info = console.warn; // the package's notices must not come before the address

const provider = new Provider(issuer, {
  clients: [{ client_id: 'shop', token_endpoint_auth_method: 'none', redirect_uris: [`${client}/`] }],
  clientBasedCORS: (_context, origin) => origin === client,
  cookies: { keys: [randomUUID()] },
  pkce: { required: () => true },
  findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  // The package's own pages take any password, and load a font from outside.
  features: { devInteractions: { enabled: false } },
  renderError: (context, error) => void (context.body = error),
});

/**
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 */
async function signIn(request, response) {
  const fields = new URLSearchParams(await text(request));
  if (fields.get('username') === username && fields.get('password') === password) {
    const grant = new provider.Grant({ accountId: username, clientId: 'shop' });
    grant.addOIDCScope('openid');
    const result = { login: { accountId: username }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }
  response.setHeader('Content-Type', 'text/html; charset=utf-8').end(`<!doctype html>
    <title>OpenID provider</title>
    <form method="post">
      <label>Username <input name="username" required></label>
      <label>Password <input name="password" type="password" required></label>
      <button>Sign in</button>
      <p role="alert">${request.method === 'POST' ? 'Wrong username or password.' : ''}</p>
    </form>`);
}

const protocol = provider.callback();
const server = createServer((request, response) => (request.url?.startsWith('/interaction/') ? signIn : protocol)(request, response));
server.listen(0, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`);
});
