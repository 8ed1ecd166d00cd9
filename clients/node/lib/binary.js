// Finds the hesod executable.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { HesoError } = require('./errors.js');

const NAME = process.platform === 'win32' ? 'hesod.exe' : 'hesod';

/** @param {string} [binary] */
function findBinary(binary) {
  const named = binary || process.env.HESOD;
  if (named) return path.basename(named) === named ? named : path.resolve(named);
  const bundled = [path.join(__dirname, '..'), ...platformPackage()].map((folder) => path.join(folder, 'bin', NAME)).find(fs.existsSync);
  if (bundled) return bundled;
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const found = folders.map((folder) => path.join(folder, NAME)).find(isNative);
  if (found) return found;
  throw new HesoError('cannot find hesod: put it on PATH, or name it with $HESOD or `binary`', { token: 'binary_not_found' });
}

/** From a registry, the executable comes in an optional dependency. This gives its folder, if it is installed. */
function platformPackage() {
  try {
    return [path.dirname(require.resolve(`hesod-${process.platform}-${process.arch}/package.json`))];
  } catch {
    return [];
  }
}

/**
 * A script of this name is a package's own `hesod` command, which would only look again.
 * @param {string} candidate
 */
function isNative(candidate) {
  let file;
  try {
    fs.accessSync(candidate, fs.constants.X_OK);
    const start = Buffer.alloc(2);
    fs.readSync((file = fs.openSync(candidate, 'r')), start);
    return start.toString() !== '#!';
  } catch {
    return false;
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
}

/**
 * @param {string} binary
 * @param {Error} error
 */
const cannotStart = (binary, error) => new HesoError(`cannot start ${binary}: ${error.message}`, { token: 'binary_not_found', command: [binary] });

module.exports = { cannotStart, findBinary };
