export default defineNuxtConfig({
  compatibilityDate: '2026-01-01',
  telemetry: false,
  devtools: { enabled: false },
  buildDir: '.nuxt',
  sourcemap: false,
  // The server runs where it was built, so it needs no copy of its packages.
  nitro: { preset: 'node-listener', serveStatic: true, externals: { trace: false } },
  typescript: { tsConfig: { compilerOptions: { allowJs: true, types: ['node'] } } },
});
