<script setup lang="ts">
useHead({ title: 'Sign in' });
const hydrated = useHydrated();
const error = ref<string>();

async function signIn(event: Event): Promise<void> {
  const body = new FormData(event.target as HTMLFormElement);
  error.value = (await $fetch('/api/login', { method: 'POST', body })).error;
  if (!error.value) await navigateTo('/orders');
}
</script>

<template>
  <form @submit.prevent="signIn">
    <label>Username <input name="username" required></label>
    <label>Password <input name="password" type="password" required></label>
    <button :disabled="!hydrated">Sign in</button>
    <p v-if="error" role="alert">{{ error }}</p>
  </form>
</template>
