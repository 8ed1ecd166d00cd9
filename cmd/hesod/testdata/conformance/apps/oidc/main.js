// A public client: the authorization code flow, with PKCE.

const client = { client_id: 'shop', redirect_uri: `${location.origin}/` };
const query = new URLSearchParams(location.search);

/** @param {Uint8Array} bytes */
function base64url(bytes) {
  return btoa(String.fromCharCode(...bytes)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function randomText() {
  return base64url(crypto.getRandomValues(new Uint8Array(32)));
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function fetchJSON(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function begin() {
  const provider = await fetchJSON(`${query.get('issuer')}/.well-known/openid-configuration`);
  const [verifier, state, nonce] = [randomText(), randomText(), randomText()];
  sessionStorage.setItem('attempt', JSON.stringify({ provider, verifier, state, nonce }));
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier));
  const request = new URLSearchParams({
    ...client,
    response_type: 'code',
    scope: 'openid',
    state,
    nonce,
    code_challenge: base64url(new Uint8Array(digest)),
    code_challenge_method: 'S256',
  });
  location.assign(`${provider.authorization_endpoint}?${request}`);
}

/** @param {string} code */
async function finish(code) {
  const { provider, verifier, state, nonce } = JSON.parse(sessionStorage.getItem('attempt') ?? '{}');
  sessionStorage.removeItem('attempt');
  history.replaceState(null, '', '/');
  if (query.get('state') !== state) throw new Error('The state is not ours.');
  const tokens = await fetchJSON(provider.token_endpoint, {
    method: 'POST',
    body: new URLSearchParams({ ...client, grant_type: 'authorization_code', code, code_verifier: verifier }),
  });
  const claims = JSON.parse(atob(tokens.id_token.split('.')[1].replaceAll('-', '+').replaceAll('_', '/')));
  if (claims.nonce !== nonce) throw new Error('The nonce is not ours.');
  const user = await fetchJSON(provider.userinfo_endpoint, { headers: { Authorization: `Bearer ${tokens.access_token}` } });
  document.querySelector('[role=status]')?.replaceChildren(`Signed in as ${user.sub}`);
}

document.querySelector('button')?.addEventListener('click', begin);
const code = query.get('code');
if (code) finish(code);
