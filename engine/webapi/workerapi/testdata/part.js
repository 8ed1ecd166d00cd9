import { base } from './entry.js';
export const twice = () => 2 * base;
