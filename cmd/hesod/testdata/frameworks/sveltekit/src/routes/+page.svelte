<script lang="ts">
  import { enhance } from '$app/forms';
  import { hydration } from '$lib/hydrated.svelte';
  import type { PageProps } from './$types';

  const { form }: PageProps = $props();
  const hydrated = hydration();
</script>

<svelte:head><title>Sign in</title></svelte:head>

<!-- svelte-ignore action_deprecated (SvelteKit 2 offers enhance only as an action) -->
<form method="POST" use:enhance>
  <label>Username <input name="username" required /></label>
  <label>Password <input name="password" type="password" required /></label>
  <button disabled={!hydrated.done}>Sign in</button>
  {#if form}<p role="alert">{form.error}</p>{/if}
</form>
