<script setup lang="ts">
import { describe } from '../../../../common/orders';

const id = String(useRoute().params.id);
const { data: orders } = await useFetch('/api/orders');
</script>

<template>
  <h1>{{ describe(orders ?? [], id) }}</h1>
</template>
