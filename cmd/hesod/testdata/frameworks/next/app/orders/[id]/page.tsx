import { describe } from '../../../../common/orders';
import { loadOrders } from '../load';

export default async function OneOrder({ params }: { params: Promise<{ id: string }> }) {
  return <h1>{describe(await loadOrders(), (await params).id)}</h1>;
}
