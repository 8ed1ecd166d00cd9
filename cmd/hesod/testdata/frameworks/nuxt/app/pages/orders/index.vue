<script setup lang="ts">
import { formatTotal, matching } from '../../../../common/orders';

useHead({ title: 'Orders' });
const hydrated = useHydrated();
const filter = ref('');
const { data: orders } = await useFetch('/api/orders');
</script>

<template>
  <main>
    <label>Filter <input v-model="filter" :disabled="!hydrated"></label>
    <table>
      <thead>
        <tr><th>Item</th><th>Total</th></tr>
      </thead>
      <tbody>
        <tr v-for="order in matching(orders ?? [], filter)" :key="order.id">
          <td><NuxtLink :to="`/orders/${order.id}`">{{ order.item }}</NuxtLink></td>
          <td>{{ formatTotal(order) }}</td>
        </tr>
      </tbody>
    </table>
  </main>
</template>
