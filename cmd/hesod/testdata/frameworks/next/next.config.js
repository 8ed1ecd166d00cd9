import { fileURLToPath } from 'node:url';

/** @type {import('next').NextConfig} */
export default {
  // The app shares code with examples/shop.
  turbopack: { root: fileURLToPath(new URL('../../../../..', import.meta.url)) },
};
