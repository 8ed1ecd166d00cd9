/* global Alpine */
import { fetchOrders, formatTotal, logIn } from 'shop-api';

document.addEventListener('alpine:init', () => {
  Alpine.data('shop', () => ({
    username: '',
    password: '',
    problem: '',
    item: '',
    orders: /** @type {import('shop-api').Order[]} */ ([]),
    formatTotal,
    signIn() {
      logIn(this.username, this.password)
        .then(fetchOrders)
        .then((orders) => (this.orders = orders), (error) => (this.problem = error.message));
    },
  }));
});
