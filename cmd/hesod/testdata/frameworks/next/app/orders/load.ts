import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { ordersOf, sessionCookie } from '../../../common/backend';
import type { Order } from '../../../common/orders';

export async function loadOrders(): Promise<Order[]> {
  return (await ordersOf((await cookies()).get(sessionCookie)?.value)) ?? redirect('/');
}
