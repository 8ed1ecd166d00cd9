import { fileURLToPath } from 'node:url';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

// The apps share the shop's own API client.
const shopApi = fileURLToPath(new URL('../../../../examples/shop/pages/api.js', import.meta.url));

export default defineConfig({
  plugins: [vue()],
  resolve: { alias: { 'shop-api': shopApi } },
  // MUI is large, and its 'use client' lines mean nothing without server components.
  build: { chunkSizeWarningLimit: 1000, rolldownOptions: { checks: { moduleLevelDirective: false } } },
});
