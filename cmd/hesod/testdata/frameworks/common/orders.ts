// What every app shows of the orders of examples/shop.
import type { Order } from '../../../../../examples/shop/pages/api.js';

export type { Order };
export { formatTotal } from '../../../../../examples/shop/pages/api.js';

export function matching(orders: Order[], filter: string): Order[] {
  return orders.filter((order) => order.item.toLowerCase().includes(filter.toLowerCase()));
}

export function describe(orders: Order[], id: string | undefined): string {
  const order = orders.find((candidate) => String(candidate.id) === id);
  return order ? `${order.quantity} × ${order.item}` : 'No such order';
}
