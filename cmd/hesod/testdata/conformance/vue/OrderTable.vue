<script setup>
import { fetchOrders, formatTotal } from 'shop-api';
import { ref } from 'vue';

const orders = ref(/** @type {import('shop-api').Order[]} */ ([]));
const problem = ref('');
fetchOrders().then((fetched) => (orders.value = fetched), (error) => (problem.value = error.message));
</script>

<template>
  <p v-if="problem" role="alert">{{ problem }}</p>
  <table v-else>
    <thead>
      <tr><th>Order</th><th>Item</th><th>Quantity</th><th>Total</th></tr>
    </thead>
    <tbody>
      <tr v-for="order in orders" :key="order.id">
        <td>{{ order.id }}</td>
        <td>{{ order.item }}</td>
        <td>{{ order.quantity }}</td>
        <td>{{ formatTotal(order) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<!-- The lazy chunk gets a style sheet, whose load event Vite's loader waits for. -->
<style scoped>
td:last-child {
  text-align: right;
}
</style>
