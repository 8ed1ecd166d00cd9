<script lang="ts">
  import { describe } from '$common/orders';
  import type { PageProps } from './$types';

  const { data, params }: PageProps = $props();
</script>

<h1>{describe(data.orders, params.id)}</h1>
