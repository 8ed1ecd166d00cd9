import { useEffect, useState } from 'react';
import { fetchOrders, formatTotal } from 'shop-api';

export default function OrderTable() {
  const [orders, setOrders] = useState(/** @type {import('shop-api').Order[]} */ ([]));
  const [problem, setProblem] = useState('');
  useEffect(() => {
    fetchOrders().then(setOrders, (error) => setProblem(error.message));
  }, []);

  if (problem) return <p role="alert">{problem}</p>;
  return (
    <table>
      <thead>
        <tr><th>Order</th><th>Item</th><th>Quantity</th><th>Total</th></tr>
      </thead>
      <tbody>
        {orders.map((order) => (
          <tr key={order.id}>
            <td>{order.id}</td>
            <td>{order.item}</td>
            <td>{order.quantity}</td>
            <td>{formatTotal(order)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
