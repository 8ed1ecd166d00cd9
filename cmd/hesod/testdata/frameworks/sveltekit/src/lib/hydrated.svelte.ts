import { onMount } from 'svelte';

export function hydration(): { done: boolean } {
  const state = $state({ done: false });
  onMount(() => {
    state.done = true;
  });
  return state;
}
