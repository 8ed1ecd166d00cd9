// How an app's server talks to the shop at SHOP_URL. The app keeps the shop's session in a cookie of its own.
import type { Order } from './orders';

export const sessionCookie = 'shop';
export const cookieOptions = { path: '/', httpOnly: true, sameSite: 'lax', secure: false } as const;

export async function logIn(form: FormData): Promise<{ session: string } | { error: string }> {
  const response = await fetch(`${process.env.SHOP_URL}/api/login`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ username: form.get('username'), password: form.get('password') }),
  });
  if (!response.ok) return (await response.json()) as { error: string };
  return { session: response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]).join('; ') };
}

/** Gives nothing to a visitor who is not signed in. */
export async function ordersOf(session = ''): Promise<Order[] | undefined> {
  const response = await fetch(`${process.env.SHOP_URL}/api/orders`, { headers: { Cookie: session } });
  return response.ok ? ((await response.json()) as Order[]) : undefined;
}
