<script setup>
import { defineAsyncComponent, onUnmounted, ref } from 'vue';
import { currentView, onViewChange } from '../views.js';
import LoginForm from './LoginForm.vue';

const OrderTable = defineAsyncComponent(() => import('./OrderTable.vue'));

const view = ref(currentView());
onUnmounted(onViewChange(() => (view.value = currentView())));
</script>

<template>
  <OrderTable v-if="view === 'orders'" />
  <LoginForm v-else />
</template>
