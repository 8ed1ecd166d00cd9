import { ordersOf, sessionCookie } from '../../../common/backend';
import type { Order } from '../../../common/orders';

export default defineEventHandler(async (event): Promise<Order[]> => {
  const orders = await ordersOf(getCookie(event, sessionCookie));
  if (!orders) throw createError({ statusCode: 401 });
  return orders;
});
