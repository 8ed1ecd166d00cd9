import type { Metadata } from 'next';
import { Suspense } from 'react';
import { loadOrders } from './load';
import { OrderTable } from './table';

export const metadata: Metadata = { title: 'Orders' };

export default function Orders() {
  return (
    <Suspense fallback={<p>Loading</p>}>
      <OrderTable loading={loadOrders()} />
    </Suspense>
  );
}
