import { showError } from './alert.js';
import { fetchOrders, formatTotal } from './api.js';

/** @param {import('./api.js').Order} order */
function renderRow(order) {
  const row = document.createElement('tr');
  for (const value of [order.id, order.item, order.quantity, formatTotal(order)]) {
    row.insertCell().textContent = String(value);
  }
  return row;
}

fetchOrders().then((orders) => document.querySelector('tbody')?.append(...orders.map(renderRow)), showError);
