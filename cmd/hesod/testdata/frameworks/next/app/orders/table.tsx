'use client';

import Link from 'next/link';
import { use, useState } from 'react';
import { formatTotal, matching, type Order } from '../../../common/orders';
import { useHydrated } from '../hydrated';

export function OrderTable({ loading }: { loading: Promise<Order[]> }) {
  const [filter, setFilter] = useState('');
  const hydrated = useHydrated();
  return (
    <>
      <label>Filter <input disabled={!hydrated} value={filter} onChange={(event) => setFilter(event.target.value)} /></label>
      <table>
        <thead>
          <tr><th>Item</th><th>Total</th></tr>
        </thead>
        <tbody>
          {matching(use(loading), filter).map((order) => (
            <tr key={order.id}>
              <td><Link href={`/orders/${order.id}`}>{order.item}</Link></td>
              <td>{formatTotal(order)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
