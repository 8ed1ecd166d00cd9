// The client of the shop's JSON API. A refusal is thrown, in the server's words.

/** @typedef {{id: number, item: string, quantity: number, cents: number}} Order */

/**
 * @param {string} username
 * @param {string} password
 */
export async function logIn(username, password) {
  await request('/api/login', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ username, password }),
  });
}

/** @returns {Promise<Order[]>} */
export async function fetchOrders() {
  return (await request('/api/orders')).json();
}

/** @param {Order} order */
export function formatTotal(order) {
  return `$${(order.cents / 100).toFixed(2)}`;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}
