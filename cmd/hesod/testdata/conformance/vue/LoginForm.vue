<script setup>
import { logIn } from 'shop-api';
import { ref } from 'vue';
import { showView } from '../views.js';

const username = ref('');
const password = ref('');
const problem = ref('');

function submit() {
  logIn(username.value, password.value).then(() => showView('orders'), (error) => (problem.value = error.message));
}
</script>

<template>
  <form @submit.prevent="submit">
    <label>Username <input v-model.trim="username"></label>
    <label>Password <input v-model="password" type="password"></label>
    <button :disabled="!username || !password">Sign in</button>
    <p v-if="problem" role="alert">{{ problem }}</p>
  </form>
</template>
