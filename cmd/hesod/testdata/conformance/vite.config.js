import { fileURLToPath } from 'node:url';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

// Both apps share the shop's own API client.
const shopApi = fileURLToPath(new URL('../../../../examples/shop/pages/api.js', import.meta.url));

export default defineConfig({
  plugins: [vue()],
  resolve: { alias: { 'shop-api': shopApi } },
});
