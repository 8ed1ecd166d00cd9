<script lang="ts">
  import { resolve } from '$app/paths';
  import { formatTotal, matching } from '$common/orders';
  import { hydration } from '$lib/hydrated.svelte';
  import type { PageProps } from './$types';

  const { data }: PageProps = $props();
  const hydrated = hydration();
  let filter = $state('');
</script>

<svelte:head><title>Orders</title></svelte:head>

<label>Filter <input bind:value={filter} disabled={!hydrated.done} /></label>
<table>
  <thead>
    <tr><th>Item</th><th>Total</th></tr>
  </thead>
  <tbody>
    {#each matching(data.orders, filter) as order (order.id)}
      <tr>
        <td><a href={resolve('/orders/[id]', { id: String(order.id) })}>{order.item}</a></td>
        <td>{formatTotal(order)}</td>
      </tr>
    {/each}
  </tbody>
</table>
