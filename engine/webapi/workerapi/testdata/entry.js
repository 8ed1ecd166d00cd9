import { twice } from './part.js';
export const base = 21;
self.runs = (self.runs || 0) + 1;
onmessage = async () => postMessage([twice(), runs, (await import('./part.js')).twice === twice, import.meta.url.endsWith('/entry.js')]);
